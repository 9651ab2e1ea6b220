import { FEWEST_IN_POOL, FEWEST_ON_A_SIDE } from '../../analysis/debrief/anonymity.js';
import { STUDY } from '../../analysis/debrief/papers.js';
import { listOf, percent } from '../format.js';
import { html } from '../markup.js';
import type { Slide } from '../slide.js';

const NAMES = {
  uptake: 'use of the AI',
  filter: 'following advice',
  overrides: 'the cost of overriding',
  market: 'who wrote the better offers',
  spillover: 'spillover',
} as const;
export type PrivateTopic = keyof typeof NAMES;

const PAPER = [
  [percent(STUDY.used.offer.delegate), 'of offers were handed to the Delegate, where there was one'],
  [percent(STUDY.followedAdvisor), 'of the Advisor’s offers went out unchanged'],
  [`+${percent(STUDY.delegateSpillover)}`, 'gain for players at Delegate tables who wrote all their own offers'],
] as const;

/** Its words are the same whether few used the AI or nearly all did, so that it gives away neither. */
export function privacySlide(missing: readonly PrivateTopic[]): Slide {
  return {
    id: 'privacy',
    topic: 'Who used the AI?',
    title: missing.includes('uptake') ? 'That stays private' : 'Some figures stay private',
    body: html`<div><h3>What the paper found, with ${STUDY.people} people</h3>
      <ul class="cards">${PAPER.map(([figure, words]) => html`<li><b>${figure}</b>${words}</li>`)}</ul></div>`,
    sentence:
      `Your figures on ${listOf(missing.map((topic) => NAMES[topic]))} are left out. ` +
      'So few people stand behind them that you could work out what someone else did.',
    note:
      `A figure on use of AI needs at least ${FEWEST_IN_POOL} people, with ${FEWEST_ON_A_SIDE} or more on each side of it. ` +
      'Your private review covers your own moves.',
  };
}
