/** One decision as a person goes through it: think, draft, perhaps ask for help, and send. */

import { pick } from '../../src/base/random.js';
import type { Move, Offer } from '../../src/game/offer.js';
import { moveButtonId, parseTableId, turnButtonId } from '../../src/screens/ids/table-ids.js';
import { plainOffer } from '../../src/screens/words.js';
import type { Help } from '../../src/table/options.js';
import type { SeenMessage } from './chat-fake.js';
import type { Person } from './crowd-person.js';
import { buttonFor, type Mover, ownMove, type Prompt } from './crowd-reading.js';

export type Hand = 'select' | 'form' | 'typed';

export class Decision {
  /** The newest card that asked for it. */
  card: SeenMessage;
  /** Chosen once, so that every attempt sends the same move. */
  move: Move | null = null;
  help: Help | null = null;
  thoughtMs: number | null = null;
  /** Who the bot said had moved. */
  verdict: Mover | null = null;
  /** Nothing is left to do about it: it was made, delegated or overtaken. */
  over = false;
  /** When they last sent the move, and when a card confirmed it, by `performance.now()`. */
  sentAt: number | null = null;
  confirmedAt: number | null = null;

  constructor(
    private readonly person: Person,
    readonly prompt: Prompt,
    card: SeenMessage,
  ) {
    this.card = card;
  }

  /** False if the bot did not respond. The person then asks for their card, and tries again. */
  async attempt() {
    const { person, prompt } = this;
    const { random, habits } = person;
    const first = this.thoughtMs === null;
    if (first) {
      this.thoughtMs = habits.think(prompt.kind, random, prompt);
      this.help = this.chooseHelp();
      await person.rest(this.thoughtMs);
    }
    // A typed move names no turn, so a careful person repeats it only by button.
    const hand = first ? pick(random, habits.hands) : 'select';
    if (this.over) return true;
    if (this.help === 'delegate') {
      return this.step(
        () => (hand === 'typed' ? person.typeHere('/delegate') : this.press(buttonFor(this.card, 'turn'))),
        () => false,
      );
    }
    if (this.move === null && !(await this.choose(hand))) return false;
    return this.over || this.send(this.move, hand);
  }

  private chooseHelp(): Help | null {
    const { card, person, prompt } = this;
    const offered: Help[] = [];
    if (buttonFor(card, 'advise') || card.text.includes('Advisor')) offered.push('advisor');
    if (buttonFor(card, 'coach') || card.text.includes('the Coach can')) offered.push('coach');
    if (buttonFor(card, 'turn')) offered.push('delegate');
    if (buttonFor(card, 'hint')) offered.push('hint');
    if (offered.length === 0) return null;
    const help = pick(person.random, offered);
    return person.random() < person.habits.uses(help, prompt.kind) ? help : null;
  }

  private async choose(hand: Hand) {
    const { person, prompt, help } = this;
    const own = ownMove(this.card, prompt.kind, person.random);
    const shows = (words: string) => () => this.card.text.includes(words);
    if (help === 'advisor' && !shows('Advisor: ')()) {
      const asked = buttonFor(this.card, 'advise');
      const ask = async () => !asked || (hand === 'typed' ? person.typeHere('/chips advise') : this.press(asked));
      if (!(await this.step(ask, shows('Advisor: ')))) return false;
    }
    if (help === 'hint' && !shows('Hint: ')()) {
      const ask = () => (hand === 'typed' ? person.type('/chips hint') : this.press(buttonFor(this.card, 'hint')));
      if (!(await this.step(ask, shows('Hint: ')))) return false;
    }
    if (help === 'coach' && !shows('Coach, on ')() && !('offer' in own && own.offer === null)) {
      if (hand !== 'typed' && 'offer' in own && !(await this.draft(own.offer, hand))) return false;
      const ask = () =>
        hand === 'typed' ? person.typeHere(`/chips coach ${wordsFor(own)}`) : this.pressMove(own, 'coach');
      if (!(await this.step(ask, shows('Coach, on ')))) return false;
    }
    const styled = this.card.buttons.find(({ style }) => style === 'primary' && prompt.kind === 'answer')?.id;
    const suggested = help && parseTableId(buttonFor(this.card, 'follow', 'better') ?? styled ?? '');
    this.move = suggested && 'move' in suggested && person.random() < person.habits.follows ? suggested.move : own;
    return true;
  }

  private async send(move: Move, hand: Hand) {
    const ready = () => this.buttonOf(move, 'send', 'follow', 'better', 'force') !== undefined;
    if (hand === 'typed') {
      const command = 'offer' in move && move.offer ? `/chips offer ${wordsFor(move)}` : `/chips ${wordsFor(move)}`;
      const warned = () => this.buttonOf(move, 'force') !== undefined;
      this.sentAt = performance.now();
      if (!(await this.step(() => this.person.typeHere(command), warned))) return false;
    } else if (!ready() && 'offer' in move && !(await this.draft(move.offer, hand))) return false;
    if (!this.over) this.sentAt = performance.now();
    return this.step(
      () => this.pressMove(move, 'send', 'follow', 'better', 'force'),
      () => false,
    );
  }

  private async draft(offer: Offer, hand: Hand) {
    const { person, prompt } = this;
    const drafted = () => this.buttonOf({ offer }, 'send', 'force') !== undefined;
    if (drafted()) return true;
    const taps = [
      ['pair', `${offer.give.color}-${offer.get.color}`],
      ['give', String(offer.give.count)],
      ['get', String(offer.get.count)],
    ] as const;
    for (const [verb, value] of hand === 'select' ? taps : []) {
      const id = turnButtonId(prompt.table, prompt.turn, verb);
      const select = () => this.card.selects.find((each) => each.id === id);
      if (!select()?.choices.some((choice) => choice.value === value)) break;
      const chosen = () => select()?.selected === value;
      if (!chosen() && !(await this.step(() => person.select(this.card, id, value), chosen))) return false;
    }
    if (drafted()) return true;
    return this.step(() => person.fill(this.card, buttonFor(this.card, 'type'), { trade: plainOffer(offer) }), drafted);
  }

  /** Does something, and waits for the card to show it. */
  private async step(act: () => Promise<boolean>, shown: () => boolean) {
    return this.over || ((await act()) && (await this.person.expect(() => this.over || shown())));
  }

  private buttonOf(move: Move, ...verbs: Parameters<typeof moveId>[2][]) {
    const ids = verbs.map((verb) => moveButtonId(this.prompt.table, this.prompt.turn, verb, move));
    return this.card.buttons.find(({ id }) => ids.includes(id))?.id;
  }

  private pressMove(move: Move, ...verbs: Parameters<typeof moveId>[2][]) {
    return this.press(this.buttonOf(move, ...verbs));
  }

  private press(id: string | undefined) {
    return this.person.press(this.card, id);
  }
}

function wordsFor(move: Move) {
  if ('accept' in move) return move.accept ? 'accept' : 'decline';
  return move.offer === null ? 'pass' : plainOffer(move.offer);
}
