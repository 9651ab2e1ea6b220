import type { Thought } from './thought.js';

export interface ModelRequest {
  readonly system: string;
  readonly prompt: string;
  /** The JSON Schema that the reply should follow. The caller validates it all the same. */
  readonly schema: Readonly<Record<string, unknown>>;
  /** Covers waiting for a slot as well as the call. */
  readonly deadlineMs: number;
}

export type ModelFailure = 'blocked' | 'throttled' | 'capped' | 'late' | 'unavailable';

export interface ModelReply {
  readonly text: string | null;
  readonly failure: ModelFailure | null;
  /** The exact version that answered, if the provider said. It is logged in place of an alias such as `-latest`. */
  readonly model?: string;
  readonly latencyMs: number;
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
}

/** A language model. `complete` never throws and never outlasts the deadline. */
export interface Model {
  readonly name: string;
  complete(request: ModelRequest): Promise<ModelReply>;
}

/** One call as it is logged. Any outcome but `ok` means that a retry or a fallback followed. */
export interface ModelCall {
  readonly purpose: 'move' | 'draft' | 'select' | 'explain' | 'coach';
  readonly model: string;
  readonly prompt: string;
  readonly reply: string | null;
  readonly outcome: 'ok' | ModelFailure | 'malformed' | 'illegal' | 'invented_figure';
  readonly latencyMs: number;
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
}

/** What a model had to say. Null words mean that the built-in wording stands. */
export interface Wording {
  readonly words: string | null;
  readonly calls: readonly ModelCall[];
}

/** A move that a model chose. On a fallback, `thought.policy` names the policy that really chose. */
export interface ModelThought extends Wording {
  readonly thought: Thought;
}

/** A call with the decision that it served. `turn` counts from 0. */
export interface LoggedCall extends ModelCall {
  readonly turn: number;
  readonly seat: number;
  readonly at: number;
}
