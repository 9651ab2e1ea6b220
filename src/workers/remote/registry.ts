import { once } from 'node:events';
import { z } from 'zod';
import type { Log } from '../../base/log.js';
import { retry } from '../../base/retry.js';
import { VERSION } from '../../ops/version.js';
import { connectClient } from '../../store/postgresql/connection.js';
import { RECONNECT_WAITS } from './queue.js';

export const HEARTBEAT_CHANNEL = 'chiptable_workers';
export const HEARTBEAT_MS = 500;
/** A worker that is silent for this long is dead, frozen or cut off. */
export const SILENCE_MS = 2000;

/** A worker that is stopping says that it has no threads. */
const heartbeatSchema = z.object({ id: z.string().max(100), version: z.string().max(100), threads: z.int().min(0) });
export type Heartbeat = z.infer<typeof heartbeatSchema>;

function readHeartbeat(text: string): Heartbeat | null {
  try {
    return heartbeatSchema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

/** The workers that are alive now, known by their heartbeats. */
export class WorkerRegistry {
  private readonly heard = new Map<string, Heartbeat & { readonly silence: NodeJS.Timeout }>();
  private readonly closing = new AbortController();
  private readonly listening: Promise<void>;

  constructor(
    url: string,
    private readonly log: Log,
    private readonly onLoss: () => void,
    private readonly silenceMs = SILENCE_MS,
  ) {
    this.listening = this.listen(url);
  }

  /** Workers on the bot's own version. No others can take its jobs. */
  get compatible(): Heartbeat[] {
    return [...this.heard.values()].filter(({ version }) => version === VERSION);
  }

  get incompatible(): Heartbeat[] {
    return [...this.heard.values()].filter(({ version }) => version !== VERSION);
  }

  get threads(): number {
    return this.compatible.reduce((sum, { threads }) => sum + threads, 0);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.listening;
    for (const { silence } of this.heard.values()) clearTimeout(silence);
    this.heard.clear();
  }

  private hear(beat: Heartbeat | null): void {
    if (beat === null) return;
    const { id, version, threads } = beat;
    const known = this.heard.get(id);
    if (known === undefined && threads > 0) {
      this.heard.set(id, { ...beat, silence: setTimeout(() => this.lose(id), this.silenceMs) });
      if (version === VERSION) this.log.info({ worker: id, threads }, 'A worker has joined');
      else this.log.warn({ worker: id, version }, `A worker is not on version ${VERSION}, so it gets no work`);
    } else if (threads > 0) known?.silence.refresh();
    else if (known !== undefined) this.lose(id);
  }

  private lose(id: string): void {
    clearTimeout(this.heard.get(id)?.silence);
    this.heard.delete(id);
    this.log.info({ worker: id }, 'A worker has gone');
    this.onLoss();
  }

  /** Until it closes. While the connection is down no worker is heard, and the bot does all the work itself. */
  private async listen(url: string): Promise<void> {
    const { signal } = this.closing;
    const listenUntilDropped = async (): Promise<never> => {
      const client = await connectClient(url, 0);
      try {
        client.on('notification', ({ payload }) => this.hear(readHeartbeat(payload ?? '')));
        await Promise.all([once(client, 'end', { signal }), client.query(`LISTEN ${HEARTBEAT_CHANNEL}`)]);
        throw new Error('The connection dropped.');
      } finally {
        await client.end();
      }
    };
    await retry(listenUntilDropped, { waits: RECONNECT_WAITS, signal }).catch(() => undefined);
  }
}
