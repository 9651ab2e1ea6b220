import type { Model, ModelFailure, ModelRequest } from '../../../src/agents/model.js';

/** An object is sent as JSON, and a string as it is. */
export type ScriptedReply = { fails: ModelFailure } | object | string;

/** A model with no server, for tests of what is done with replies. The last reply repeats. */
export function scriptedModel(replies: ScriptedReply[], latencyMs = 100): Model & { requests: ModelRequest[] } {
  const requests: ModelRequest[] = [];
  return {
    name: 'scripted',
    requests,
    async complete(request) {
      const reply = replies[requests.length] ?? replies.at(-1) ?? '';
      requests.push(request);
      const cost = { latencyMs: Math.min(latencyMs, request.deadlineMs), inputTokens: 10, outputTokens: 5 };
      if (latencyMs > request.deadlineMs) return { ...cost, text: null, failure: 'late' };
      if (typeof reply === 'object' && 'fails' in reply) return { ...cost, text: null, failure: reply.fails };
      return { ...cost, text: typeof reply === 'string' ? reply : JSON.stringify(reply), failure: null };
    },
  };
}
