/** The finding `aiAdvantage`: what the AI's offers earned against people's. */
import type { ByAuthor } from '../../analysis/debrief/authorship.js';
import type { Findings } from '../../analysis/debrief/findings.js';
import { dollars, percent } from '../format.js';
import type { ChartSlide, Panel, Unit } from '../slide.js';
import { COULD_BE_CHANCE, intervalOfGap, OFFERS, phrases, sentences, sideOf } from './wording.js';

const NOT_PROOF = 'You chose when to use help, so this cannot prove that the AI would have done as well in your place.';

function panelOf(title: string, unit: Unit, { ai, people }: ByAuthor): Panel {
  const bars = [
    { label: 'The AI wrote it', figure: ai, tone: 'lead' as const },
    { label: 'You wrote it', figure: people },
  ];
  return { title, unit, noun: OFFERS, bars };
}

type Story = Pick<ChartSlide, 'title' | 'sentence' | 'summary'>;

function earnedStory({ ai, people, lead }: ByAuthor): Story {
  const [theirs, yours] = [Math.round(ai.estimate ?? 0), Math.round(people.estimate ?? 0)];
  const side = sideOf(lead);
  const gap = dollars(Math.abs(theirs - yours));
  const sentence = sentences(
    `An offer earned ${dollars(theirs)} when the AI wrote it, and ${dollars(yours)} when you did.`,
    intervalOfGap(lead, 'cents'),
  );
  if (side === null) return { sentence, title: 'No clear gap between the AI’s offers and yours' };
  return side === 'above'
    ? {
        sentence,
        title: `The AI’s offers earned ${gap} more than yours`,
        summary: [gap, 'more for each offer that the AI wrote than for one of yours'],
      }
    : {
        sentence,
        title: `Your offers earned ${gap} more than the AI’s`,
        summary: [gap, 'more for each offer that you wrote than for one of the AI’s'],
      };
}

function suitedStory({ ai, people, lead }: ByAuthor): Story {
  const titles = {
    above: 'The AI’s offers suited both sides more often',
    below: 'Your offers suited both sides more often',
  };
  const side = sideOf(lead);
  return {
    title: side === null ? 'No clear gap between the AI’s offers and yours' : titles[side],
    sentence: sentences(
      `${percent(ai.estimate ?? 0)} of the AI’s offers would have profited both sides, and ${percent(people.estimate ?? 0)} of yours.`,
      intervalOfGap(lead, 'points'),
    ),
  };
}

export function marketSlide({ authorship: { earned, suited, modes: counted }, modes }: Findings): ChartSlide | null {
  const main = earned ?? suited;
  if (main === null) return null;
  const story = earned ? earnedStory(earned) : suitedStory(main);
  return {
    id: 'market',
    topic: 'Whose offers did better?',
    ...story,
    panels: [
      ...(earned ? [panelOf('What an offer earned the player who made it', 'cents', earned)] : []),
      ...(suited ? [panelOf('Offers that would profit both sides', 'rate', suited)] : []),
    ],
    caveat: sentences(sideOf(main.lead) === null ? COULD_BE_CHANCE : '', NOT_PROOF),
    note: sentences(
      'The AI wrote an offer if it moved for you, or you sent just what it advised.',
      earned && 'A refused offer earned nothing.',
      counted.length < modes.length && `Only games with ${phrases(counted)} are counted.`,
    ),
    speakerNotes: [
      'A minute and a half. These are real results, with no computer as judge.',
      sentences(
        'Ask: why might this not be a fair race?',
        'A good answer: people may ask for help in easier or harder spots, and those who ask may be stronger or weaker players.',
      ),
      sentences(
        'An offer that someone edited, or kept after the Coach’s comment, counts as theirs.',
        'Passes are not counted, nor games with no AI, nor a kind of help whose count could show who used it.',
      ),
    ],
    discussion: {
      finding: `${story.title}.`,
      question: 'If an AI bargained for you at work, should the other side be told?',
      goodAnswer:
        'It weighs trust and fairness against the edge, and notes that a better offer can help the other side too.',
    },
  };
}
