import type { CommandOption, CommandSpec } from './command.js';

/** Far more than any command needs. */
export const LONGEST_COMMAND = 500;

export type Options = Readonly<Record<string, string>>;
export type ParsedCommand<S> = { readonly spec: S; readonly options: Options } | { readonly problem: string };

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

function quoted(words: string): string {
  return `“${[...words].slice(0, 40).join('')}”`;
}

function allowed(option: CommandOption): string {
  if (option.kind === 'integer') return `${option.min}..${option.max}`;
  return option.kind === 'choice' ? option.choices.join('|') : option.name.toUpperCase();
}

export function usage({ path, options }: CommandSpec): string {
  const shown = options.map((option) => {
    const body = option.bare ? allowed(option) : `${option.name}=${allowed(option)}`;
    return option.required ? body : `[${body}]`;
  });
  return [`/${path.join(' ')}`, ...shown].join(' ');
}

function valueProblem(option: CommandOption, value: string): string | null {
  if (option.kind === 'integer') {
    const fits = /^\d+$/.test(value) && Number(value) >= option.min && Number(value) <= option.max;
    return fits
      ? null
      : `${option.name} must be a whole number from ${option.min} to ${option.max}, not ${quoted(value)}.`;
  }
  if (option.kind === 'text') return value.length > LONGEST_COMMAND ? `${option.name} is too long.` : null;
  return option.choices.includes(value)
    ? null
    : `${option.name} must be one of ${option.choices.join(', ')}, not ${quoted(value)}.`;
}

function checked<S extends CommandSpec>(spec: S, given: readonly (readonly [string, string])[]): ParsedCommand<S> {
  const options: Record<string, string> = {};
  for (const [name, raw] of given) {
    const option = spec.options.find((each) => each.name === name);
    if (option === undefined) return { problem: `There is no option ${quoted(name)}. Use: ${usage(spec)}` };
    if (Object.hasOwn(options, name)) return { problem: `${name} is given twice.` };
    const value = option.kind === 'choice' ? spelled(raw) : raw;
    const problem = valueProblem(option, value);
    if (problem !== null) return { problem };
    options[name] = value;
  }
  const missing = spec.options.find((option) => option.required && !Object.hasOwn(options, option.name));
  return missing ? { problem: `That needs a ${missing.name}. ${missing.description}.` } : { spec, options };
}

function unknown(specs: readonly CommandSpec[], words: readonly string[]): { problem: string } {
  const group = specs.filter(({ path }) => path.length === 3 && path[0] === words[0] && path[1] === words[1]);
  if (group.length === 0) return { problem: `I don’t know ${quoted(`/${words.join(' ')}`)}. Try /chips help.` };
  return { problem: `After /${words[0]} ${words[1]}, say one of: ${group.map(({ path }) => path[2]).join(', ')}.` };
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
    else return { problem: `I don’t understand ${quoted(word)}. Use: ${usage(spec)}` };
    runsOn =
      !word.endsWith('"') && spec.options.some((each) => each.name === given.at(-1)?.[0] && each.kind === 'text');
  }
  return checked(spec, given);
}

/** Options are `name=value` words in any order and letter case. A text option runs on to the next one. */
export function parseCommand<S extends CommandSpec>(specs: readonly S[], text: string): ParsedCommand<S> {
  if (text.length > LONGEST_COMMAND) return { problem: `A command can be at most ${LONGEST_COMMAND} characters.` };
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
