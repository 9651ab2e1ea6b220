/** Discord's own heartbeat comes every 41 s, so a socket that died silently would outlast a player's clock. */
const ASK_EVERY_MS = 5000;
const SILENT_AFTER_MS = 2 * ASK_EVERY_MS;

/** Detects a dead socket by sending each shard extra heartbeats, well within Discord's 120 gateway events a minute. */
export class Heartbeat {
  private readonly acknowledgedAt = new Map<number, number>();
  private readonly timer: NodeJS.Timeout;
  /** Discord may ignore extra heartbeats, so silence counts only after it has answered two in a row. */
  private isAnswered = false;

  constructor(shards: () => Iterable<number>, beat: (shard: number) => Promise<void>) {
    this.timer = setInterval(() => {
      // A socket that cannot be written to is already being replaced.
      for (const shard of shards()) beat(shard).catch(() => {});
    }, ASK_EVERY_MS).unref();
  }

  get isAlive(): boolean {
    return !this.isAnswered || [...this.acknowledgedAt.keys()].every((shard) => this.isFresh(shard));
  }

  acknowledged(shard: number): void {
    this.isAnswered ||= this.isFresh(shard);
    this.acknowledgedAt.set(shard, performance.now());
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private isFresh(shard: number): boolean {
    return performance.now() < (this.acknowledgedAt.get(shard) ?? Number.NEGATIVE_INFINITY) + SILENT_AFTER_MS;
  }
}
