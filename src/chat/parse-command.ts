import type { CommandOption, CommandSpec } from './command.js';

/** Far more than any command needs. */
export const LONGEST_COMMAND = 500;

export type Options = Readonly<Record<string, string>>;
export type CommandProblem =
  | { readonly kind: 'tooLong'; readonly most: number }
  | { readonly kind: 'unknownCommand'; readonly words: readonly string[] }
  | { readonly kind: 'needsSubcommand'; readonly group: readonly string[]; readonly choices: readonly string[] }
  | { readonly kind: 'unknownOption'; readonly spec: CommandSpec; readonly name: string }
  | { readonly kind: 'strayWord'; readonly spec: CommandSpec; readonly word: string }
  | { readonly kind: 'repeated' | 'missing'; readonly option: CommandOption }
  | { readonly kind: 'badValue'; readonly option: CommandOption; readonly value: string };
export type ParsedCommand<S> = { readonly spec: S; readonly options: Options } | { readonly problem: CommandProblem };

const SPELLINGS: ReadonlyMap<string, string> = new Map([
  ['colours', 'colors'],
  ['colour', 'colors'],
  ['color', 'colors'],
  ['bot', 'bots'],
  ['adviser', 'advisor'],
]);

function spelled(word: string): string {
  const lower = word.toLowerCase();
  return SPELLINGS.get(lower) ?? lower;
}

function fits(option: CommandOption, value: string): boolean {
  switch (option.kind) {
    case 'integer':
      return /^\d+$/.test(value) && Number(value) >= option.min && Number(value) <= option.max;
    case 'text':
      return value.length <= LONGEST_COMMAND;
    case 'choice':
      return option.choices.includes(value);
  }
}

function checked<S extends CommandSpec>(spec: S, given: readonly (readonly [string, string])[]): ParsedCommand<S> {
  const options: Record<string, string> = {};
  for (const [name, raw] of given) {
    const option = spec.options.find((each) => each.name === name);
    if (option === undefined) return { problem: { kind: 'unknownOption', spec, name } };
    if (Object.hasOwn(options, name)) return { problem: { kind: 'repeated', option } };
    const value = option.kind === 'choice' ? spelled(raw) : raw;
    if (!fits(option, value)) return { problem: { kind: 'badValue', option, value } };
    options[name] = value;
  }
  const missing = spec.options.find((option) => option.required && !Object.hasOwn(options, option.name));
  return missing ? { problem: { kind: 'missing', option: missing } } : { spec, options };
}

function unknown(specs: readonly CommandSpec[], words: readonly string[]): { problem: CommandProblem } {
  const group = specs.filter(({ path }) => path.length === 3 && path[0] === words[0] && path[1] === words[1]);
  if (group.length === 0) return { problem: { kind: 'unknownCommand', words } };
  return {
    problem: { kind: 'needsSubcommand', group: words.slice(0, 2), choices: group.flatMap(({ path }) => path.slice(2)) },
  };
}

/** A command that the platform has already split up. Its options are checked all the same. */
export function findCommand<S extends CommandSpec>(
  specs: readonly S[],
  path: readonly string[],
  options: Options,
): ParsedCommand<S> {
  const spec = specs.find((each) => each.path.join(' ') === path.join(' '));
  return spec === undefined ? unknown(specs, path) : checked(spec, Object.entries(options));
}

/** An optional `name=` (or Discord's `name:`), then a word, in which quotes can hold spaces. */
const WORD = /(?:([a-z_]+)(?:\s*=|:)\s*)?((?:[^\s"]|"[^"]*"?)+)/gi;

function optionsIn<S extends CommandSpec>(spec: S, words: readonly RegExpExecArray[]): ParsedCommand<S> {
  const bare = spec.options.find((each) => each.bare);
  const given: [string, string][] = [];
  let runsOn = false;
  for (const [, name, word = ''] of words) {
    const [last, value] = [given.at(-1), word.replaceAll('"', '')];
    if (name !== undefined) given.push([spelled(name), value]);
    else if (last && runsOn) last[1] += ` ${value}`;
    else if (bare) given.push([bare.name, value]);
    else return { problem: { kind: 'strayWord', spec, word } };
    runsOn =
      !word.endsWith('"') && spec.options.some((each) => each.name === given.at(-1)?.[0] && each.kind === 'text');
  }
  return checked(spec, given);
}

/** Options are `name=value` words in any order and letter case. A text option runs on to the next one. */
export function parseCommand<S extends CommandSpec>(specs: readonly S[], text: string): ParsedCommand<S> {
  if (text.length > LONGEST_COMMAND) return { problem: { kind: 'tooLong', most: LONGEST_COMMAND } };
  const words = [
    ...text
      .replace(/[“”]/g, '"')
      .replace(/^\s*\//, '')
      .matchAll(WORD),
  ];
  const lower = words.map(([whole]) => spelled(whole));
  if (lower.join(' ') === 'chips') return findCommand(specs, ['chips', 'help'], {});
  const spec = specs.find(({ path }) => path.every((word, index) => lower[index] === word));
  return spec === undefined ? unknown(specs, lower.slice(0, 3)) : optionsIn(spec, words.slice(spec.path.length));
}

/** The options alone, as they are typed into a form. */
export function parseOptions<S extends CommandSpec>(spec: S, text: string): ParsedCommand<S> {
  return parseCommand([spec], [...spec.path, text].join(' '));
}
