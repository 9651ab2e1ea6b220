import { thinkWithModel } from '../agents/llm/think-with-model.js';
import type { Model } from '../agents/model.js';
import type { Question, Thought } from '../agents/thought.js';
import type { Move } from '../game/offer.js';
import type { SeatView } from '../game/view.js';
import type { ModelEntrant } from './lineup.js';
import type { Player } from './match.js';

/** Nobody is waiting, so a decision may sit out a minute's quota more than once. */
const DEADLINE_MS = 300_000;

export interface ModelUse {
  readonly model: string;
  decisions: number;
  /** Decisions for which the model gave nothing usable. The planner made them, or for `hybrid` they went unexplained. */
  fallbacks: number;
  /** Fallbacks by the outcome of their last call. */
  readonly causes: Record<string, number>;
}

export class ModelPlayer implements Player {
  readonly name: string;
  readonly use: ModelUse;

  constructor(
    private readonly entrant: ModelEntrant,
    private readonly model: Model,
    private readonly think: (question: Question) => Promise<Thought>,
    private readonly onFallback: (cause: string) => void = () => {},
  ) {
    this.name = entrant.name;
    this.use = { model: model.name, decisions: 0, fallbacks: 0, causes: {} };
  }

  async move(view: SeatView, seed: number): Promise<Move> {
    const { policy, style } = this.entrant;
    const question = { policy: 'planner', style, view, seed } as const;
    const { thought, calls } = await thinkWithModel(this.model, policy, question, this.think, {
      deadlineMs: DEADLINE_MS,
    });
    this.use.decisions += 1;
    if (thought.policy !== policy) {
      const cause = calls.at(-1)?.outcome ?? 'unavailable';
      this.use.fallbacks += 1;
      this.use.causes[cause] = (this.use.causes[cause] ?? 0) + 1;
      this.onFallback(cause);
    }
    return thought.choice.move;
  }
}
