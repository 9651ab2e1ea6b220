import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { holdBotLock } from '../../src/store/bot-lock.js';
import { openStore } from '../../src/store/open-store.js';
import { change } from './samples.js';

const [role, url = ''] = process.argv.slice(2);
const say = (line: string) => writeSync(1, `${line}\n`);

/** Appends pairs of numbered events to several streams for ever, and prints each version once it is acknowledged. */
async function write() {
  const store = await openStore(url);
  const writers = Array.from({ length: 8 }, async (_, index) => {
    const id = `game-${index}`;
    for (let version = (await store.streams.load(id))?.head.version ?? 0; ; version += 2) {
      const events = [1, 2].map((step) => ({ type: 'moved', number: version + step }));
      if ((await store.streams.append(change(id, version, { events }))) === 'stored') say(`${id} ${version + 2}`);
      // The last commit of a killed writer can land on a server after we have loaded.
      else version = ((await store.streams.load(id))?.head.version ?? 0) - 2;
    }
  });
  await Promise.all(writers);
}

if (role === 'write') await write();
if (role === 'lock') {
  await holdBotLock(url);
  // Nothing here refers to the lock, and it must hold all the same.
  globalThis.gc?.();
  setImmediate(() => say('holding'));
  process.stdin.resume();
}
if (role === 'open') {
  await import(
    url.startsWith('file:')
      ? '../../src/store/sqlite/sqlite-database.js'
      : '../../src/store/postgresql/postgres-database.js'
  );
  say('ready');
  await once(process.stdin, 'data');
  const store = await openStore(url);
  say(await store.streams.append(change('a')));
  await store.close();
}
