/**
 * The platforms' three-second window. A fake often shares its thread with the bot and with a whole crowd, so the
 * window leaves out time in which that thread was stalled. A slow machine is then not taken for a late bot.
 */
export const WINDOW_MS = 3000;
const TICK_MS = 25;

let running = 0;
let tickedAt = performance.now();
const open = new Set<{ readonly endsAt: number; readonly onEnd: () => void }>();

setInterval(() => {
  const now = performance.now();
  running += Math.min(now - tickedAt, 2 * TICK_MS);
  tickedAt = now;
  for (const window of open) if (running > window.endsAt && open.delete(window)) window.onEnd();
}, TICK_MS).unref();

export function runningMs() {
  return running;
}

/** Returns the way to cancel. */
export function afterWindow(onEnd: () => void) {
  const window = { endsAt: running + WINDOW_MS + TICK_MS, onEnd };
  open.add(window);
  return () => void open.delete(window);
}
