// `npm run db:new -- NAME` writes the migrations that bring both databases up to the schema.
// `npm run db:check` fails if there would be any.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { bindMigrationAwareSqlAdapterFactory, type SqlDriverAdapter } from '@prisma/driver-adapter-utils';
import type { DiffTarget, SchemaEngine } from '@prisma/schema-engine-wasm';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import { readMigrations } from '../src/store/migrations.js';
import { PROVIDERS, type Provider, schemaFor } from './prisma-clients.js';

/** The package is Prisma's internal one. It expects a bundler to join its WebAssembly to its JavaScript. */
function loadEngine(): typeof SchemaEngine {
  const file = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm/schema_engine_bg'));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file)), {
    './schema_engine_bg.js': glue,
  });
  const bindings = glue as unknown as { __wbg_set_wasm(wasm: unknown): void; SchemaEngine: typeof SchemaEngine };
  bindings.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
  return bindings.SchemaEngine;
}

/** An empty database in memory, where the engine replays the migrations. */
async function shadowDatabase(provider: Provider): Promise<SqlDriverAdapter> {
  if (provider === 'postgresql') return new PrismaPGlite(new PGlite()).connect();
  const adapter = await new PrismaLibSql({ url: ':memory:' }).connect();
  // The engine sends a whole migration to `executeRaw`, which would run only its first statement.
  adapter.executeRaw = ({ sql }): Promise<number> => adapter.executeScript(sql).then(() => 0);
  return adapter;
}

function lockfile(provider: Provider): string {
  return `provider = "${provider}"\n`;
}

function history(provider: Provider): DiffTarget {
  const migrationDirectories = readMigrations(provider).map(({ name, sql }) => ({
    path: name,
    migrationFile: { path: 'migration.sql', content: { tag: 'ok' as const, value: sql } },
  }));
  if (migrationDirectories.length === 0) return { tag: 'empty' };
  const lock = { path: 'migration_lock.toml', content: lockfile(provider) };
  return { tag: 'migrations', baseDir: '.', shadowDbInitScript: '', lockfile: lock, migrationDirectories };
}

/** The SQL that the migrations lack, or null if they match the schema. */
async function missingSql(Engine: typeof SchemaEngine, provider: Provider): Promise<string | null> {
  const content = schemaFor(provider);
  const shadow = await shadowDatabase(provider);
  const connect = async (): Promise<SqlDriverAdapter> => shadow;
  const factory = { provider: shadow.provider, adapterName: shadow.adapterName, connect, connectToShadowDb: connect };
  const engine = await Engine.new(
    { datamodels: [['schema.prisma', content]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(factory),
  );
  const { exitCode, stdout } = await engine.diff({
    from: history(provider),
    to: { tag: 'schemaDatamodel', files: [{ path: 'schema.prisma', content }] },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? null : (stdout ?? '');
}

function writeMigration(provider: Provider, name: string, sql: string): void {
  const folder = join('prisma', 'migrations', provider);
  mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, name, 'migration.sql'), `${sql.trimEnd()}\n`);
  writeFileSync(join(folder, 'migration_lock.toml'), lockfile(provider));
  console.log(`Wrote ${join(folder, name, 'migration.sql')}.`);
}

const [argument = ''] = process.argv.slice(2);
const checking = argument === '--check';
if (!checking && !/^[a-z][a-z0-9_]*$/.test(argument)) {
  console.error('Name the migration in lower case, as in: npm run db:new -- add_team_column');
  process.exit(1);
}

const Engine = loadEngine();
const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
let drifted = false;
for (const provider of PROVIDERS) {
  const sql = await missingSql(Engine, provider);
  if (sql === null) console.log(`The ${provider} migrations match the schema.`);
  else if (!checking) writeMigration(provider, `${stamp}_${argument}`, sql);
  else {
    console.error(`The ${provider} migrations do not match the schema. Run "npm run db:new -- NAME" to add:\n\n${sql}`);
    drifted = true;
  }
}
// PGlite would keep the process alive.
process.exit(drifted ? 1 : 0);
