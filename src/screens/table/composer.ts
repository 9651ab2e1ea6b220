import type { Block, Choice, OfferBuilder } from '../../chat/card.js';
import type { Form } from '../../chat/form.js';
import { amountOf, type Color, colorsOf } from '../../game/chips.js';
import type { Holdings } from '../../game/rules.js';
import { goodName, type Storied } from '../../game/scenario.js';
import { othersOf } from '../../game/seat.js';
import type { Draft } from '../../table/events.js';
import type { OpenDecision, PrivateView } from '../../table/views.js';
import { isStoryForm, type TurnVerb, turnButtonId } from '../ids/table-ids.js';
import { OFFER_EXAMPLE } from '../typed-move.js';
import { chips, colorName, money } from '../words.js';

/** The most that a select can hold on Discord. */
const MOST_CHOICES = 25;

/** Counts from 1. Past the limit the largest and the chosen one stay, and the rest can be typed. */
function countsUpTo(most: number, chosen: number | null): number[] {
  const kept = new Set([most, chosen ?? most]);
  for (let count = 1; count < most && kept.size < MOST_CHOICES; count += 1) kept.add(count);
  return [...kept].sort((a, b) => a - b);
}

/** An offer is built in three taps: the colours, then the two counts. */
export function offerSelects(
  {
    holdings,
    seat,
    values,
    names,
  }: Pick<PrivateView, 'seat' | 'values'> & { readonly holdings: Holdings; readonly names: Storied },
  draft: Draft | null,
  idOf: (verb: 'pair' | 'give' | 'get') => string,
  /** The form that saves a whole draft. With it, a browser draws its builder in place of the selects. */
  draftFormId?: string,
): Block[] {
  const mine = (color: Color): number => amountOf(holdings[seat], color);
  const theirs = (color: Color): number =>
    Math.max(1, ...othersOf(seat).map((other) => amountOf(holdings[other], color)));
  const colors = colorsOf(values);
  const pairs = colors
    .filter((give) => mine(give) > 0)
    .flatMap((give) => colors.filter((get) => get !== give).map((get) => ({ give, get })))
    .map(
      ({ give, get }): Choice => ({
        value: `${give}-${get}`,
        label: `Give ${colorName(give, names)}, get ${colorName(get, names)}`,
      }),
    );
  const builder: OfferBuilder | undefined =
    draftFormId === undefined
      ? undefined
      : {
          id: draftFormId,
          chips: colors.map((color) => ({
            color,
            name: goodName(color, names),
            cents: amountOf(values, color),
            most: { give: mine(color), get: theirs(color) },
          })),
          draft:
            draft?.giveCount && draft.getCount
              ? {
                  give: { color: draft.give, count: draft.giveCount },
                  get: { color: draft.get, count: draft.getCount },
                }
              : null,
        };
  const pair: Block = {
    kind: 'select',
    builder,
    id: idOf('pair'),
    placeholder: 'Build an offer…',
    choices: pairs,
    selected: draft === null ? undefined : `${draft.give}-${draft.get}`,
  };
  if (draft === null) return [pair];
  const counts = (verb: 'give' | 'get', color: Color, most: number, chosen: number | null): Block => ({
    kind: 'select',
    builder,
    id: idOf(verb),
    placeholder: `How many to ${verb}…`,
    choices: countsUpTo(most, chosen).map((count) => ({
      value: String(count),
      label: `${verb === 'give' ? 'Give' : 'Get'} ${chips({ color, count }, names)} (${money(count * amountOf(values, color))})`,
    })),
    selected: chosen === null ? undefined : String(chosen),
  });
  return [
    pair,
    counts('give', draft.give, mine(draft.give), draft.giveCount),
    counts('get', draft.get, theirs(draft.get), draft.getCount),
  ];
}

export function composer({ table, seat, values }: PrivateView, { turn, draft }: OpenDecision): Block[] {
  const idOf = (verb: TurnVerb): string => turnButtonId(table.id, turn, verb);
  return offerSelects({ holdings: table.holdings, seat, values, names: table.options }, draft, idOf, idOf('type'));
}

export function offerForm(id: string): Form {
  const field = {
    kind: 'line',
    name: 'trade',
    label: 'What you give, for what you get',
    placeholder: isStoryForm(id) ? '3 of one thing for 2 of another, by their names' : OFFER_EXAMPLE,
    maxLength: 100,
  } as const;
  return { id, title: 'Draft an offer', submit: 'Save draft', fields: [field] };
}
