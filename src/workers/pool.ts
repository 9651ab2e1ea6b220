import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import { Piscina } from 'piscina';
import { SECOND } from '../base/time.js';
import { readRosterApart } from './roster-thread.js';
import { runTask, type TaskInput, type TaskName, type TaskOutput } from './tasks.js';
import { workerFile } from './worker-file.js';

/** `now`: a player is waiting. `later`: work for reviews. `report`: a person has asked for a file or a picture. */
export type Urgency = 'now' | 'later' | 'report';

/** Where thinking is done. Inputs and outputs are plain data. */
export interface Workers {
  run<N extends TaskName>(name: N, input: TaskInput<N>, urgency: Urgency): Promise<TaskOutput<N>>;
  /** How many tasks of this urgency are waiting, for each thread that takes them. */
  backlog(urgency: Urgency): number;
  close(): Promise<void>;
}

/** Does everything on this thread, in a fixed order, so that a seeded rehearsal repeats. */
export function inlineWorkers(): Workers {
  return { run: (name, input) => runTask({ name, input }), backlog: () => 0, close: async () => undefined };
}

/** Each urgency has threads of its own, so that a report never holds up a move. Idle ones give their memory back. */
export function threadWorkers(cores: number = availableParallelism()): Workers {
  const pool = (minThreads: number, maxThreads: number, niceIncrement: number): Piscina =>
    new Piscina({
      filename: workerFile(),
      minThreads,
      maxThreads,
      niceIncrement,
      idleTimeout: 20 * SECOND,
      atomics: 'disabled',
      execArgv: [],
    });
  const most = Math.min(8, Math.max(1, cores - 1));
  const pools: Readonly<Record<Urgency, Piscina>> = {
    now: pool(1, most, 2),
    later: pool(0, Math.ceil(most / 2), 15),
    report: pool(0, 1, 10),
  };
  const uploads = new PQueue({ concurrency: 2 });
  const apart: { readonly [N in TaskName]?: (input: TaskInput<N>) => Promise<TaskOutput<N>> } = {
    roster: (file) => uploads.add(() => readRosterApart(file)),
  };
  return {
    run: (name, input, urgency) => apart[name]?.(input) ?? pools[urgency].run({ name, input }),
    backlog: (urgency) => pools[urgency].queueSize / pools[urgency].maxThreads,
    async close() {
      await Promise.all(Object.values(pools).map((each) => each.destroy()));
    },
  };
}
