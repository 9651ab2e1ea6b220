import { type Move, sameMove } from '../../game/offer.js';
import type { Model, ModelThought } from '../model.js';
import { think as thinkHere } from '../think.js';
import { evaluationOf, type Policy, type Question, type SearchPolicy, type Thought } from '../thought.js';
import { gainOf } from './briefing.js';
import { Conversation } from './conversation.js';
import { explain } from './explain.js';
import { outOfBox, refined } from './scaffolds.js';

export type ModelPolicy = Exclude<Policy, SearchPolicy>;

/** For all the calls of one decision. The study's assistant took about ten seconds a call. */
export const MOVE_DEADLINE_MS = 25_000;

export interface ModelThinkOptions {
  readonly deadlineMs?: number;
  /** Whether the words may speak of the chance of acceptance. The default is no. */
  readonly showChance?: boolean;
}

/** Puts the model's move in the place of the search's choice, which becomes one of the others. */
function withChoice(searched: Thought, policy: ModelPolicy, question: Question, move: Move): Thought {
  const gain = gainOf(question.view, move);
  const chosen = evaluationOf(searched, move) ?? { move, gain, chance: null, value: gain, error: 0 };
  const others = [searched.choice, ...searched.others]
    .filter((each) => !sameMove(each.move, move))
    // Errors were measured against the search's choice, so the new choice's own error adds to each.
    .map((each) => ({ ...each, error: Math.hypot(each.error, chosen.error) }));
  // The planner's explanation is left behind, since it argues for another move.
  return { policy, style: searched.style, budget: searched.budget, choice: { ...chosen, error: 0 }, others };
}

/** When the model gives no legal move, the question's own policy chooses, and `thought.policy` says so. */
export async function thinkWithModel(
  model: Model,
  policy: ModelPolicy,
  question: Question,
  think: (question: Question) => Promise<Thought>,
  { deadlineMs, showChance = false }: ModelThinkOptions = {},
): Promise<ModelThought> {
  const { view, mustOffer = false, consider = [] } = question;
  // A lost worker must not cost the move. The Bayesian agent is cheap enough to run on this thread.
  const search = (asked: Question): Promise<Thought> =>
    Promise.resolve(asked)
      .then(think)
      .catch(() => thinkHere({ ...asked, policy: 'bayesian' }));

  if (policy === 'hybrid') {
    const thought = await search(question);
    const wording = await explain(model, view, thought, { draft: null, showChance, deadlineMs });
    const spoke = wording.words !== null && thought.policy === question.policy;
    return { ...wording, thought: spoke ? { ...thought, policy } : thought };
  }

  const conversation = new Conversation(model, deadlineMs ?? MOVE_DEADLINE_MS);
  const chosen = await (policy === 'llm' ? outOfBox : refined)(conversation, { view, mustOffer, showChance });
  const { calls } = conversation;
  if (chosen === null) return { thought: await search(question), words: null, calls };
  const searched = await search({ ...question, consider: [...consider, chosen.move] });
  return { thought: withChoice(searched, policy, question, chosen.move), words: chosen.words, calls };
}
