import type { WebSocket } from 'ws';
import type { Log } from '../../base/log.js';
import { SECOND } from '../../base/time.js';
import type { Reception } from '../../chat/site.js';
import { Allowance } from './allowance.js';
import { LIMITS } from './limits.js';
import { send } from './readers.js';
import { CLOSED } from './wire.js';

/** Each projected class is looked at once a second, and sent on only if it looks different. */
export class Projectors {
  /** For each class, its sockets and what each was last sent. */
  private readonly watching = new Map<string, Map<WebSocket, string>>();
  private readonly pings = new Allowance(LIMITS.seatRate);
  private readonly timer = setInterval(() => {
    for (const classId of this.watching.keys()) void this.refresh(classId);
  }, SECOND).unref();

  constructor(
    private readonly reception: Reception,
    private readonly now: () => number,
    private readonly log: Log,
  ) {}

  add(classId: string, socket: WebSocket): void {
    const sockets = this.watching.get(classId) ?? new Map<WebSocket, string>();
    this.watching.set(classId, sockets.set(socket, ''));
    for (const old of [...sockets.keys()].slice(0, -LIMITS.projectorsPerClass)) old.close(CLOSED.tooManyTabs);
    socket.once('close', () => sockets.delete(socket) && sockets.size === 0 && this.watching.delete(classId));
    // A projector can ask for nothing, so whatever it sends is taken for a ping.
    socket.on('message', () => (this.pings.spend(classId) ? send(socket, { type: 'pong' }) : socket.terminate()));
    void this.refresh(classId);
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private async refresh(classId: string): Promise<void> {
    try {
      const projection = await this.reception.projection(classId);
      const [sockets, drawn] = [this.watching.get(classId), JSON.stringify(projection)];
      for (const [socket, last] of sockets ?? []) {
        if (projection === null) socket.close(CLOSED.signedOut);
        else if (drawn !== last) send(socket, { type: 'projection', now: this.now(), projection });
        sockets?.set(socket, drawn);
      }
    } catch (error) {
      this.log.warn({ error: String(error) }, 'A projector could not be brought up to date');
    }
  }
}
