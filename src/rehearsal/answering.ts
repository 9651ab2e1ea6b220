/** How a simulated person answers a question. */
import { pick, type Random } from '../base/random.js';
import type { Action } from '../chat/input.js';
import type { Protocol } from '../classroom/protocol.js';
import type { AnyQuestion } from '../classroom/questions.js';
import { expectedValue, isQuiz } from '../classroom/questions-answers.js';
import { questionsOf } from '../classroom/steps.js';
import type { PressedAnswer } from '../screens/ids/class-ids.js';

/** Our assumption: the share of answers given with care, where a wrong one has a cost. */
const CAREFUL = 0.9;

export interface AnswerButton {
  readonly id: string;
  readonly answer: PressedAnswer;
}

/** What a careful reader would answer. Null where nothing hangs on it. */
function carefulValue({ quizTries, exclusions }: Protocol, question: AnyQuestion): number | null {
  if (!isQuiz(question)) return expectedValue(question);
  return quizTries || exclusions.quizMistakes ? question.choices.indexOf(question.answer) : null;
}

/** `offered` holds the buttons of one question. */
export function answerAction(protocol: Protocol, offered: readonly AnswerButton[], random: Random): Action {
  // They never untick a choice, so that no card comes round twice.
  const isTicking = offered.some(({ answer }) => answer.value === 'done');
  const any = pick(
    random,
    offered.filter(({ answer }) => !(isTicking && Number(answer.value) < 0)),
  );
  const question = questionsOf(protocol, any.answer.stage).find(({ id }) => id === any.answer.question);
  const known = question ? carefulValue(protocol, question) : null;
  const meant = known !== null && random() < CAREFUL ? known : null;
  const { id, answer } = offered.find((each) => meant !== null && [meant, 'typed'].includes(each.answer.value)) ?? any;
  const submit = (words: string): Action => ({ kind: 'submit', id, answers: { words }, uploads: {} });
  if (answer.value === 'typed' && question && !isQuiz(question) && question.kind === 'number')
    return submit(String(meant ?? question.from + Math.floor(random() * (question.to - question.from + 1))));
  return answer.value === 'written' ? submit('A simulated answer.') : { kind: 'click', id };
}
