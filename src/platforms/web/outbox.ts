import type { Card } from '../../chat/card.js';
import type { MessageRef } from '../../chat/platform.js';
import { ChatError, type Outgoing, type Priority, type Sent } from '../../chat/port.js';

const PRIORITIES: readonly Priority[] = ['prompt', 'result', 'tidy'];
/** In each turn of the event loop, so that clicks are heard while a whole class is being dealt its cards. */
const AT_A_TIME = 8;

interface Waiting {
  run(): void;
  fail(error: unknown): void;
}

/** No service limits our rate. This only keeps a burst from holding the thread, and lets prompts go first. */
export class Outbox {
  private readonly queues: Readonly<Record<Priority, Waiting[]>> = { prompt: [], result: [], tidy: [] };
  private draining = false;
  private stopped = false;

  push(outgoing: Outgoing, deliver: (card: Card) => MessageRef): Promise<Sent> {
    return new Promise((resolve, fail) => {
      const run = (): void => {
        const card = outgoing.render();
        resolve(card === null ? { kind: 'dropped' } : { kind: 'sent', ref: deliver(card) });
      };
      this.queues[outgoing.priority].push({ run, fail });
      if (this.stopped) this.stop();
      else this.schedule();
    });
  }

  stop(): void {
    this.stopped = true;
    for (const { fail } of PRIORITIES.flatMap((priority) => this.queues[priority].splice(0)))
      fail(new ChatError('retry', 'The web server has stopped.'));
  }

  private schedule(): void {
    if (this.draining) return;
    this.draining = true;
    setImmediate(() => this.drain());
  }

  private drain(): void {
    this.draining = false;
    for (let sent = 0; sent < AT_A_TIME; sent += 1) {
      const next = this.queues.prompt.shift() ?? this.queues.result.shift() ?? this.queues.tidy.shift();
      if (next === undefined) return;
      try {
        next.run();
      } catch (error) {
        next.fail(new ChatError('unknown', String(error)));
      }
    }
    this.schedule();
  }
}
