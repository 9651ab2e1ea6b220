import type { z } from 'zod';
import type { Model, ModelCall, ModelReply, ModelRequest } from '../model.js';
import { jsonSchemaOf, type Reading, readReply } from './reply.js';

export interface Ask<Reply, Result> {
  readonly purpose: ModelCall['purpose'];
  readonly system: string;
  readonly prompt: string;
  readonly schema: z.ZodType<Reply>;
  readonly retries: number;
  /** May accept a reply and still flag it for the log. */
  readonly judge: (reply: Reply) => Reading<Result> | { readonly value: Result; readonly outcome: 'invented_figure' };
}

/** The calls behind one decision, under one deadline. Time is counted from the model's own latencies. */
export class Conversation {
  readonly calls: ModelCall[] = [];
  #remainingMs: number;

  constructor(
    private readonly model: Model,
    deadlineMs: number,
  ) {
    this.#remainingMs = deadlineMs;
  }

  /** Null when no usable reply came. A quota, a block or lateness is not retried, since it would only recur. */
  async ask<Reply, Result>({ purpose, system, schema, judge, ...ask }: Ask<Reply, Result>): Promise<Result | null> {
    let prompt = ask.prompt;
    for (let attempt = 0; attempt <= ask.retries; attempt += 1) {
      const { text, failure, ...cost } = await this.#complete({ system, prompt, schema: jsonSchemaOf(schema) });
      const call = { purpose, model: this.model.name, prompt: `${system}\n\n${prompt}`, reply: text, ...cost };
      if (failure !== null) {
        this.calls.push({ ...call, outcome: failure });
        if (failure === 'unavailable') continue;
        return null;
      }
      const read = readReply(text ?? '', schema);
      const judged = 'value' in read ? judge(read.value) : read;
      this.calls.push({ ...call, outcome: 'outcome' in judged ? judged.outcome : 'ok' });
      if ('value' in judged) return judged.value;
      prompt = `${ask.prompt}\n\nYour last reply was refused because ${judged.why}. Try again.`;
    }
    return null;
  }

  async #complete(request: Omit<ModelRequest, 'deadlineMs'>): Promise<ModelReply> {
    const nothing = { text: null, latencyMs: 0, inputTokens: null, outputTokens: null };
    if (this.#remainingMs <= 0) return { ...nothing, failure: 'late' };
    const reply = await this.model
      .complete({ ...request, deadlineMs: this.#remainingMs })
      .catch((): ModelReply => ({ ...nothing, failure: 'unavailable' }));
    this.#remainingMs -= reply.latencyMs;
    return reply;
  }
}
