/** Decides whether a model's words may be shown. A wrong refusal only costs the built-in wording, so it errs that way. */
import { amountOf, COLORS, colorsOf } from '../../game/chips.js';
import { type Lot, type Move, type Offer, sameMove } from '../../game/offer.js';
import type { SeatView } from '../../game/view.js';
import { gainOf, lotText, turnsAfterThis } from './briefing.js';
import { type Figures, figuresIn, hasInventedFigure, LOT, plainForm } from './figures.js';
import type { Reading } from './reply.js';

/** Two sentences on a phone. */
const LONGEST_WORDS = 320;

export interface Script {
  readonly view: SeatView;
  /** The moves that the words may urge. */
  readonly advised: readonly Move[];
  /** A draft that the words may name but not urge. */
  readonly draft: Move | null;
  /** Null when the chance of acceptance is hidden, even in words. */
  readonly percents: readonly number[] | null;
  /** Holdings and past offers, if the model was shown them. */
  readonly otherLots?: readonly Lot[];
  /** The planner's reason, if the model was shown it, and the move that it compares with. That may be named but not urged. */
  readonly reason?: { readonly words: string; readonly rival: Move | null };
}

/** Links, mentions, channels, commands, markup and invisible characters. */
const UNSAFE = /[@#<>[\]`*_~|\\\p{C}]|:\/\/|\w\.[a-z]{2}|:\w+:|(?:^|\s)\/\w/iu;
const CHANCE = /\b(?:chances?|odds|(?:un)?likel\w+|(?:im)?probab\w+|confiden\w+|certain\w*|guarantee\w*|long shot)\b/;

const VERBS = {
  accept: /^(?:accept|take (?:it|this|the)|say yes|go for it|agree)/,
  decline: /^(?:declin|reject|refus|say no|turn (?:\w+ ){1,2}down|walk away)/,
  pass: /^(?:pass|skip|sit (?:\w+ ){0,2}out)/,
  offer: /^(?:offer|propos|trad(?:e|ing)|swap|give|giving) \d/,
} as const;
/** What comes before a verb that is being urged: the start of a clause, or a word of advice. */
const URGING = new RegExp(
  "(?:[.!?;:,] |\\b(?:so|but|should|recommend|suggest|try|consider|i'd|i would|(?:better|best|wiser?) (?:move )?(?:is )?to) |^)" +
    "(?:(?:you|just|please|instead|rather|so) )*(don't |do not |not |never )?",
  'g',
);
const COLOR_PAIR = new RegExp(
  `\\b(?:offer|trad|swap|giv|propos)\\w* (?:up |away )?(?:your |some )?(?:\\d+ )?(?:of your )?(${COLORS.join('|')})s?\\b`,
  'g',
);

function verbOf(move: Move): keyof typeof VERBS {
  if ('accept' in move) return move.accept ? 'accept' : 'decline';
  return move.offer === null ? 'pass' : 'offer';
}

function offersIn(moves: readonly (Move | null)[]): Offer[] {
  return moves.flatMap((move) => (move !== null && 'offer' in move && move.offer !== null ? [move.offer] : []));
}

function urgesAnotherVerb(text: string, { view, advised }: Script): boolean {
  const allowed = advised.map(verbOf);
  const open = view.offer === undefined ? (['pass', 'offer'] as const) : (['accept', 'decline'] as const);
  return [...text.matchAll(URGING)].some((match) => {
    const rest = text.slice(match.index + match[0].length);
    // "Accepting would lose money" describes a move and does not urge it.
    if (/^(?:^|[.!?;:,] |so |but )$/.test(match[0]) && /^\w+ing\b/.test(rest)) return false;
    const verb =
      open.find((each) => VERBS[each].test(rest)) ?? (view.offer && VERBS.pass.test(rest) ? 'decline' : null);
    return verb !== null && allowed.includes(verb) === (match[1] !== undefined);
  });
}

function namesAnotherOffer(text: string, { view, advised, draft, reason }: Script): boolean {
  if (view.offer !== undefined) return false;
  const offers = offersIn([...advised, draft, reason?.rival ?? null]);
  const pairs = [...text.matchAll(new RegExp(`${LOT} (?:in (?:exchange|return) )?for ${LOT}`, 'g'))];
  const isKnown = (pair: RegExpExecArray): boolean =>
    offers.some(({ give, get }) => `${lotText(give)} ${lotText(get)}` === pair.slice(1).join(' '));
  const given = [...text.matchAll(COLOR_PAIR)].map((match) => match[1]);
  return (
    !pairs.every(isKnown) ||
    (offers.length > 0 && given.some((color) => !offers.some(({ give }) => give.color === color)))
  );
}

function urgesTheDraft(text: string, { advised, draft, reason }: Script): boolean {
  const [offer] = offersIn([draft, reason?.rival ?? null]);
  if (offer === undefined || advised.some((move) => sameMove(move, { offer }))) return false;
  const drafted = new RegExp(
    `^(?:(?:offer|propose|trade|swap|give|send) )?${lotText(offer.give)}(?: chips?)? for ${lotText(offer.get)}`,
  );
  return [...text.matchAll(URGING)].some((match) => {
    const rest = text.slice(match.index + match[0].length);
    // A sentence may begin with the draft as its subject.
    const isSubject = /^\W*$/.test(match[0]) && /^\d/.test(rest);
    return match[1] === undefined && !isSubject && drafted.test(rest);
  });
}

/** Coaching away from a draft has to say what to do instead. */
function omitsTheAdvice(text: string, { advised, draft }: Script): boolean {
  const [best] = advised;
  if (draft === null || best === undefined) return false;
  const [offer] = offersIn([best]);
  if (offer !== undefined) return ![offer.give, offer.get].every((lot) => new RegExp(`\\b${lotText(lot)}`).test(text));
  return ![...text.matchAll(/\b\w/g)].some(({ index }) => VERBS[verbOf(best)].test(text.slice(index)));
}

function figuresOf({ view, advised, draft, percents, otherLots = [], reason }: Script): Figures {
  const given = figuresIn(reason?.words ?? '');
  const moves = [...advised, ...(draft === null ? [] : [draft]), ...(view.offer ? [{ accept: true }] : [])];
  const lots = (view.offer ? [view.offer] : offersIn(moves)).flatMap(({ give, get }) => [give, get]);
  const singles = colorsOf(view.values).map((color) => ({ color, count: 1 }));
  return {
    worths: [...[...singles, ...lots].map(({ color, count }) => count * amountOf(view.values, color)), ...given.worths],
    gains: [...moves.map((move) => gainOf(view, move)), ...given.gains],
    percents: [...(percents ?? []), ...given.percents],
    lots: [...lots, ...otherLots, ...given.lots],
    phrases: given.phrases,
    turnsLeft: turnsAfterThis(view),
  };
}

/** The reason calls an opponent "Player B". Words about a player whom it does not name would be the model's own guess. */
function namesAnotherPlayer(text: string, { reason }: Script): boolean {
  const named: readonly string[] = text.match(/\bplayer [abc]\b/g) ?? [];
  return reason !== undefined && named.some((player) => !plainForm(reason.words).includes(player));
}

export function checkWords(given: string, script: Script): Reading<string> {
  const words = given.replace(/\s+/g, ' ').trim();
  const text = plainForm(words);
  if (!/\p{L}/u.test(words) || words.length > LONGEST_WORDS)
    return { outcome: 'malformed', why: 'it was empty or too long' };
  if (UNSAFE.test(words)) return { outcome: 'malformed', why: 'it held a link, a mention or markup' };
  // A read says what somebody "probably values", which is no word on the chance of acceptance.
  const tellsChance =
    script.percents === null && CHANCE.test(script.reason ? text.replaceAll('probably values', '') : text);
  if (hasInventedFigure(words, figuresOf(script)) || namesAnotherPlayer(text, script) || tellsChance) {
    return { outcome: 'invented_figure', why: 'it held a figure that was not supplied' };
  }
  if ([urgesAnotherVerb, namesAnotherOffer, urgesTheDraft, omitsTheAdvice].some((strays) => strays(text, script))) {
    return { outcome: 'illegal', why: 'it advised another move' };
  }
  return { value: words };
}
