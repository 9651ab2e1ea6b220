/** Questions that follow from this class's results, and what the class wrote. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { count, dollars, percent } from '../format.js';
import { html } from '../markup.js';
import type { Slide } from '../slide.js';
import { estimateFor, MODE_PHRASES, sideOf } from './wording.js';

const MOST_QUESTIONS = 4;
const LONGEST_QUOTE = 160;

type Prompt = readonly [finding: string, question: string];

function aboutModes({ preference, earnings, change, helps }: Findings): Prompt | null {
  if (change?.estimate) {
    const finding = `You won ${change.estimate > 0 ? 'more' : 'less'} in the second game.`;
    return [finding, 'How much of that was the AI, how much practice, and how much luck?'];
  }
  const [liked] = preference.leaders.length === 1 && helps.length > 0 ? preference.leaders : [];
  const [paid] = earnings.leaders.length === 1 && earnings.rows.length > 1 ? earnings.leaders : [];
  if (liked === undefined)
    return paid ? [`Tables won most with ${MODE_PHRASES[paid]}.`, 'Did it feel that way as you played?'] : null;
  const finding = `You preferred ${MODE_PHRASES[liked]}`;
  if (paid === undefined) return [`${finding}.`, 'What did you value in it, apart from the money?'];
  if (liked === paid)
    return [`${finding}, and it paid most.`, 'Could you tell as you played, or did you like it for other reasons?'];
  return [
    `${finding}, but won most with ${MODE_PHRASES[paid]}.`,
    'What were you getting instead of money, and is it worth the price?',
  ];
}

function aboutControl({ overrides, helps }: Findings): Prompt | null {
  if (helps.length === 0) return null;
  const cents = Math.round(estimateFor(overrides, 'any') ?? 0);
  if (cents < 0)
    return [
      `An override cost ${dollars(-cents)} on average.`,
      'What made a suggestion look wrong, and what would have earned your trust?',
    ];
  if (cents > 0)
    return [`An override earned ${dollars(cents)} on average.`, 'What did you see that the assistant missed?'];
  return [
    'You could take the AI’s help or leave it.',
    'Which decisions at work would you hand over, and which would you never?',
  ];
}

function aboutMarket({ market }: Findings): Prompt | null {
  const side = sideOf(market.lead);
  if (side === null) return null;
  return side === 'above'
    ? [
        'Offers made with help more often suited both sides.',
        'If your AI helps the other side too, should they be told that you use it?',
      ]
    : ['Offers made alone more often suited both sides.', 'Should an assistant serve only you, or the whole table?'];
}

function aboutHabits({ bargaining: { sizes, ratios, acceptance }, regrets }: Findings): Prompt[] {
  const habits: [number | null, string, string][] = [
    [
      estimateFor(sizes, 'tiny'),
      'of offers gave only one or two chips.',
      'What were you protecting, and what did caution cost?',
    ],
    [
      estimateFor(ratios, 'equal'),
      'of offers were one for one.',
      'Is an equal count fair when you value the chips differently?',
    ],
    [
      estimateFor(regrets.rows, 'unforced'),
      'of chances to profit ended in unforced regret.',
      'When is it right to turn down a gain?',
    ],
    [
      estimateFor(acceptance, 'nothing'),
      'of offers with nothing in them were still taken.',
      'Why say yes to a trade that gains you nothing?',
    ],
  ];
  return habits
    .filter(([share]) => (share ?? 0) >= 0.15)
    .sort(([a], [b]) => (b ?? 0) - (a ?? 0))
    .map(([share, finding, question]) => [`${percent(share ?? 0)} ${finding}`, question]);
}

export function questionsSlide(findings: Findings): Slide {
  const won = findings.benchmarks.own.estimate;
  const waste: Prompt =
    won !== null && won >= 0 && won < 0.99
      ? [
          `${percent(1 - won)} of the possible gain was left on the table.`,
          'What would you have needed to know, and what stops people sharing it?',
        ]
      : ['Each player’s values were secret.', 'What did the offers tell you about them, and what did yours give away?'];
  const prompts = [aboutModes(findings), aboutControl(findings), aboutMarket(findings), ...aboutHabits(findings)];
  const chosen = [...prompts.filter((each) => each !== null).slice(0, MOST_QUESTIONS - 1), waste];
  return {
    id: 'questions',
    topic: 'Over to you',
    title: 'Questions to discuss',
    body: html`<ol class="questions">${chosen.map(([finding, question]) => html`<li><span>${finding}</span><b>${question}</b></li>`)}</ol>`,
  };
}

function shortened(text: string): string {
  const letters = [...text];
  return letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE - 1).join('')}…` : text;
}

/** The answers start folded away, so that a host never projects them unread. */
export function commentsSlide({ comments }: Findings): Slide | null {
  if (comments === null) return null;
  const { question, quotes, total } = comments;
  return {
    id: 'comments',
    topic: 'What did you say?',
    title: 'In your own words',
    body: html`<details><summary>Show ${quotes.length} of ${count(total, 'answer')} to “<bdi>${shortened(question)}</bdi>”</summary>
      <ul class="quotes">${quotes.map((quote) => html`<li dir="auto">${shortened(quote)}</li>`)}</ul></details>`,
    caveat: 'The answers are unedited and unsigned, and may still say who wrote them. Read them before you show them.',
  };
}
