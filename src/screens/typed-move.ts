import { COLORS } from '../game/chips.js';
import type { Lot, Move, Offer } from '../game/offer.js';
import { MOST_ASKED } from '../game/rules.js';
import { goodName, type Storied } from '../game/scenario.js';
import { plainTyping, type Side, type Term, termsOf } from './offer-terms.js';
import { clipped, goods, listed, plainOffer } from './words.js';

export const OFFER_EXAMPLE = '3 red for 2 green';
const LONGEST_OFFER = 200;

export function offerExample(story: Storied): string {
  return plainOffer({ give: { color: 'red', count: 3 }, get: { color: 'green', count: 2 } }, story);
}

const formIn = (story: Storied): string => `Write what you give, then what you get, like “${offerExample(story)}”.`;
const kindIn = ({ scenario }: Storied): string => (scenario ? 'good' : 'colour');

type Typed<T> = T | { readonly problem: string };

/** With one letter for each kind of term, the shape of an offer is a regular expression. */
const LETTERS = {
  side: 's',
  count: 'n',
  color: 'c',
  owner: 'o',
  link: 'l',
  and: 'a',
  filler: '',
  unknown: '?',
} as const;
/** Its groups are the first lot, what joins the two, and the second lot. */
const SHAPE = /^a*(s*ns*c+o?)(a*l?)(s*ns*c+o?)a*$/d;

/** What is wrong with a term, whatever the rest of the offer says. */
function termProblem(term: Term, before: Term | undefined, story: Storied): string | null {
  if (term.kind === 'count' && !(term.count >= 1 && term.count <= MOST_ASKED))
    return `A count must be a whole number from 1 to ${MOST_ASKED}, not ${clipped(term.text, 12)}.`;
  if (term.kind !== 'unknown') return null;
  const word = `“${clipped(term.text, 20)}”`;
  return before?.kind === 'count' && /^\p{L}/u.test(term.text)
    ? `${word} is not a ${kindIn(story)}. They are ${listed(COLORS.slice(0, story.scenario?.goods.length).map((color) => goodName(color, story)))}.`
    : `I don’t understand ${word}. ${formIn(story)}`;
}

/** Null if it names two colours. An emoji beside its name, as the cards write it, says the same colour twice. */
function lotOf(terms: readonly Term[]): Lot | null {
  const [count] = terms.flatMap((term) => (term.kind === 'count' ? [term.count] : []));
  const [color, ...rest] = terms.flatMap((term) => (term.kind === 'color' ? [term.color] : []));
  return count !== undefined && color !== undefined && rest.every((other) => other === color) ? { color, count } : null;
}

function sidesIn(terms: readonly Term[]): Side[] {
  return terms.flatMap((term) => ('side' in term ? [term.side] : []));
}

/** The first lot is what the player gives, unless their words say otherwise. Words that disagree are refused. */
export function parseOffer(text: string, story: Storied = {}): Typed<{ readonly offer: Offer }> {
  const form = formIn(story);
  const oneKind = `Trade one ${kindIn(story)} for one other. ${form}`;
  if (text.length > LONGEST_OFFER) return { problem: `That is too long for an offer. ${form}` };
  const terms = termsOf(text, story).filter(({ kind }) => kind !== 'filler');
  const [problem] = terms.flatMap((term, index) => termProblem(term, terms[index - 1], story) ?? []);
  if (problem !== undefined) return { problem };
  const shape = terms.map(({ kind }) => LETTERS[kind]).join('');
  const [, first, joint, second] = SHAPE.exec(shape)?.indices?.map((range) => terms.slice(...(range ?? []))) ?? [];
  if (!first || !joint || !second) return { problem: shape.split(/n.*?c/).length > 3 ? oneKind : form };
  const [one, other] = [lotOf(first), lotOf(second)];
  if (one === null || other === null) return { problem: oneKind };
  // "Give 3 red and 2 green" names no trade, and "give 3 red and get 2 green" does.
  const linked = joint.at(-1)?.kind === 'link' || (joint.length === 0 && sidesIn(first).length === 0);
  if (!linked && sidesIn(second).length === 0) return { problem: form };
  const givesFirst = new Set([
    ...sidesIn(first).map((side) => side === 'give'),
    ...sidesIn(second).map((side) => side === 'get'),
  ]);
  if (givesFirst.size > 1) return { problem: `I can’t tell which ${goods(story)} you give. ${form}` };
  return { offer: givesFirst.has(false) ? { give: other, get: one } : { give: one, get: other } };
}

export function parseMove(text: string, story: Storied = {}): Typed<{ readonly move: Move }> {
  const word = plainTyping(text).replace(/[.!?]+$/, '');
  if (word === 'accept' || word === 'yes') return { move: { accept: true } };
  if (word === 'decline' || word === 'reject' || word === 'no') return { move: { accept: false } };
  if (word === 'pass') return { move: { offer: null } };
  const parsed = parseOffer(text, story);
  if ('offer' in parsed) return { move: parsed };
  return parsed.problem === formIn(story) || !termsOf(text.slice(0, LONGEST_OFFER)).some(({ kind }) => kind === 'count')
    ? { problem: `Say accept, decline, pass, or an offer like “${offerExample(story)}”.` }
    : parsed;
}
