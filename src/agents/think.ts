import { bayesian } from './bayesian.js';
import { positionOf } from './position.js';
import type { Question, Thought } from './thought.js';

/** The view must be one that the rules allow. The same question always gets the same thought. */
export function think(question: Question): Thought {
  return { policy: 'bayesian', style: question.style, ...bayesian(positionOf(question.view), question) };
}
