import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { makeFolder } from '../../src/base/make-folder.js';
import { openStore } from '../../src/store/open-store.js';
import { launch } from '../ops/service.js';
import { scratchFolder } from './databases.js';

// In a child process, since the fault was a loop that no test timeout can interrupt.
it.runIf(existsSync('/proc'))('tells doctor that a database’s folder cannot be made under /proc', async () => {
  const doctor = launch(['doctor'], { DATABASE_URL: 'file:/proc/x/chiptable.db' });
  expect(await doctor.ended).toBe(1);
  expect(doctor.stdout).toContainEqual(expect.stringMatching(/^FAIL +Database: Cannot use the database \/proc\/x/));
});

it('makes missing folders at any depth, accepts one that is there, and refuses a file', () => {
  const folder = join(scratchFolder(), 'a', 'b', 'c');
  makeFolder(folder);
  makeFolder(folder);
  writeFileSync(join(folder, 'file'), '');
  expect(() => makeFolder(join(folder, 'file'))).toThrow('EEXIST');
  expect(() => makeFolder(join(folder, 'file', 'd'))).toThrow('ENOTDIR');
});

it.each([
  ['unsupported startup parameter: lock_timeout', 'lock_timeout'],
  ['unsupported startup parameter in options: synchronous_commit', 'synchronous_commit'],
])('names the pooler when PgBouncer answers "%s"', async (words, setting) => {
  // An ErrorResponse in PostgreSQL's wire protocol: the letter E, a length, then the fields.
  const fields = Buffer.from(`SFATAL\0C08P01\0M${words}\0\0`);
  const refusal = Buffer.concat([Buffer.from('E'), Buffer.of(0, 0, 0, fields.length + 4), fields]);
  const pooler = createServer((socket) => socket.on('error', () => {}).once('data', () => socket.end(refusal)));
  await once(pooler.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void pooler.close());
  const { port } = pooler.address() as AddressInfo;
  await expect(openStore(`postgresql://chiptable@127.0.0.1:${port}/chiptable`)).rejects.toMatchObject({
    trouble: 'pooler',
    message: expect.stringContaining(`PgBouncer, refused the setting ${setting}. Connect to PostgreSQL directly`),
  });
});
