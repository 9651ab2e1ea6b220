import { setImmediate as nextTurn } from 'node:timers/promises';
import PQueue from 'p-queue';

const turns = new PQueue({ concurrency: 1 });

/**
 * Resolves on a turn of the event loop that no other caller shares. When a rate limit frees a hundred sends at once,
 * this lets clicks be acknowledged between them.
 */
export function ownTurn(): Promise<void> {
  return turns.add(() => nextTurn());
}
