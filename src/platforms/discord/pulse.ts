/** Discord's own heartbeat comes every 41 s, so a socket that died silently would outlast a player's clock. */
const ASK_EVERY_MS = 5000;
const ANSWER_WITHIN_MS = 5000;

/** Asks each shard for a sign of life, well within Discord's 120 gateway events a minute. */
export class Pulse {
  /** By shard: when the oldest unanswered heartbeat went. A shard is here once it has answered one. */
  private readonly unanswered = new Map<number, number | null>();
  private readonly timer: NodeJS.Timeout;

  constructor(shards: () => Iterable<number>, beat: (shard: number) => Promise<void>) {
    this.timer = setInterval(() => {
      for (const shard of shards()) {
        if (this.unanswered.get(shard) === null) this.unanswered.set(shard, performance.now());
        // A socket that cannot be written to is already being replaced.
        beat(shard).catch(() => {});
      }
    }, ASK_EVERY_MS).unref();
  }

  get isBeating(): boolean {
    return [...this.unanswered.values()].every((at) => at === null || performance.now() < at + ANSWER_WITHIN_MS);
  }

  heard(shard: number): void {
    this.unanswered.set(shard, null);
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
