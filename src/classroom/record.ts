import type { Help, Mode } from '../table/options.js';
import type { Protocol } from './protocol.js';

/** `released`: a study had no trio for them. `missed`: they timed out of a game and did not come back. `failed`: the quiz. */
export type Status = 'present' | 'left' | 'missed' | 'removed' | 'released' | 'declined' | 'failed';

export type Preference = Help | 'none';

export interface ParticipantRecord {
  /** The pseudonym that tables' chairs hold. */
  readonly person: string;
  readonly joinedAt: number;
  readonly joinedLate: boolean;
  readonly status: Status;
  readonly timesAway: number;
  /** Null where the protocol asks for no consent. */
  readonly consentedAt: number | null;
  /** Their first group, and the order of modes that it was given. Null for someone who was never seated. */
  readonly groupId: string | null;
  readonly order: readonly Mode[] | null;
  /** Null in a class with no arms, and for someone who was never seated. */
  readonly arm: string | null;
  readonly failedChecks: number;
  readonly quizCorrect: number;
  readonly quizAnswered: number;
  readonly preferred: Preference | null;
}

export interface AnswerRecord {
  readonly person: string;
  readonly stage: 'quiz' | 'survey' | 'rating' | 'closing';
  /** The game that a rating is about. */
  readonly tableId: string | null;
  readonly question: string;
  /** A number on a scale, a choice's words or free text, which is untrusted. Null if skipped or erased. */
  readonly answer: number | string | null;
  /** Only where the choices were shuffled: their places in the protocol, from 1, as this person saw them. */
  readonly choiceOrder?: readonly number[];
  readonly at: number;
}

/** A class as analysis sees it: no names, and nobody who declined consent. */
export interface ClassRecord {
  readonly id: string;
  readonly protocol: Protocol;
  /** SHA-256 of the protocol as it was frozen at the start. */
  readonly protocolHash: string | null;
  readonly startedAt: number | null;
  readonly endedAt: number | null;
  /** Pseudonyms. A host may also be a participant. */
  readonly hosts: readonly string[];
  readonly participants: readonly ParticipantRecord[];
  readonly answers: readonly AnswerRecord[];
}
