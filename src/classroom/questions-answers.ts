/** What can be answered to a question, and what a person's answers to it come to. */

import { seeded, seedFrom, shuffled } from '../base/random.js';
import type { Answer } from './events.js';
import { type AnyQuestion, pointsOf, type Question, type QuizQuestion, rangeHolds } from './questions.js';
import type { Participant } from './state.js';

type Value = Answer['value'];

/** Far more ticking and unticking than anyone needs. It bounds what one question can store. */
const MOST_TICKS = 100;

export function isQuiz(question: AnyQuestion): question is QuizQuestion {
  return !('kind' in question);
}

export function isRight({ choices, answer }: QuizQuestion, value: Value): boolean {
  return choices.indexOf(answer) === value;
}

/** A press ticks or unticks, and never toggles, so a double press does no harm. Choice 0 is ticked by 1, and unticked by -1. */
function tickValue(choice: number, ticked: boolean): number {
  return ticked ? choice + 1 : -(choice + 1);
}

/** The indexes of the choices that are ticked, in the protocol's order. */
export function tickedIn(given: readonly Value[]): number[] {
  const presses = given.filter((value) => typeof value === 'number');
  const ticks = presses.filter(
    (value, index) => value > 0 && presses.findLastIndex((each) => Math.abs(each) === value) === index,
  );
  return ticks.map((value) => value - 1).sort((a, b) => a - b);
}

export function valuesGiven({ answers }: Participant, to: Omit<Answer, 'value'>): Value[] {
  return answers
    .filter(({ stage, table, question }) => stage === to.stage && table === to.table && question === to.question)
    .map(({ value }) => value);
}

/** `given` is what the person has answered to it so far. */
export function isSettled(question: AnyQuestion, given: readonly Value[], quizTries: number | null): boolean {
  if (isQuiz(question)) return given.some((value) => quizTries === null || isRight(question, value));
  return question.kind === 'several' ? given.includes('done') : given.length > 0;
}

export function accepts(question: AnyQuestion, given: readonly Value[], value: Value): boolean {
  const isIndex = (list: readonly string[], index: Value): boolean => typeof index === 'number' && index in list;
  // A wrong choice cannot be made again, so a double press does not use up two tries.
  if (isQuiz(question)) return isIndex(question.choices, value) && !given.includes(value);
  switch (question.kind) {
    case 'scale':
      return pointsOf(question).some((point) => point === value);
    case 'choice':
      return isIndex(question.choices, value);
    case 'several':
      return typeof value === 'number'
        ? given.length < MOST_TICKS && isIndex(question.choices, Math.abs(value) - 1)
        : value === 'done';
    case 'number':
      return typeof value === 'number' ? rangeHolds(question, value) : value === 'skipped';
    case 'text':
      return value === 'written' || value === 'skipped';
  }
}

/** The value that passes an attention check. Null for any other question. */
export function expectedValue(question: Question): number | null {
  if (!('expect' in question) || question.expect === undefined) return null;
  return question.kind === 'choice' ? question.choices.indexOf(question.expect) : question.expect;
}

/** `lot` is the person's own recorded draw, so their order stays the same on every card and after a restart. */
export function shuffledFor<T>(lot: number, what: string, items: readonly T[]): T[] {
  return shuffled(seeded(seedFrom(lot, what)), items);
}

/** The indexes of a question's choices, in the order that this person sees them. */
export function choiceOrder(question: AnyQuestion, lot: number): number[] {
  if (!('choices' in question)) return [];
  const indexes = [...question.choices.keys()];
  return question.shuffle ? shuffledFor(lot, `choices:${question.id}`, indexes) : indexes;
}

export interface AnswerOption {
  /** What a press on it answers. */
  readonly value: number;
  readonly label: string;
  readonly ticked?: boolean;
}

/** A scale's points, or the choices that are left to this person, in their order. */
export function optionsOf(question: AnyQuestion, given: readonly Value[], lot: number): AnswerOption[] {
  if (!('choices' in question))
    return question.kind === 'scale' ? pointsOf(question).map((value) => ({ value, label: String(value) })) : [];
  const all = choiceOrder(question, lot).map((value) => ({ value, label: question.choices[value] ?? '' }));
  if (isQuiz(question) || question.kind === 'choice') return all.filter(({ value }) => !given.includes(value));
  return all.map(({ value, label }) => {
    const ticked = tickedIn(given).includes(value);
    return { value: tickValue(value, !ticked), label, ticked };
  });
}

/** Null unless it is plainly one number. "1,000" and "1.000" are not, since either mark can part thousands or decimals. */
export function readNumber(typed: string): number | null {
  const plain = typed.normalize('NFKC').trim().replace(/^[−–]/, '-');
  return /^[-+]?(\d+|\d*[.,]\d{1,2})$/.test(plain) ? Number(plain.replace(',', '.')) + 0 : null;
}
