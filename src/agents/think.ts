import { bayesian } from './bayesian.js';
import { humanLike } from './human-like.js';
import { planner } from './planner/planner.js';
import { type Position, positionOf } from './position.js';
import { explainChoice } from './reasons/explain-choice.js';
import type { Question, SearchPolicy, Thought } from './thought.js';
import type { Weighed } from './weighed.js';

const AGENTS: Readonly<Record<SearchPolicy, (position: Position, question: Question) => Weighed>> = {
  bayesian,
  planner,
  'human-like': humanLike,
};

/** The view must be one that the rules allow. The same question always gets the same thought. */
export function think(question: Question): Thought {
  const { policy, style, view } = question;
  const thought = { policy, style, ...AGENTS[policy](positionOf(view), question) };
  return question.explain && policy === 'planner'
    ? { ...thought, explanation: explainChoice(question, thought) }
    : thought;
}
