import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { OfferBuilder } from '../../../chat/card.js';
import { byColor, COLORS, type Color } from '../../../game/chips.js';
import { type Lot, type Offer, proposerGain, sameOffer } from '../../../game/offer.js';
import { WORDS } from '../../../screens/guests/page-words.js';
import { gainPhrase, money, plainOffer } from '../../../screens/words.js';
import { Chip } from './text.js';

/** Taps that come closer together than this are stored as one draft. */
const SETTLE_MS = 200;
/** If the card has not shown the draft by then, the bot refused it. */
const GIVE_UP_MS = 2000;

type Side = 'give' | 'get';
type Draft = Readonly<Record<Side, Lot | null>>;

interface Props {
  readonly builder: OfferBuilder;
  save(trade: string): Promise<void>;
  /** While the card's buttons speak of an older draft, they must not be pressed. */
  onUnsaved(unsaved: boolean): void;
}

function offerOf({ give, get }: Draft): Offer | null {
  return give && get && { give, get };
}

function savedDraft({ draft }: OfferBuilder): Draft {
  const lot = (side: Side): Lot | null => {
    const color = COLORS.find((each) => each === draft?.[side].color);
    return color && draft ? { color, count: draft[side].count } : null;
  };
  return { give: lot('give'), get: lot('get') };
}

/** The gain follows each tap at once. The draft is then stored, so that the card's Send and Ask Coach are about it. */
export function Builder({ builder, save, onUnsaved }: Props): JSX.Element {
  const [tapped, setTapped] = useState<Draft | null>(null);
  const timer = useRef(0);
  const saved = savedDraft(builder);
  const draft = tapped ?? saved;
  const offer = offerOf(draft);
  const chip = (color: Color): OfferBuilder['chips'][number] | undefined =>
    builder.chips.find((each) => each.color === color);
  const colors = COLORS.filter(chip);
  const most = (side: Side, color: Color): number => chip(color)?.most[side] ?? 0;

  const forget = (): void => {
    clearTimeout(timer.current);
    setTapped(null);
    onUnsaved(false);
  };
  /** The last tap has yet to reach the bot. */
  const unsent = useRef(false);
  const settled = offerOf(saved) !== null && !unsent.current && sameOffer(offer, offerOf(saved));
  // An ordinary effect runs a little after the drawing, and would wipe out a tap that came in between.
  useLayoutEffect(() => {
    if (tapped !== null && settled) forget();
  });
  useEffect(() => forget, []);

  const change = (next: Draft): void => {
    const ready = offerOf(next);
    clearTimeout(timer.current);
    unsent.current = true;
    setTapped(next);
    if (ready === null) return;
    onUnsaved(true);
    const mine = setTimeout(async () => {
      await save(plainOffer(ready));
      if (timer.current !== mine) return;
      unsent.current = false;
      setTapped({ ...next });
      timer.current = setTimeout(forget, GIVE_UP_MS);
    }, SETTLE_MS);
    timer.current = mine;
  };
  const lotOf = (side: Side, color: Color | undefined, count: number): Lot | null =>
    color === undefined ? null : { color, count: Math.max(1, Math.min(count, most(side, color))) };
  const pick = (side: Side, color: Color): void => {
    const other = side === 'give' ? 'get' : 'give';
    const [own, opposite] = [draft[side], draft[other]];
    const lot = lotOf(side, color, own?.color === color ? own.count + 1 : (own?.count ?? 1));
    // One colour cannot be on both sides, so the other side takes the colour that this one had.
    const spare = own && [own.color, ...colors].find((each) => each !== color && most(other, each) > 0);
    const moved = opposite?.color === color ? lotOf(other, spare ?? undefined, opposite.count) : opposite;
    change(side === 'give' ? { give: lot, get: moved } : { give: moved, get: lot });
  };

  const row = (side: Side): JSX.Element => {
    const lot = draft[side];
    const step = (by: number, label: string, sign: string): JSX.Element => {
      const next = lot && lotOf(side, lot.color, lot.count + by);
      const stuck = next === null || next.count === lot?.count;
      return (
        <button
          type="button"
          aria-label={label}
          aria-disabled={stuck}
          onClick={() => stuck || change({ ...draft, [side]: next })}
        >
          {sign}
        </button>
      );
    };
    return (
      <fieldset>
        <legend>
          {WORDS[side]} {lot && <span class="muted">{money(lot.count * (chip(lot.color)?.cents ?? 0))}</span>}
        </legend>
        <div class="picks">
          {colors.map((color) => (
            <button
              key={color}
              type="button"
              aria-pressed={lot?.color === color}
              disabled={most(side, color) === 0}
              onClick={() => pick(side, color)}
            >
              <Chip color={color} />
              {chip(color)?.name}
            </button>
          ))}
        </div>
        <div class="stepper">
          {step(-1, WORDS.fewer, '−')}
          <output>{lot?.count ?? 0}</output>
          {step(1, WORDS.more, '+')}
        </div>
      </fieldset>
    );
  };
  const gain =
    offer &&
    proposerGain(
      offer,
      byColor(colors, (color) => chip(color)?.cents ?? 0),
    );
  return (
    <div class="builder">
      {row('give')}
      {row('get')}
      <output class={`verdict ${gain === null ? 'muted' : gain < 0 ? 'loss' : gain > 0 ? 'gain' : ''}`}>
        {gain === null ? WORDS.pickChips : `${WORDS.you} ${gainPhrase(gain)}`}
      </output>
    </div>
  );
}
