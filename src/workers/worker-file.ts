import { existsSync } from 'node:fs';

/** Threads need compiled code, also when the tests run this file from source. */
export function workerFile(): string {
  const beside = new URL('./worker-thread.js', import.meta.url);
  return (existsSync(beside) ? beside : new URL('../../dist/src/workers/worker-thread.js', import.meta.url)).href;
}
