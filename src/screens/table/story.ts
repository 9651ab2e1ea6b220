/** What a story adds to the cards: a private brief, the rules in its words, and an offer to copy. */
import { type Block, bold, lines, text } from '../../chat/card.js';
import { amountOf, type Color, colorsOf, type Values } from '../../game/chips.js';
import type { Rules } from '../../game/rule-set.js';
import { goodName, goodOf, type Scenario } from '../../game/scenario.js';
import { money } from '../words.js';

/** A sentence on the good that the seat values most, if it is above the common one, and on its least, if below. */
export function briefOf(scenario: Scenario, values: Values): string {
  const worth = (color: Color): number => amountOf(values, color) - amountOf(values, 'green');
  const ranked = colorsOf(values).toSorted((a, b) => worth(a) - worth(b));
  const [least = 'green', most = 'green'] = [ranked[0], ranked.at(-1)];
  const sentences = [
    worth(most) > 0 && (goodOf(most, { scenario })?.high ?? `You need ${goodName(most, { scenario })} most.`),
    worth(least) < 0 && (goodOf(least, { scenario })?.low ?? `You can spare ${goodName(least, { scenario })}.`),
  ].filter(Boolean);
  return sentences.join(' ') || 'You need nothing more than anything else, so look for a good price.';
}

/** A class has read the story in its welcome. */
export function briefBlocks(scenario: Scenario | null, values: Values, withStory: boolean): Block[] {
  if (scenario === null) return [];
  return [
    ...(withStory ? [text(bold(`${scenario.title}. `), scenario.story)] : []),
    text(bold('Your brief: '), briefOf(scenario, values)),
  ];
}

export function storyRules(scenario: Scenario, { turns, startingChips, greenValue }: Rules): Block[] {
  return [
    text(bold(`${scenario.title}. `), scenario.story),
    lines(
      `You start with ${startingChips} of everything. For ${turns} turns, one of you offers some of one good for some of another.`,
      [
        `🟢 One ${goodName('green', { scenario }, 1)} is ${money(greenValue)} to everyone. The other goods have `,
        bold('private values'),
        '.',
      ],
      'The other two answer in secret. If both accept, one is drawn at random.',
      ['Your ', bold('gain'), ' is how much more your goods are worth to you at the end.'],
    ),
  ];
}
