import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll } from 'vitest';
import { openStore } from '../../src/store/open-store.js';
import type { Store } from '../../src/store/store.js';
import { needs, POSTGRES_URL } from '../needs.js';

export interface TestDatabase {
  readonly name: 'SQLite' | 'PostgreSQL';
  /** The address of a new, empty database. It is removed when the test file ends. */
  freshUrl(): Promise<string>;
  /** A store on `url`, or on a fresh database. It is closed when the test file ends, if not before. */
  open(url?: string): Promise<Store>;
}

const stores: Store[] = [];
const folders: string[] = [];
const postgresNames: string[] = [];

afterAll(async () => {
  await Promise.all(stores.splice(0).map((store) => store.close()));
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
  await Promise.all(
    postgresNames.splice(0).map((name) => postgresRows(`${POSTGRES_URL}`, `DROP DATABASE ${name} WITH (FORCE)`)),
  );
});

/** It is removed when the test file ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'chiptable-'));
  folders.push(folder);
  return folder;
}

export async function postgresRows(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

function testDatabase(name: TestDatabase['name'], freshUrl: () => Promise<string>): TestDatabase {
  return {
    name,
    freshUrl,
    async open(url) {
      const store = await openStore(url ?? (await freshUrl()));
      stores.push(store);
      return store;
    },
  };
}

export const sqlite = testDatabase('SQLite', async () => `file:${join(scratchFolder(), 'chiptable.db')}`);

/** Use it only under `needs('postgres', ...)`. */
export const postgres = testDatabase('PostgreSQL', async () => {
  const name = `chiptable_test_${randomBytes(8).toString('hex')}`;
  await postgresRows(`${POSTGRES_URL}`, `CREATE DATABASE ${name}`);
  postgresNames.push(name);
  const url = new URL(`${POSTGRES_URL}`);
  url.pathname = name;
  return url.href;
});

/** For `describe.each(databases('the sweep'))('on $name', (database) => ...)`. Says so if it leaves PostgreSQL out. */
export function databases(what: string) {
  return needs('postgres', `${what} on PostgreSQL`) ? [sqlite, postgres] : [sqlite];
}
