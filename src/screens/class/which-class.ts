import { type Block, bold, buttonRows, type Card, lines, type Text, text } from '../../chat/card.js';
import type { Classroom } from '../../classroom/state.js';
import { classButtonId } from '../ids/class-ids.js';
import { clipped } from '../words.js';

/** The class commands that act on a class. Each is also a desk action. */
const BUTTON_WORDS = {
  start: 'Start',
  pause: 'Pause',
  resume: 'Resume',
  finish: 'Finish',
  cancel: 'Cancel',
  debrief: 'Debrief',
  export: 'Export',
} as const;
export type TypedVerb = keyof typeof BUTTON_WORDS;

const MOST_CHOICES = 5;

export interface ClassChoice {
  readonly classroom: Classroom;
  /** It is in the channel where the command was typed. */
  readonly here: boolean;
}

/** `over` is the channel's own class, if the command came too late for it. */
export function whichClassCard(verb: TypedVerb, over: Classroom | null, choices: readonly ClassChoice[]): Card {
  const shown = choices.slice(0, MOST_CHOICES);
  const numbered = (index: number): string => (shown.length > 1 ? `${index + 1}. ` : '');
  const ended: Block[] = over ? [text(bold(over.protocol.title), ' is already over.')] : [];
  if (shown.length === 0)
    return { blocks: over ? ended : [text('You have no live class under way. Open one with /chips class open.')] };
  const rows = shown.map(
    ({ classroom, here }, index): Text => [
      numbered(index),
      bold(classroom.protocol.title),
      `, opened in ${here ? 'this' : 'another'} channel, `,
      { time: classroom.openedAt, span: 'far' },
    ],
  );
  const choose = shown.map(({ classroom }, index) => ({
    id: classButtonId(classroom.id, verb),
    label: `${numbered(index)}${BUTTON_WORDS[verb]} “${clipped(classroom.protocol.title, 40)}”`,
  }));
  const question = shown.length > 1 ? 'Which class do you mean?' : 'Do you mean this one?';
  return { blocks: [...ended, lines(`Nothing has changed. ${question}`, ...rows), ...buttonRows(choose)] };
}
