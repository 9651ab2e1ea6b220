/** What a person makes of a message, from its words and buttons alone. */

import { pick, type Random } from '../../src/base/random.js';
import type { Color } from '../../src/game/chips.js';
import type { Move, Offer } from '../../src/game/offer.js';
import { parseClassId } from '../../src/screens/ids/class-ids.js';
import { parseTableId } from '../../src/screens/ids/table-ids.js';
import type { SeenMessage } from './chat-fake.js';

export interface Prompt {
  readonly table: string;
  readonly turn: number;
  readonly kind: 'offer' | 'answer';
}

export type Mover = 'player' | 'delegate' | 'timeout' | 'stand_in';

/** The id of the first button that does this. */
export function buttonFor(message: SeenMessage, ...verbs: string[]) {
  return message.buttons.find(({ id }) => verbs.includes(id.split(':')[2]))?.id;
}

/** The decision that a card asks for. */
export function promptOn(message: SeenMessage): Prompt | null {
  const click = parseTableId(buttonFor(message, 'type', 'send') ?? '');
  if (click === null || !('turn' in click)) return null;
  return { table: click.table, turn: click.turn, kind: buttonFor(message, 'type') ? 'offer' : 'answer' };
}

/** The table and turn that a call names, as a key of `Person.decisions`. */
export function calledFor(call: SeenMessage) {
  return `${buttonFor(call, 'show')?.split(':')[1]}:${Number(/Turn (\d) of 9/.exec(call.text)?.[1]) - 1}`;
}

/** The move that a card says was made, and by whom. */
export function verdictOn({ text }: SeenMessage): { turn: number; by: Mover } | null {
  const title = /^Turn (\d) of 9$/m.exec(text);
  if (title === null || text.includes('who holds what')) return null;
  const turn = Number(title[1]) - 1;
  if (text.includes('Time ran out')) return { turn, by: 'timeout' };
  if (text.includes('Your stand-in')) return { turn, by: 'stand_in' };
  if (/Your Delegate (accepted|declined|passed|offered)/.test(text)) return { turn, by: 'delegate' };
  return /^You (accepted|declined|passed|offered)/m.test(text) ? { turn, by: 'player' } : null;
}

/** The buttons that answer a class's question: consent, the rules, the quiz, a rating or the poll. */
export function stepsOn({ buttons }: SeenMessage) {
  return buttons
    .map(({ id }) => id)
    .filter((id) => {
      const click = parseClassId(id);
      if (click?.kind === 'student') return ['agree', 'ready', 'play'].includes(click.verb);
      return click?.kind === 'answer' || click?.kind === 'prefer';
    });
}

const CLASS_ENDINGS =
  /All done\. Thank you|class has closed|taken you out of this class|free to go|cancelled the class/;

export function endsClass({ text }: SeenMessage) {
  return CLASS_ENDINGS.test(text);
}

/** The table whose result this card reveals. */
export function revealOn(message: SeenMessage) {
  return buttonFor(message, 'rematch')?.split(':')[1] ?? null;
}

function rowsOn({ text }: SeenMessage) {
  return [
    ...text.matchAll(/(green|red|blue|purple) \$(\d+\.\d\d) — (?:you )?(\d+) [·/](?:.*?) (\d+) [·/].* (\d+)$/gm),
  ].map(([, color, dollars, mine, one, other]) => ({
    color: color as Color,
    cents: Math.round(Number(dollars) * 100),
    mine: Number(mine),
    theirs: Math.max(Number(one), Number(other)),
  }));
}

/** A small trade that loses nothing and that somebody can fill. Where there is none: a pass, or any trade if it must. */
export function ownMove(card: SeenMessage, kind: Prompt['kind'], random: Random): Move {
  if (kind === 'answer') return { accept: /^You gain \$/m.test(card.text) };
  const rows = rowsOn(card);
  if (rows.length < 2) throw new Error(`A card does not show the values and holdings:\n${card.text}`);
  const trades = rows.flatMap((give) =>
    rows.flatMap((get) =>
      [1, 2, 3].flatMap((gives) =>
        [1, 2].flatMap((gets) => {
          if (give === get || gives > give.mine) return [];
          const offer: Offer = { give: { color: give.color, count: gives }, get: { color: get.color, count: gets } };
          return [{ offer, sound: gets <= get.theirs && gets * get.cents >= gives * give.cents }];
        }),
      ),
    ),
  );
  const sound = trades.filter((trade) => trade.sound);
  if (sound.length === 0 && card.buttons.some(({ label }) => label === 'Pass')) return { offer: null };
  return { offer: pick(random, sound.length > 0 ? sound : trades).offer };
}
