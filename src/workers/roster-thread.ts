/** Reads a class list in a thread of its own, with limits, so that a bad file ends only its own job. */
import { Piscina } from 'piscina';
import { SECOND } from '../base/time.js';
import type { RosterFile, RosterReading } from '../roster/read-roster.js';
import { workerFile } from './worker-file.js';

export interface Limits {
  readonly ms: number;
  readonly heapMb: number;
}

/** The largest list allowed takes a few seconds and under 150 MB. */
const ROSTER_LIMITS: Limits = { ms: 30 * SECOND, heapMb: 256 };
const ADVICE = 'Copy the name, ID and email columns to a new file, and save that as CSV.';

export async function readRosterApart(file: RosterFile, limits: Limits = ROSTER_LIMITS): Promise<RosterReading> {
  const thread = new Piscina({
    filename: workerFile(),
    minThreads: 0,
    maxThreads: 1,
    niceIncrement: 10,
    atomics: 'disabled',
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: limits.heapMb, maxYoungGenerationSizeMb: 12 },
  });
  const signal = AbortSignal.timeout(limits.ms);
  try {
    return await thread.run({ name: 'roster', input: file }, { signal });
  } catch (error) {
    const isOutOfMemory = error instanceof Error && 'code' in error && error.code === 'ERR_WORKER_OUT_OF_MEMORY';
    if (!signal.aborted && !isOutOfMemory) throw error;
    const message = `That file takes too ${isOutOfMemory ? 'much memory' : 'long'} to read. ${ADVICE}`;
    return { kind: 'fault', message, line: null };
  } finally {
    await thread.destroy();
  }
}
