/** One question of a quiz, a survey, a rating or the close. */
import { answerRows, type Block, type Button, bold, buttons, lines, note, text } from '../../chat/card.js';
import type { NumberQuestion } from '../../classroom/questions.js';
import type { Asking, Marked } from '../../classroom/steps.js';
import { answerButtonId, type PressedAnswer } from '../ids/class-ids.js';

const STAGE_NAMES = { quiz: 'Quiz', survey: 'Survey', rating: 'Question', closing: 'Last questions' } as const;

function rangeWords({ from, to, decimals }: NumberQuestion): string {
  return `a ${decimals ? '' : 'whole '}number from ${from} to ${to}${decimals ? ', with up to two decimals' : ''}`;
}

export function notThatNumber(question: NumberQuestion): string {
  return `Please type ${rangeWords(question)}. Use digits, with no unit and no mark between thousands.`;
}

function triesNote(left: number): Block {
  return note(
    `You need the right answer to take part. You have ${left === 1 ? 'one try' : `${left} tries`} at this one.`,
  );
}

function answerBlocks(classroom: string, { stage, table, question, options, triesLeft }: Asking): Block[] {
  const button = (value: PressedAnswer['value'], label: string, style?: 'primary'): Button => ({
    id: answerButtonId(classroom, { stage, table, question: question.id, value }),
    label,
    ...(style && { style }),
  });
  const plain = options.map(({ value, label }) => button(value, label));
  if (!('kind' in question)) return [...(triesLeft === null ? [] : [triesNote(triesLeft)]), ...answerRows(plain)];
  switch (question.kind) {
    case 'choice':
      return answerRows(plain);
    case 'several': {
      const boxes = options.map(({ value, label, ticked }) => button(value, `${ticked ? '✅' : '⬜'} ${label}`));
      return [
        note('Tick all that apply, then press Done.'),
        ...answerRows(boxes),
        ...buttons(button('done', 'Done', 'primary')),
      ];
    }
    case 'text':
      return buttons(button('written', 'Write an answer', 'primary'), button('skipped', 'Skip'));
    case 'number':
      return [
        note(`Give ${rangeWords(question)}.`),
        ...buttons(button('typed', 'Type a number', 'primary'), button('skipped', 'Skip')),
      ];
    case 'scale':
      return [
        note(`${options[0]?.label} is “${question.low}” and ${options.at(-1)?.label} is “${question.high}”.`),
        ...answerRows(plain),
      ];
  }
}

export function questionBlocks(classroom: string, asking: Asking): Block[] {
  const { stage, question, number, of } = asking;
  return [lines([bold(`${STAGE_NAMES[stage]} ${number} of ${of}`)], question.text), ...answerBlocks(classroom, asking)];
}

/** The right answer is not named while it can still be tried for. */
export function markBlock({ question, right, again }: Marked): Block {
  const wrong = again ? 'Not quite. ' : `Not quite. It is “${question.answer}”. `;
  return text(right ? '✅ Right. ' : wrong, question.why);
}
