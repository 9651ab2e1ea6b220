import { think } from '../agents/think.js';
import { pick, type Random } from '../base/random.js';
import { SECOND } from '../base/time.js';
import type { Services } from '../bot/context/services.js';
import type { Action, Sender } from '../chat/input.js';
import { buttonsOf } from '../chat/plain-text.js';
import type { Move } from '../game/offer.js';
import { type ClassClick, parseClassId } from '../screens/ids/class-ids.js';
import { moveButtonId, parseTableId, turnButtonId } from '../screens/ids/table-ids.js';
import { betterThan } from '../screens/table/advice.js';
import { plainOffer } from '../screens/words.js';
import { thinkingTime } from '../table/delay.js';
import { HELPS, offersHelp } from '../table/options.js';
import { showsHint } from '../table/shown-help.js';
import { type Decision, type Game, optionsAt, pendingFor, seatOf, type Table, viewAt } from '../table/state.js';
import { answerAction } from './answering.js';
import { drawAppetite, drawPreference, FOLLOWS_ADVISOR, KEEPS_AFTER_COACHING, USE_RATES } from './habits.js';
import type { MemoryChat, MemoryMessage } from './memory-chat.js';

export interface Simulation {
  readonly chat: MemoryChat;
  readonly services: Services;
  /** Runs an action after a while on the fast clock. */
  later(ms: number, action: () => Promise<void>): void;
}

/** A simulated person. They press the buttons on their own cards, and know only their own seat's view. */
export class SimulatedStudent {
  /** They vanish, without a word, after this many decisions. */
  patience = Number.POSITIVE_INFINITY;
  private readonly seen = new Set<string>();
  private readonly appetite: number;

  constructor(
    private readonly simulation: Simulation,
    readonly sender: Sender,
    private readonly random: Random,
  ) {
    this.appetite = drawAppetite(random);
  }

  see(message: MemoryMessage): void {
    if (this.patience <= 0) return;
    const ids = buttonsOf(message.card).map(({ id }) => id);
    const move = ids
      .map(parseTableId)
      .find((click) => click !== null && 'turn' in click && click.verb !== 'veto' && click.verb !== 'why');
    if (move && 'turn' in move) this.once(`${move.table}:${move.turn}`, 0, () => this.face(message, move.table));
    const steps = ids.flatMap((id) => {
      const click = parseClassId(id);
      const asked = click?.kind === 'student' ? click.verb === 'agree' || click.verb === 'ready' : click !== null;
      return click && asked ? [{ id, click }] : [];
    });
    const asked = steps.map(({ id }) => id).join();
    if (asked) this.once(asked, (2 + 4 * this.random()) * SECOND, () => this.answer(message, steps));
  }

  private once(key: string, ms: number, action: () => Promise<void>): void {
    if (this.seen.has(key)) return;
    this.seen.add(key);
    this.simulation.later(ms, action);
  }

  private press(message: MemoryMessage, action: Action): Promise<void> {
    return this.simulation.chat.act(this.sender, action, message);
  }

  private async answer(message: MemoryMessage, steps: readonly { id: string; click: ClassClick }[]): Promise<void> {
    const answers = steps.flatMap(({ id, click }) => (click.kind === 'answer' ? [{ id, answer: click.answer }] : []));
    const classroom =
      answers.length > 0 && (await this.simulation.services.classes.read(steps[0]?.click.classroom ?? ''));
    if (classroom) return this.press(message, answerAction(classroom.protocol, answers, this.random));
    const offered = steps.flatMap(({ click }) => (click.kind === 'prefer' ? [click.preference] : []));
    const preference = offered.length > 0 ? drawPreference(this.random, offered) : null;
    const { id } =
      steps.find((step) => step.click.kind === 'prefer' && step.click.preference === preference) ??
      pick(this.random, steps);
    return this.press(message, { kind: 'click', id });
  }

  private async pending(id: string): Promise<{ table: Table; game: Game; decision: Decision } | null> {
    const { tables, people } = this.simulation.services;
    const [table, [person]] = await Promise.all([
      tables.read(id),
      people.find(this.sender.platform, this.sender.userId),
    ]);
    const seat = seatOf(table?.game ?? null, person?.id ?? '');
    const decision = table && seat !== null ? pendingFor(table, seat) : null;
    return table?.game && decision ? { table, game: table.game, decision } : null;
  }

  private async face(message: MemoryMessage, id: string): Promise<void> {
    const at = await this.pending(id);
    if (at === null) return;
    const { kind } = at.decision;
    const allowance = kind === 'offer' ? at.table.options.offerMs : at.table.options.answerMs;
    this.patience -= 1;
    this.simulation.later(Math.min(thinkingTime(kind, this.random), allowance * 0.7), () => this.decide(message, at));
  }

  private async decide(
    message: MemoryMessage,
    { table, game, decision }: { table: Table; game: Game; decision: Decision },
  ): Promise<void> {
    const { random } = this;
    const { turn, kind } = decision;
    const { mode, mustOffer } = optionsAt(table, decision.seat);
    const seed = Math.floor(random() * 2 ** 32);
    const own = think({ policy: 'human-like', style: 'balanced', view: viewAt(game, decision), seed, mustOffer }).choice
      .move;
    const click = (id: string): Promise<void> => this.press(message, { kind: 'click', id });
    const send = (move: Move): Promise<void> => click(moveButtonId(table.id, turn, 'force', move));
    const helps = HELPS.filter((each) => offersHelp(mode, each));
    const help = helps.length === 0 ? null : pick(random, helps);
    const used = help !== null && random() < USE_RATES[help][kind] * this.appetite ? help : null;
    if (used === 'delegate') return click(turnButtonId(table.id, turn, 'turn'));
    if (used !== 'advisor' && 'offer' in own && own.offer !== null) {
      await this.press(message, {
        kind: 'submit',
        id: turnButtonId(table.id, turn, 'type'),
        answers: { trade: plainOffer(own.offer) },
        uploads: {},
      });
    }
    // A hint that came unasked leaves no button to press.
    if (used === null || (used === 'hint' && showsHint(table, decision))) return send(own);
    await click(
      used === 'coach'
        ? moveButtonId(table.id, turn, 'coach', own)
        : turnButtonId(table.id, turn, used === 'hint' ? used : 'advise'),
    );
    this.simulation.later(SECOND, async () => {
      const { advice, coaching } = (await this.pending(table.id))?.decision ?? decision;
      const coached = coaching.at(-1)?.advice?.thought;
      const advised = used === 'coach' ? coached && betterThan(own, coached)?.move : advice?.thought.choice.move;
      const follows = random() < (used === 'coach' ? 1 - KEEPS_AFTER_COACHING[kind] : FOLLOWS_ADVISOR);
      await send(follows && advised ? advised : own);
    });
  }
}
