import { bayesian } from './bayesian.js';
import { humanLike } from './human-like.js';
import { positionOf } from './position.js';
import type { Question, Thought } from './thought.js';

/** The view must be one that the rules allow. The same question always gets the same thought. */
export function think(question: Question): Thought {
  const position = positionOf(question.view);
  if (question.policy === 'human-like')
    return { policy: 'human-like', style: question.style, ...humanLike(position, question) };
  return { policy: 'bayesian', style: question.style, ...bayesian(position, question) };
}
