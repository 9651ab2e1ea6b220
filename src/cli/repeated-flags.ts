import type { Command } from 'commander';
import { UserError } from '../chat/user-error.js';

/** Commander keeps only the last value of a repeated flag. One that is meant to repeat must be variadic: `<id...>`. */
export function refuseRepeatedFlags(command: Command): void {
  for (const option of command.options.filter((each) => (each.required || each.optional) && !each.variadic)) {
    const values = new Set<unknown>();
    command.on(`option:${option.name()}`, (value: unknown) => {
      if (values.add(value).size > 1)
        throw new UserError(`${option.long} is given twice, as ${[...values].join(' and ')}. It takes one value.`);
    });
  }
  for (const subcommand of command.commands) refuseRepeatedFlags(subcommand);
}
