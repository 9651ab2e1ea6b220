import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Log } from '../base/log.js';
import type { ChatPort } from '../chat/port.js';
import type { Store } from '../store/store.js';
import type { Urgency, Workers } from '../workers/pool.js';
import type { Status } from './health.js';
import { VERSION } from './version.js';

const STATUSES: readonly Status[] = ['starting', 'standby', 'ready', 'offline', 'blocked', 'stopping'];
const URGENCIES: readonly Urgency[] = ['now', 'later', 'report'];

type Reading = readonly [labels: Record<string, string>, value: number];

export interface RemoteWorkers {
  readonly registry: { readonly compatible: readonly unknown[]; readonly threads: number };
  readonly finishedBy: Readonly<Record<'worker' | 'bot', number>>;
}

/** Totals for the whole process. No label names a person, a table or a server. */
export class Metrics {
  readonly registry = new Registry();
  private readonly registers = [this.registry];

  constructor(status: () => Status) {
    // These include memory, processor time and the event loop's delay.
    collectDefaultMetrics({ register: this.registry });
    this.gauge('info', 'The running version.', ['version'], () => [[{ version: VERSION }, 1]]);
    this.gauge('status', '1 for the status that the process is in.', ['status'], () =>
      STATUSES.map((each) => [{ status: each }, Number(each === status())]),
    );
  }

  countProblems(log: Log): Log {
    const help = 'Warnings and errors, whether or not LOG_LEVEL shows them.';
    const { registers } = this;
    const problems = new Counter({ name: 'chiptable_problems_total', help, labelNames: ['level'], registers });
    const counted = (level: 'warn' | 'error'): Log['warn'] => {
      problems.inc({ level }, 0);
      return (fields, message) => {
        problems.inc({ level });
        log[level](fields, message);
      };
    };
    return { ...log, warn: counted('warn'), error: counted('error') };
  }

  timeTasks(workers: Workers): Workers {
    const help = 'From asking for a search or report to having it.';
    const seconds = this.histogram('task_seconds', help, ['task', 'urgency'], [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 15, 60]);
    this.gauge('search_backlog', 'Tasks that wait for each thread.', ['urgency'], () =>
      URGENCIES.map((urgency) => [{ urgency }, workers.backlog(urgency)]),
    );
    return {
      run(task, input, urgency) {
        const stop = seconds.startTimer({ task, urgency });
        return workers.run(task, input, urgency).finally(() => stop());
      },
      backlog: (urgency) => workers.backlog(urgency),
      close: () => workers.close(),
    };
  }

  timeCommits(store: Store): Store {
    const help = 'The time to store one change to a game or class.';
    const seconds = this.histogram('commit_seconds', help, ['outcome'], [0.005, 0.02, 0.05, 0.1, 0.25, 1, 5]);
    const append: Store['streams']['append'] = async (change) => {
      const stop = seconds.startTimer();
      let outcome: Awaited<ReturnType<typeof append>> | 'failed' = 'failed';
      try {
        outcome = await store.streams.append(change);
        return outcome;
      } finally {
        stop({ outcome });
      }
    };
    return { ...store, streams: { ...store.streams, append } };
  }

  watchBot(ports: readonly ChatPort[], activeStreams: () => number): void {
    this.gauge('platform_online', '1 while people’s clicks can reach the bot.', ['platform'], () =>
      ports.map((port) => [{ platform: port.platform }, Number(port.isOnline())]),
    );
    this.gauge('active_streams', 'Games and classes with work under way or a clock running.', [], () => [
      [{}, activeStreams()],
    ]);
  }

  watchRemoteWorkers({ registry, finishedBy }: RemoteWorkers): void {
    this.gauge('workers', 'Worker processes that are alive.', [], () => [[{}, registry.compatible.length]]);
    this.gauge('worker_threads', 'The threads that they offer.', [], () => [[{}, registry.threads]]);
    new Counter({
      name: 'chiptable_shared_tasks_total',
      help: 'Tasks that were handed to workers, by who finished them.',
      labelNames: ['finished_by'],
      registers: this.registers,
      collect(): void {
        this.reset();
        for (const [who, count] of Object.entries(finishedBy)) this.inc({ finished_by: who }, count);
      },
    });
  }

  private histogram(name: string, help: string, labelNames: string[], buckets: number[]): Histogram {
    return new Histogram({ name: `chiptable_${name}`, help, labelNames, buckets, registers: this.registers });
  }

  private gauge(name: string, help: string, labelNames: string[], read: () => Reading[]): void {
    new Gauge({
      name: `chiptable_${name}`,
      help,
      labelNames,
      registers: this.registers,
      collect(): void {
        for (const [labels, value] of read()) this.set(labels, value);
      },
    });
  }
}
