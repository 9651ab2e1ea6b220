import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { Model, ModelFailure, ModelReply, ModelRequest } from '../agents/model.js';
import type { Log } from '../base/log.js';
import { type Answer, attempt, isMisconfigured, type Provider, within } from './provider.js';
import { Quota } from './quota.js';

export const CALLS_AT_ONCE = 8;
/** For a 429 that names no delay. */
const DEFAULT_PAUSE_MS = 30_000;
/** The provider's day is not ours, so a spent quota is tried again each hour. */
const EXHAUSTED_PAUSE_MS = 3_600_000;
/** Short enough that credit added during a class is soon used. */
const UNPAID_PAUSE_MS = 300_000;

export interface ModelOptions {
  /** Calls sent since midnight UTC, so that a restart does not reset the daily cap. */
  readonly callsToday?: number;
  /** Epoch milliseconds, for the quotas. Deadlines and latencies always run on real time. */
  readonly now?: () => number;
  /** Wait for the minute's quota when the deadline allows. For tournaments, never for a table with people. */
  readonly patient?: boolean;
  readonly log?: Log;
  /** The provider has refused the key or the model's name. */
  readonly onMisconfigured?: () => void;
}

type Outcome = Omit<ModelReply, 'latencyMs'>;

function failed(failure: ModelFailure): Outcome {
  return { text: null, failure, inputTokens: null, outputTokens: null };
}

/** Puts a provider behind the quotas, a limit on calls in flight, and each request's deadline. */
export function pacedModel(
  provider: Provider,
  limits: { readonly perMinute: number; readonly perDay: number },
  { callsToday = 0, now = Date.now, patient = false, log, onMisconfigured }: ModelOptions,
): Model {
  const quota = new Quota(limits, now, callsToday);
  const slots = new PQueue({ concurrency: CALLS_AT_ONCE });

  const versions = new Set<string>();

  function outcomeOf(answer: Answer): Outcome {
    const version = 'usage' in answer ? answer.usage.model : undefined;
    if (version !== undefined && !versions.has(version)) {
      versions.add(version);
      log?.info({ model: provider.name, version }, 'The model answers as this version');
    }
    if (answer.kind === 'text') return { text: answer.text, failure: null, ...answer.usage };
    if (answer.kind === 'blocked') return { text: null, failure: 'blocked', ...answer.usage };
    if (answer.kind === 'failed') {
      // The provider's message stays out of the log: it can quote the key, or a prompt with a player's values.
      log?.warn({ model: provider.name, status: answer.status }, 'A model call failed. "chiptable doctor" says why.');
      if (isMisconfigured(answer)) onMisconfigured?.();
      return failed('unavailable');
    }
    if (answer.kind === 'unpaid') {
      quota.pause({ failure: 'capped', waitMs: UNPAID_PAUSE_MS });
      log?.error({ model: provider.name }, 'The model’s account has no credit left. Add some with the provider.');
      return failed('capped');
    }
    const pause =
      answer.kind === 'exhausted'
        ? ({ failure: 'capped', waitMs: EXHAUSTED_PAUSE_MS } as const)
        : ({ failure: 'throttled', waitMs: answer.retryMs ?? DEFAULT_PAUSE_MS } as const);
    quota.pause(pause);
    log?.warn({ model: provider.name, ...pause }, 'The model is over its quota, so calls to it are paused.');
    return failed(pause.failure);
  }

  async function send(request: ModelRequest, signal: AbortSignal, endsAt: number): Promise<Outcome> {
    for (let refusal = quota.refusal(); refusal !== null; refusal = quota.refusal()) {
      const worthWaiting = patient && refusal.failure === 'throttled' && performance.now() + refusal.waitMs < endsAt;
      if (!worthWaiting) return failed(refusal.failure);
      await sleep(refusal.waitMs);
    }
    // A request that ran out of time in the queue must not be sent, or paid for.
    if (signal.aborted) return failed('late');
    quota.spend();
    const answer = await attempt(provider, request, signal);
    return signal.aborted ? failed('late') : outcomeOf(answer);
  }

  async function queue(request: ModelRequest): Promise<Outcome> {
    if (request.deadlineMs <= 0) return failed('late');
    const refusal = patient ? null : quota.refusal();
    if (refusal !== null) return failed(refusal.failure);
    const endsAt = performance.now() + request.deadlineMs;
    const outcome = await within(request.deadlineMs, (signal) => slots.add(() => send(request, signal, endsAt)));
    return outcome === 'late' ? failed('late') : outcome;
  }

  return {
    name: provider.name,
    async complete(request): Promise<ModelReply> {
      const started = performance.now();
      const outcome = await queue(request);
      return { ...outcome, latencyMs: Math.round(performance.now() - started) };
    },
  };
}
