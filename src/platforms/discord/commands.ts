import {
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandOption,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
} from 'discord.js';
import { type CommandOption, type CommandSpec, GROUP_DESCRIPTIONS } from '../../chat/command.js';

interface Branch {
  readonly name: string;
  readonly description: string;
  readonly options: APIApplicationCommandOption[];
  readonly holdsCommands: boolean;
}

function optionOf(option: CommandOption): APIApplicationCommandBasicOption {
  const common = { name: option.name, description: option.description, required: option.required ?? false };
  if (option.kind === 'integer') {
    return { ...common, type: ApplicationCommandOptionType.Integer, min_value: option.min, max_value: option.max };
  }
  const choices = option.kind === 'choice' ? option.choices.map((value) => ({ name: value, value })) : undefined;
  return { ...common, type: ApplicationCommandOptionType.String, choices };
}

function branchesAt(depth: number, specs: readonly CommandSpec[]): Branch[] {
  const names = new Set(specs.flatMap((spec) => spec.path[depth] ?? []));
  return [...names].map((name) => {
    const below = specs.filter((spec) => spec.path[depth] === name);
    const path = below[0]?.path.slice(0, depth + 1).join(' ') ?? name;
    const leaf = below.find((spec) => spec.path.length === depth + 1);
    if (leaf === undefined) {
      const options = branchesAt(depth + 1, below).map(subcommandOf);
      return { name, description: GROUP_DESCRIPTIONS[path] ?? path, options, holdsCommands: true };
    }
    if (below.length > 1) throw new Error(`On Discord, /${path} cannot be a command and also hold others.`);
    // Discord refuses a required option that follows an optional one.
    const options = leaf.options.map(optionOf).sort((a, b) => Number(b.required) - Number(a.required));
    return { name, description: leaf.description, options, holdsCommands: false };
  });
}

function subcommandOf({ holdsCommands, ...branch }: Branch): APIApplicationCommandOption {
  const { Subcommand, SubcommandGroup } = ApplicationCommandOptionType;
  return { ...branch, type: holdsCommands ? SubcommandGroup : Subcommand } as APIApplicationCommandOption;
}

/** Global commands, since only those can be typed in the bot's DM. */
export function commandTree(specs: readonly CommandSpec[]): RESTPostAPIChatInputApplicationCommandsJSONBody[] {
  return branchesAt(0, specs).map(({ name, description, options }) => ({
    type: ApplicationCommandType.ChatInput,
    name,
    description,
    options,
    contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
    integration_types: [ApplicationIntegrationType.GuildInstall],
  }));
}
