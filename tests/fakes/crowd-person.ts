import { setTimeout as sleep } from 'node:timers/promises';
import type { Place } from '../../src/base/place.js';
import { pick, type Random } from '../../src/base/random.js';
import type { Ack, ChatFake, FakeUser, FormAnswers, SeenMessage } from './chat-fake.js';
import type { Habits } from './crowd.js';
import { Attention } from './crowd-attention.js';
import { Decision } from './crowd-decision.js';
import { buttonFor, calledFor, endsClass, promptOn, revealOn, stepsOn, verdictOn } from './crowd-reading.js';

/** In real milliseconds, as a bot in another process restarts no faster when the game's clock does. */
const PRESS_AGAIN_MS = 300;
const FORM_WINDOW_MS = 3000;
/** In the game's milliseconds: how long someone who has been called looks for their card, before pressing for it. */
const GLANCE_MS = 1500;

/** Someone who plays through a chat fake, knowing only what their own screen shows. */
export class Person {
  /** By table and turn, in the order they were asked. */
  readonly decisions = new Map<string, Decision>();
  /** How often they asked for a card because nothing came, and not because they were called. */
  complaints = 0;
  /** The card that ended their class or their last game. */
  ending: SeenMessage | null = null;
  /** Where they type. The space's first channel by default. */
  typesIn: Place | 'dm' | undefined;
  gone = false;
  /** The newest version of each private message that they have yet to act on, oldest first. */
  private readonly unread = new Map<string, SeenMessage>();
  private readonly asked = new Map<string, Decision>();
  private readonly answered = new Set<string>();
  private readonly revealed = new Set<string>();
  private readonly waiting = new Set<() => void>();
  private current: Decision | null = null;
  private entrance: SeenMessage | null = null;
  private inClass = false;
  private heard = false;
  private hasDms = false;
  private readonly attention: Attention;

  constructor(
    private readonly fake: ChatFake,
    readonly user: FakeUser,
    readonly habits: Habits,
    readonly random: Random,
    private readonly speed: number,
  ) {
    this.attention = new Attention(fake, user, (message) => this.read(message));
  }

  /** Joins the class on this lobby card, and does all that it asks. Resolves when it lets them go, or they vanish. */
  attend(lobby: SeenMessage) {
    this.inClass = true;
    return this.play(lobby);
  }

  /** Plays a casual game to its reveal. With a lobby card they press Join first. */
  async play(lobby: SeenMessage | null = null) {
    [this.entrance, this.ending, this.heard] = [lobby, null, false];
    if (lobby) await this.askForCard();
    while (!this.gone && this.ending === null) {
      const ready = () => this.unread.size > 0 || this.attention.isNotified || this.ending !== null;
      const going = (await this.until(ready, this.habits.idleMs)) && (await this.act());
      if (going || this.gone || this.ending !== null) continue;
      this.complaints += 1;
      await this.askForCard();
    }
  }

  /** They close the app without a word. */
  vanish() {
    this.gone = true;
    this.wake();
  }

  see(message: SeenMessage) {
    this.attention.arrive(message);
    this.wake();
  }

  rest(ms: number) {
    return this.until(() => false, ms);
  }

  /** Waits for the bot to respond. False if their patience ends first. */
  expect(test: () => boolean) {
    return this.until(test, this.habits.patienceMs);
  }

  press(message: SeenMessage, id: string | undefined) {
    if (id === undefined) return Promise.resolve(false);
    this.attention.press(message);
    return this.insist(() => this.fake.click(this.user, message, id));
  }

  select(message: SeenMessage, id: string, value: string) {
    this.attention.press(message);
    return this.insist(() => this.fake.select(this.user, message, id, value));
  }

  /** Typed once: a command that was not acknowledged may still have been carried out. */
  async type(command: string, where = this.typesIn) {
    const place = where === 'dm' ? this.fake.dmOf?.(this.user) : (where ?? { channel: this.fake.channel });
    if (place) this.attention.lookAt(place, where === 'dm');
    while (!this.gone && !this.fake.isConnected()) await sleep(PRESS_AGAIN_MS);
    return !this.gone && (await this.fake.type(this.user, command, where)).ms !== null;
  }

  /** In a game they type wherever they are looking. */
  typeHere(command: string) {
    return this.type(command, this.typesIn ?? this.attention.here);
  }

  /** Opens a form with a button, and submits it. */
  async fill(message: SeenMessage, id: string | undefined, answers: FormAnswers) {
    if (!(await this.press(message, id))) return false;
    const isOpen = () => this.fake.openForm(this.user)?.fields.some(({ name }) => name in answers);
    for (const began = Date.now(); !isOpen() && Date.now() < began + FORM_WINDOW_MS; ) await sleep(20);
    return isOpen() === true && !this.gone && (await this.fake.submit(this.user, answers)).ms !== null;
  }

