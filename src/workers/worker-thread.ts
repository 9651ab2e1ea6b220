/** What a worker thread runs. */
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { runTask } from './tasks.js';

/** V8 lets 64 MB of dead typed arrays gather in each thread, and the process never gets that memory back. */
const MOST_GROWTH_BYTES = 8e6;

setFlagsFromString('--expose-gc');
const collect: () => void = runInNewContext('globalThis.gc ?? (() => {})');
let least = 0;

export default async function work(task: Parameters<typeof runTask>[0]): ReturnType<typeof runTask> {
  const bytes = getHeapStatistics().external_memory;
  least = Math.min(least, bytes);
  if (bytes > least + MOST_GROWTH_BYTES) {
    collect();
    least = bytes;
  }
  const result = await runTask(task);
  // A host asks for the export soon after the debrief, and the two would otherwise stand in memory together.
  if (task.name === 'debrief' || task.name === 'archive') setTimeout(collect).unref();
  return result;
}
