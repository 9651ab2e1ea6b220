import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { z } from 'zod';
import { StoreError } from './store-error.js';

export interface Migration {
  readonly name: string;
  readonly sql: string;
  readonly checksum: string;
}

/** A connection that runs SQL as it is written, where Prisma's adapters would split it. */
export interface MigrationTarget {
  /** For messages. */
  readonly label: string;
  tables(): Promise<string[]>;
  rows(sql: string): Promise<unknown[]>;
  run(script: string): Promise<void>;
  /** One transaction that no other migrating process can overlap. */
  exclusively(work: () => Promise<void>): Promise<void>;
}

// The table that Prisma's own command line keeps, so that its tools agree with ours.
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS "_prisma_migrations" (
  "id" VARCHAR(36) PRIMARY KEY NOT NULL,
  "checksum" VARCHAR(64) NOT NULL,
  "finished_at" TIMESTAMPTZ,
  "migration_name" VARCHAR(255) NOT NULL,
  "logs" TEXT,
  "rolled_back_at" TIMESTAMPTZ,
  "started_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
  "applied_steps_count" INTEGER NOT NULL DEFAULT 0
)`;

const READ_HISTORY = `SELECT "migration_name" AS "name", "checksum" FROM "_prisma_migrations"
  WHERE "finished_at" IS NOT NULL AND "rolled_back_at" IS NULL ORDER BY "migration_name"`;

const historySchema = z.array(z.object({ name: z.string(), checksum: z.string() }));

/** Oldest first. */
export function readMigrations(provider: 'sqlite' | 'postgresql'): Migration[] {
  // This file runs from src/store in tests and from dist/src/store once built.
  const root = import.meta.url.endsWith('.ts') ? '../..' : '../../..';
  const folder = new URL(`${root}/prisma/migrations/${provider}/`, import.meta.url);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^\d+_\w+$/.test(name)) : [];
  return names.sort().map((name) => {
    // Git on Windows may rewrite line ends, which is no edit.
    const sql = readFileSync(new URL(`${name}/migration.sql`, folder), 'utf8').replaceAll('\r\n', '\n');
    return { name, sql, checksum: createHash('sha256').update(sql).digest('hex') };
  });
}

async function pending(target: MigrationTarget, migrations: readonly Migration[]): Promise<Migration[]> {
  const hasHistory = (await target.tables()).includes('_prisma_migrations');
  const applied = hasHistory ? historySchema.parse(await target.rows(READ_HISTORY)) : [];
  for (const [index, { name, checksum }] of applied.entries()) {
    const ours = migrations.find((migration) => migration.name === name);
    if (ours === undefined && index === 0) {
      throw new StoreError(
        'not_a_database',
        `The database ${target.label} belongs to another program. Give Chiptable one of its own.`,
      );
    }
    if (ours === undefined) {
      const advice = 'Update Chiptable, or restore a backup made by this version.';
      throw new StoreError(
        'wrong_version',
        `The database ${target.label} is from a newer version of Chiptable (migration ${name}). ${advice}`,
      );
    }
    if (ours.checksum !== checksum) {
      const advice = 'Put the file back as it was, and make the change in a new migration.';
      throw new StoreError(
        'wrong_version',
        `Migration ${name} was edited after it was applied to the database ${target.label}. ${advice}`,
      );
    }
  }
  return migrations.filter((migration) => !applied.some(({ name }) => name === migration.name));
}

/** Applies all that is pending, or none of it. A database that is up to date is only read, and never locked. */
export async function migrate(target: MigrationTarget, migrations: readonly Migration[]): Promise<void> {
  if (migrations.length === 0)
    throw new StoreError('missing', 'The folder prisma/migrations is missing. Install Chiptable again.');
  if ((await pending(target, migrations)).length === 0) return;
  await target.exclusively(async () => {
    // Another process may have done the work while we waited.
    for (const { name, sql, checksum } of await pending(target, migrations)) {
      await target.run(CREATE_HISTORY);
      await target.run(sql);
      await target.run(`INSERT INTO "_prisma_migrations" ("id", "checksum", "migration_name", "finished_at", "applied_steps_count")
        VALUES ('${randomUUID()}', '${checksum}', '${name}', CURRENT_TIMESTAMP, 1)`);
    }
  });
}