  private read(message: SeenMessage) {
    this.heard = true;
    this.hasDms ||= message.direct && !this.inClass;
    this.unread.delete(message.id);
    const [prompt, verdict, reveal] = [promptOn(message), verdictOn(message), revealOn(message)];
    if (prompt !== null) {
      const key = `${prompt.table}:${prompt.turn}`;
      const decision = this.decisions.get(key) ?? new Decision(this, prompt, message);
      if (!this.decisions.has(key)) {
        const last = this.current;
        if (last?.prompt.table === prompt.table && last.prompt.turn > prompt.turn) return;
        if (last) last.over = true;
        this.current = decision;
      }
      decision.card = message;
      this.decisions.set(key, decision);
      this.asked.set(message.id, decision);
    }
    // The answer to a typed move is a new message, which names its turn and not its table.
    const turn = verdict?.turn ?? Number(/^Turn (\d) of 9 · Delegated/m.exec(message.text)?.[1]) - 1;
    const typed = message.edits === 0 && this.current?.prompt.turn === turn ? this.current : undefined;
    const settled = prompt === null ? (this.asked.get(message.id) ?? typed) : undefined;
    if (settled) {
      settled.over = true;
      settled.verdict ??= verdict?.by ?? null;
      if (verdict?.by === 'player') settled.confirmedAt ??= performance.now();
      this.asked.set(message.id, settled);
    }
    if (this.current && /Your Delegate has this decision|is already in/.test(message.text)) this.current.over = true;
    if (this.inClass ? endsClass(message) : reveal !== null && !this.revealed.has(reveal)) this.ending = message;
    if (reveal !== null) this.revealed.add(reveal);
    if (prompt !== null || stepsOn(message).length > 0 || buttonFor(message, 'back'))
      this.unread.set(message.id, message);
  }

  /** Deals with one thing on their screen, a move before all else. False if the bot did not respond. */
  private async act() {
    const unread = [...this.unread.values()];
    const message = unread.findLast(promptOn) ?? unread.at(-1);
    if (message === undefined) return !this.attention.isNotified || this.answerCall(this.attention.follow());
    this.unread.delete(message.id);
    const decision = promptOn(message) && this.asked.get(message.id);
    if (decision) {
      if (this.decisions.size > this.habits.staysFor) this.vanish();
      if (!decision.over && !(await decision.attempt())) return false;
      if (this.habits.looksAway > 0 && this.random() < this.habits.looksAway) this.attention.lookAway();
      else this.attention.stopHolding();
      return true;
    }
    const steps = stepsOn(message);
    if (steps.length === 0) return this.press(message, buttonFor(message, 'back'));
    if (this.answered.has(steps[0])) return true;
    this.answered.add(steps[0]);
    await this.rest(this.habits.think('step', this.random));
    const id = pick(this.random, steps);
    return id.endsWith(':written') ? this.fill(message, id, { words: 'A simulated answer.' }) : this.press(message, id);
  }

  /** A mention with a button to their card. They press it only if the card is not in front of them. */
  private async answerCall(call: SeenMessage) {
    const asks = call.direct ? call.buttons.length === 1 : !this.hasDms;
    if (!asks || buttonFor(call, 'show') === undefined) return true;
    const found = () => this.unread.size > 0 || this.ending !== null || this.decisions.has(calledFor(call));
    if ((await this.until(found, GLANCE_MS)) || this.attention.isNotified) return true;
    await this.press(call, buttonFor(call, 'show'));
    return true;
  }

  private async askForCard() {
    const { entrance } = this;
    this.answered.clear();
    const join =
      entrance && (!this.heard || this.inClass) ? buttonFor(entrance, this.heard ? 'show' : 'join') : undefined;
    if (!(await this.press(entrance, join))) await this.type('/chips status');
  }

  /** Presses until the press is acknowledged. False if the message has been deleted meanwhile. */
  private async insist(press: () => Promise<Ack>) {
    while (!this.gone) {
      try {
        if (this.fake.isConnected() && (await press()).ms !== null) return true;
      } catch (error) {
        if (/cannot see that message|There is no message/.test(String(error))) return false;
        throw error;
      }
      await sleep(PRESS_AGAIN_MS * (1 + Math.random()));
    }
    return false;
  }

  private until(test: () => boolean, gameMs: number) {
    return new Promise<boolean>((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        this.waiting.delete(check);
        resolve(!this.gone && test());
      };
      const check = () => (this.gone || test()) && finish();
      const timer = Number.isFinite(gameMs) ? setTimeout(finish, gameMs / this.speed) : undefined;
      this.waiting.add(check);
      check();
    });
  }

  private wake() {
    for (const check of [...this.waiting]) check();
  }
}
