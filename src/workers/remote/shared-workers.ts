import { randomUUID } from 'node:crypto';
import type { Log } from '../../base/log.js';
import type { Urgency, Workers } from '../pool.js';
import type { TaskInput, TaskName, TaskOutput } from '../tasks.js';
import { answerSchema, isShared, JOBS, pack, type Request, ROUTES, readOutput } from './messages.js';
import { Queue } from './queue.js';
import { SILENCE_MS, WorkerRegistry } from './registry.js';

/** How long a worker may take over a task, or be silent, before the bot starts on the task too. In milliseconds. */
const TIMEOUTS: Readonly<Record<Urgency | 'silence', number>> = {
  now: 1000,
  report: 10_000,
  later: 30_000,
  silence: SILENCE_MS,
};
/** After a worker times out and the bot finishes first, no task of that urgency is sent out for this many timeouts. */
const COOL_OFF = 5;
const ANSWERS_AT_ONCE = 3;

interface Ticket {
  readonly urgency: Urgency;
  /** Null if the worker failed. */
  answer(output: string | null): void;
  runLocally(): void;
}

/** Hands tasks to `chiptable worker` processes, and does itself whatever they cannot do soon enough. */
export class SharedWorkers implements Workers {
  /** Tasks that were handed out, by who finished them. */
  readonly finishedBy = { worker: 0, bot: 0 };
  readonly registry: WorkerRegistry;
  private readonly tickets = new Map<string, Ticket>();
  private readonly coolOffUntil: Record<Urgency, number> = { now: 0, later: 0, report: 0 };

  private constructor(
    url: string,
    private readonly queue: Queue,
    private readonly local: Workers,
    private readonly log: Log,
    private readonly timeouts: typeof TIMEOUTS,
  ) {
    // Nothing says which jobs a lost worker held.
    this.registry = new WorkerRegistry(url, log, () => this.runAllLocally(), timeouts.silence);
    queue.serve({ [JOBS.answer]: (payload) => this.receive(payload) }, ANSWERS_AT_ONCE);
  }

  /** Only for the active bot, as it removes the jobs that the last one left. Closing this closes `local` too. */
  static async open(url: string, local: Workers, log: Log, timeouts = TIMEOUTS): Promise<SharedWorkers> {
    const queue = await Queue.open(url, log);
    await queue.clear(0);
    return new SharedWorkers(url, queue, local, log, timeouts);
  }

  run<N extends TaskName>(name: N, input: TaskInput<N>, urgency: Urgency): Promise<TaskOutput<N>> {
    const here = (): Promise<TaskOutput<N>> => this.local.run(name, input, urgency);
    if (!isShared(name) || this.remoteBacklog(urgency, 1) > this.local.backlog(urgency)) return here();
    return this.runRemotely<N>({ ticket: randomUUID(), name, urgency, input: pack(input) }, here);
  }

  backlog(urgency: Urgency): number {
    return Math.min(this.local.backlog(urgency), this.remoteBacklog(urgency, 0));
  }

  async close(): Promise<void> {
    await this.registry.close();
    this.runAllLocally();
    await this.local.close();
    await this.queue.clear(0);
    await this.queue.close();
  }

  /** Tasks that would wait for each of the workers' threads, with `more` added. */
  private remoteBacklog(urgency: Urgency, more: number): number {
    const { threads } = this.registry;
    if (threads === 0 || performance.now() < this.coolOffUntil[urgency]) return Number.POSITIVE_INFINITY;
    const out = [...this.tickets.values()].filter((ticket) => ticket.urgency === urgency).length;
    return Math.max(0, out + more - threads) / threads;
  }

  /** The same input gives the same output anywhere, so the first to finish wins. */
  private runRemotely<N extends TaskName>(
    request: Request & { readonly name: N },
    here: () => Promise<TaskOutput<N>>,
  ): Promise<TaskOutput<N>> {
    const { ticket, name, urgency } = request;
    const added = this.queue.add(ROUTES[urgency].job, request, ROUTES[urgency].priority);
    return new Promise((resolve, reject) => {
      let startedLocally = false;
      let late = false;
      const withdraw = (): void => {
        if (!this.tickets.delete(ticket)) return;
        this.finishedBy.bot += 1;
        if (late) this.coolOffUntil[urgency] = performance.now() + COOL_OFF * this.timeouts[urgency];
        void added.then((id) => (id === null ? undefined : this.queue.remove(id)));
      };
      const runLocally = (): void => {
        if (startedLocally) return;
        startedLocally = true;
        clearTimeout(timer);
        void here().finally(withdraw).then(resolve, reject);
      };
      const timer = setTimeout(() => {
        late = true;
        runLocally();
      }, this.timeouts[urgency]);
      const answer = (text: string | null): void => {
        const output = text === null ? null : readOutput<N>(name, text);
        if (output === null) {
          this.log.warn(
            { task: name },
            text === null ? 'A worker failed a task' : 'A worker sent an unreadable result',
          );
          runLocally();
          return;
        }
        clearTimeout(timer);
        this.tickets.delete(ticket);
        this.finishedBy.worker += 1;
        resolve(output);
      };
      this.tickets.set(ticket, { urgency, answer, runLocally });
      void added.then((id) => id ?? runLocally());
    });
  }

  /** An answer that comes too late, or was meant for an earlier bot, is dropped. */
  private receive(payload: unknown): void {
    const { data } = answerSchema.safeParse(payload);
    if (data !== undefined) this.tickets.get(data.ticket)?.answer(data.output);
  }

  private runAllLocally(): void {
    for (const ticket of this.tickets.values()) ticket.runLocally();
  }
}
