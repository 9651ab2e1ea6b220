/** Splits what follows a typed command into named values. Every word ends up in one, or is refused. */
import type { CommandOption, CommandSpec } from './command.js';

export type OptionProblem =
  | { readonly kind: 'unknownOption'; readonly spec: CommandSpec; readonly name: string }
  | { readonly kind: 'strayWord'; readonly spec: CommandSpec; readonly word: string }
  | { readonly kind: 'openQuote' | 'noValue'; readonly option: CommandOption };

export type Given = readonly (readonly [name: string, value: string])[];

const SPELLINGS: ReadonlyMap<string, string> = new Map([
  ['colours', 'colors'],
  ['colour', 'colors'],
  ['color', 'colors'],
  ['bot', 'bots'],
  ['adviser', 'advisor'],
]);

/** A word in lower case, and spelt as we spell it. */
export function spelled(word: string): string {
  const lower = word.toLowerCase();
  return SPELLINGS.get(lower) ?? lower;
}

/** `name=`, `name:` or a bare name, after any dashes. Phones turn `--` into a long dash. */
const NAME = /^(?<dashes>--?|[–—])?(?<name>\p{L}[\p{L}\d_-]*)(?<sign>\s*=(?!>)|:(?!\/))?(?<space>\s*)/u;
/** A word ends at a space, or at a comma that another option follows. */
const WORD = /^(?:(?![,;]\p{L}[\p{L}_-]*=)\S)+/u;
/** Keyboards pair quotation marks in many ways, such as „so“ and »so«, so any double one closes any other. */
const DOUBLE_QUOTE = /^["“”„‟«»「」]/;
const QUOTED = /^(?:["“”„‟«»「」]([^"“”„‟«»「」]*)["“”„‟«»「」]|['‘’‚](.*?)['‘’])(?=[.!]?$|[\s,;])[.!]?/su;
const GAP = /^[\s,;]+/;

/** `offer_seconds`, `offer-seconds` and `offerSeconds` are one option. */
function optionNamed({ options }: CommandSpec, name: string): CommandOption | undefined {
  const plain = (word: string): string => spelled(word).replace(/[_-]/g, '');
  return options.find((option) => plain(option.name) === plain(name));
}

/**
 * The option that `rest` begins by naming, known or not. Inside free text a name needs clear marks, so that the title
 * "Week 3: games" and the offer "give: 3 red" stay text.
 */
function nameAt(spec: CommandSpec, rest: string, inText: boolean): { name: string; length: number } | null {
  const match = NAME.exec(rest);
  if (match === null) return null;
  const { dashes, name = '', sign, space } = match.groups ?? {};
  const known = optionNamed(spec, name) !== undefined;
  const marked =
    sign === ':' ? known || !inText || space === '' : sign !== undefined || (known && dashes !== undefined);
  const spaced = known && !inText && space !== '' && match[0].length < rest.length;
  return marked || spaced ? { name, length: match[0].length } : null;
}

/** Free text runs on to the next option. It keeps its own signs, but for a comma just before that option. */
function textAt(spec: CommandSpec, rest: string): string {
  for (const { index, 0: gap } of rest.matchAll(/[,;]\s*|\s+/g)) {
    if (nameAt(spec, rest.slice(index + gap.length).replace(/^[`*]+/, ''), true) !== null) return rest.slice(0, index);
  }
  return rest;
}

function valueAt(
  spec: CommandSpec,
  option: CommandOption,
  rest: string,
): { value: string; length: number } | OptionProblem {
  const quoted = QUOTED.exec(rest);
  if (quoted !== null) return { value: (quoted[1] ?? quoted[2] ?? '').trim(), length: quoted[0].length };
  if (DOUBLE_QUOTE.test(rest)) return { kind: 'openQuote', option };
  if (rest === '' || NAME.exec(rest)?.groups?.sign?.includes('=')) return { kind: 'noValue', option };
  const typed = option.kind === 'text' ? textAt(spec, rest) : (WORD.exec(rest)?.[0] ?? '');
  return { value: option.kind === 'text' ? typed : typed.replace(/[.,;!]+$/, ''), length: typed.length };
}

/** A whole value may come in quotation marks even where it needs none, as in one of Discord's own option boxes. */
export function unquoted(value: string): string {
  const quoted = QUOTED.exec(value);
  return quoted?.[0] === value ? (quoted[1] ?? quoted[2] ?? '').trim() : value;
}

/** Slack sends the marks of `code` and *bold* along with a command that was pasted from a message. */
export function withoutMarkup(rest: string): string {
  return rest.replace(/^(`+|\*+|_)(\S.*?)\1(?=[\s.,;!]|$)/s, '$2');
}

export function splitOptions(spec: CommandSpec, text: string): Given | OptionProblem {
  const bare = spec.options.find((option) => option.bare);
  // A lone text, such as an offer, has a grammar of its own, so its reader gets it whole.
  if (bare?.kind === 'text' && spec.options.length === 1) {
    const value = withoutMarkup(text.trim()).replace(new RegExp(`^${bare.name}\\s*[=:]\\s*`, 'i'), '');
    return value === '' ? [] : [[bare.name, unquoted(value)]];
  }
  const given: [string, string][] = [];
  for (let rest = text.replace(GAP, ''); /[^\s.!]/.test(rest); rest = rest.replace(GAP, '')) {
    rest = withoutMarkup(rest);
    const named = nameAt(spec, rest, false);
    const option = named === null ? bare : optionNamed(spec, named.name);
    if (option === undefined)
      return named === null
        ? { kind: 'strayWord', spec, word: WORD.exec(rest)?.[0] ?? rest }
        : { kind: 'unknownOption', spec, name: named.name };
    rest = rest.slice(named?.length ?? 0);
    const found = valueAt(spec, option, rest);
    if ('kind' in found) return found;
    given.push([option.name, found.value]);
    rest = rest.slice(found.length);
  }
  return given;
}
