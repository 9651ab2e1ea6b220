/** Where one person stands: the welcome, a game, its ratings, then the closing poll. */

import { SECOND } from '../base/time.js';
import type { Cents } from '../game/chips.js';
import { HELPS, type Help, type Mode, offersHelp } from '../table/options.js';
import { protocolIn, variantsOf } from './arms.js';
import { ownModesAt, pickQuestions } from './chosen-game.js';
import type { Answer, Stage } from './events.js';
import { mayGoOn, progressOf } from './homework-progress.js';
import type { Protocol } from './protocol.js';
import type { Question, QuizQuestion } from './questions.js';
import { type AnswerOption, isRight, isSettled, optionsOf, shuffledFor, valuesGiven } from './questions-answers.js';
import { armOf, type Classroom, type ClassTable, lastTableOf, type Participant, resultOf, tablesOf } from './state.js';

export interface Asking {
  readonly kind: 'question';
  readonly stage: Stage;
  readonly table: string | null;
  readonly question: Question | QuizQuestion;
  /** From 1. */
  readonly number: number;
  readonly of: number;
  readonly options: readonly AnswerOption[];
  /** Their wrong tries, or their ticks, so far. */
  readonly given: readonly Answer['value'][];
  /** Null unless it must be answered rightly. */
  readonly triesLeft: number | null;
}

export type WelcomeStep =
  { readonly kind: 'consent'; readonly text: string } | { readonly kind: 'rules' | 'ready' } | Asking;
export type ClosingStep =
  { readonly kind: 'poll'; readonly helps: readonly Help[] } | { readonly kind: 'done' } | Asking;

export function questionsOf(protocol: Protocol, stage: Stage): readonly (Question | QuizQuestion)[] {
  return stage === 'rating' ? protocol.ratings : protocol[stage];
}

export function helpsIn(modes: readonly Mode[]): Help[] {
  return HELPS.filter((help) => modes.some((mode) => offersHelp(mode, help)));
}

/** The welcome comes before the draw, so it names only the help that every arm gets. */
export function helpsForAll(protocol: Protocol): Help[] {
  return HELPS.filter((help) => variantsOf(protocol).every(({ modes }) => helpsIn(modes).includes(help)));
}

/** Each sweep of a class asks where every student stands, and most have answered nothing since the last. */
const asked = new WeakMap<Participant, { readonly protocol: Protocol; readonly next: Map<string, Asking | null> }>();

function nextQuestion(
  classroom: Classroom,
  participant: Participant,
  stage: Stage,
  table: ClassTable | null,
): Asking | null {
  const { protocol } = classroom;
  let known = asked.get(participant);
  if (known?.protocol !== protocol) {
    known = { protocol, next: new Map() };
    asked.set(participant, known);
  }
  const key = table?.id ?? stage;
  if (!known.next.has(key)) known.next.set(key, firstUnanswered(classroom, participant, stage, table));
  return known.next.get(key) ?? null;
}

/** Before the games it is every arm's modes, so that all are asked the same. */
function modesAskedAbout(
  classroom: Classroom,
  participant: Participant,
  stage: Stage,
  table: ClassTable | null,
): Mode[] {
  if (table?.mode === 'chosen')
    return Object.values(ownModesAt(classroom, [participant.person])).map(({ mode }) => mode);
  if (table !== null) return [table.mode];
  return stage === 'closing'
    ? protocolIn(classroom.protocol, armOf(classroom, participant)).modes
    : variantsOf(classroom.protocol).flatMap(({ modes }) => modes);
}

