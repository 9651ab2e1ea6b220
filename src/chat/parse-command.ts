import type { CommandOption, CommandSpec } from './command.js';
import { type Given, type OptionProblem, spelled, splitOptions, unquoted, withoutMarkup } from './typed-options.js';

/** Far more than any command needs. */
export const LONGEST_COMMAND = 500;

export type Options = Readonly<Record<string, string>>;
export type CommandProblem =
  | { readonly kind: 'tooLong'; readonly most: number }
  | { readonly kind: 'unknownCommand'; readonly words: readonly string[]; readonly similar: CommandSpec | null }
  | { readonly kind: 'needsSubcommand'; readonly group: readonly string[]; readonly choices: readonly string[] }
  | OptionProblem
  | { readonly kind: 'repeated' | 'missing'; readonly option: CommandOption }
  | { readonly kind: 'badValue'; readonly option: CommandOption; readonly value: string };
export type ParsedCommand<S> = { readonly spec: S; readonly options: Options } | { readonly problem: CommandProblem };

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

function checked<S extends CommandSpec>(spec: S, given: Given): ParsedCommand<S> {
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
  const typed = words[1]?.replace(/\?+$/, '') ?? '';
  const similar = specs.find(({ path }) => typed.length > 2 && path.at(-1)?.startsWith(typed)) ?? null;
  if (group.length === 0) return { problem: { kind: 'unknownCommand', words, similar } };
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
  const given = Object.entries(options).map(([name, value]) => [name, unquoted(value)] as const);
  return spec === undefined ? unknown(specs, path) : checked(spec, given);
}

/** Other words that people put after `/chips`, and the command that each means. */
const SYNONYMS: ReadonlyMap<string, readonly string[]> = new Map([
  ['reject', ['chips', 'decline']],
  ['refuse', ['chips', 'decline']],
  ['skip', ['chips', 'pass']],
  ['trade', ['chips', 'offer']],
  ['advice', ['chips', 'advise']],
  ['advisor', ['chips', 'advise']],
  ['practise', ['chips', 'practice']],
  ['delegate', ['delegate']],
]);
const LONGEST_PATH = 3;

/** The options alone, as they are typed into a form. They are `name=value` words, in any order and letter case. */
export function parseOptions<S extends CommandSpec>(spec: S, text: string): ParsedCommand<S> {
  if (text.length > LONGEST_COMMAND) return { problem: { kind: 'tooLong', most: LONGEST_COMMAND } };
  const given = splitOptions(spec, text);
  return 'kind' in given ? { problem: given } : checked(spec, given);
}

export function parseCommand<S extends CommandSpec>(specs: readonly S[], text: string): ParsedCommand<S> {
  if (text.length > LONGEST_COMMAND) return { problem: { kind: 'tooLong', most: LONGEST_COMMAND } };
  const words: string[] = [];
  for (let rest = text.trim(); rest !== '' && words.length < LONGEST_PATH; ) {
    const [, word = '', after = ''] = /^(\S*)\s*(.*)$/s.exec(withoutMarkup(rest)) ?? [];
    words.push(spelled(word.replace(/^\/|(?<=\p{L})[.,;:!]+$/gu, '')));
    rest = after;
    const name = (SYNONYMS.get(words.slice(1).join(' ')) ?? words).join(' ');
    const spec = specs.find(({ path }) => path.join(' ') === name);
    if (spec !== undefined) return parseOptions(spec, rest);
  }
  return words.join(' ') === 'chips' ? findCommand(specs, ['chips', 'help'], {}) : unknown(specs, words);
}
