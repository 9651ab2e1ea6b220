import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 3;

let sliceEndsAt = 0;

/** SQLite answers at once, so a run of queries would never leave the microtask queue. This lets sockets in between them. */
export async function shareEventLoop(): Promise<void> {
  if (performance.now() < sliceEndsAt) return;
  await nextTurn();
  sliceEndsAt = performance.now() + SLICE_MS;
}
