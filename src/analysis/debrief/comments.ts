import { seedFrom } from '../../base/random.js';
import type { ClassRecord } from '../../classroom/record.js';
import { FEWEST_IN_POOL } from './anonymity.js';

const MOST_QUOTED = 6;

export interface Comments {
  readonly question: string;
  readonly total: number;
  /** Untrusted text, in an order that says nothing of who wrote it. */
  readonly quotes: readonly string[];
}

/** Answers to the first closing question that takes free text and does not ask who someone is. */
export function commentsOf(record: ClassRecord | undefined): Comments | null {
  const question = record?.protocol.closing.find((each) => each.kind === 'text' && !each.identifying);
  if (record === undefined || question === undefined) return null;
  const texts = record.answers.flatMap(({ stage, question: id, answer }) =>
    stage === 'closing' && id === question.id && typeof answer === 'string' && answer.trim() ? [answer.trim()] : [],
  );
  if (texts.length < FEWEST_IN_POOL) return null;
  const mixed = [...new Set(texts)].map((text) => ({ text, rank: seedFrom(text) })).sort((a, b) => a.rank - b.rank);
  return { question: question.text, total: texts.length, quotes: mixed.slice(0, MOST_QUOTED).map(({ text }) => text) };
}