function firstUnanswered(
  classroom: Classroom,
  participant: Participant,
  stage: Stage,
  table: ClassTable | null,
): Asking | null {
  const { quizTries = null, shuffle } = classroom.protocol;
  const hadAi = helpsIn(modesAskedAbout(classroom, participant, stage, table)).length > 0;
  const written = questionsOf(classroom.protocol, stage);
  const isShuffled = shuffle?.includes(stage === 'rating' ? 'ratings' : stage);
  const pick = table === null ? [] : pickQuestions(classroom, participant, table);
  const questions = [...pick, ...(isShuffled ? shuffledFor(participant.lot, stage, written) : written)].filter(
    (each) => hadAi || !('aboutAi' in each && each.aboutAi),
  );
  const id = table?.id ?? null;
  const givenTo = (question: string): Answer['value'][] => valuesGiven(participant, { stage, table: id, question });
  const index = questions.findIndex((each) => !isSettled(each, givenTo(each.id), quizTries));
  const question = questions[index];
  if (question === undefined) return null;
  const given = givenTo(question.id);
  const options = optionsOf(question, given, participant.lot);
  // Someone whom a host let back in after failing has one more try.
  const triesLeft = stage === 'quiz' && quizTries !== null ? Math.max(1, quizTries - given.length) : null;
  return {
    kind: 'question',
    stage,
    table: id,
    question,
    number: index + 1,
    of: questions.length,
    options,
    given,
    triesLeft,
  };
}

export function welcomeStep(classroom: Classroom, participant: Participant): WelcomeStep {
  const { consent } = classroom.protocol;
  if (consent !== null && participant.consentedAt === null) return { kind: 'consent', text: consent };
  if (!participant.readRules) return { kind: 'rules' };
  return (
    nextQuestion(classroom, participant, 'quiz', null) ??
    nextQuestion(classroom, participant, 'survey', null) ?? { kind: 'ready' }
  );
}

export interface Marked {
  readonly question: QuizQuestion;
  readonly right: boolean;
  /** A wrong answer has to be tried again. */
  readonly again: boolean;
}

/** The quiz question that they have just answered, so that the next card can mark it. */
export function lastMarked({ protocol }: Classroom, { answers }: Participant): Marked | null {
  const last = answers.at(-1);
  const question = last?.stage === 'quiz' ? protocol.quiz.find(({ id }) => id === last.question) : undefined;
  return last && question
    ? { question, right: isRight(question, last.value), again: protocol.quizTries !== undefined }
    : null;
}

/** Someone who made no move in a game has nothing to rate. */
export function ratingStep(classroom: Classroom, participant: Participant, table: ClassTable): Asking | null {
  const rates = (resultOf(table, participant.person)?.made ?? 0) > 0 && classroom.end?.why !== 'cancelled';
  return rates ? nextQuestion(classroom, participant, 'rating', table) : null;
}

/** When they are, or will be, ready for what follows their last game. Null while they play it. */
export function readyAfterGame(classroom: Classroom, participant: Participant): number | null {
  const last = lastTableOf(classroom, participant);
  if (!last?.end) return null;
  if (ratingStep(classroom, participant, last) === null) return Math.max(last.end.at, participant.activeAt);
  return Math.max(last.end.at, classroom.resumedAt) + classroom.protocol.ratingSeconds * SECOND;
}

export function hasPlayedOut(classroom: Classroom, participant: Participant): boolean {
  if (!lastTableOf(classroom, participant)?.end) return false;
  if (classroom.homework !== null) return !mayGoOn(progressOf(classroom, classroom.homework, participant));
  const stopped = classroom.wrappedAt !== null || classroom.end !== null || participant.status === 'released';
  return stopped || participant.tables.length >= classroom.protocol.modes.length;
}

/** Null until their last game has ended. */
export function closingStep(classroom: Classroom, participant: Participant): ClosingStep | null {
  if (!hasPlayedOut(classroom, participant)) return null;
  if (classroom.end?.why === 'cancelled' || participant.status === 'removed') return { kind: 'done' };
  const helps = helpsIn(tablesOf(classroom, participant).map((table) => table.mode));
  if (helps.length > 0 && participant.preferred === null) return { kind: 'poll', helps };
  return nextQuestion(classroom, participant, 'closing', null) ?? { kind: 'done' };
}

export function gainsOf(
  classroom: Classroom,
  participant: Participant,
): { readonly table: ClassTable; readonly gain: Cents }[] {
  return tablesOf(classroom, participant).flatMap((table) => {
    const result = resultOf(table, participant.person);
    return result === null ? [] : [{ table, gain: result.gain }];
  });
}
