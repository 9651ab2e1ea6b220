import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { hasStamp, publish, withStage } from './staging.js';

export const PROVIDERS = ['sqlite', 'postgresql'] as const;
export type Provider = (typeof PROVIDERS)[number];

export const GENERATED = join('src', 'store', 'generated');
const STAMP = join(GENERATED, '.schema');

const require = createRequire(import.meta.url);

export function schemaFor(provider: Provider): string {
  return readFileSync('prisma/schema.prisma', 'utf8').replace('provider = "sqlite"', `provider = "${provider}"`);
}

/** Generates a client for each database, with no download, if the schema or Prisma has changed. */
export function generateClients(): void {
  const { version } = require('prisma/package.json') as { version: string };
  const stamp = createHash('sha256').update(version).update(schemaFor('sqlite')).digest('hex');
  if (hasStamp(STAMP, stamp)) return;

  for (const provider of PROVIDERS) {
    withStage((stage) => {
      const [schema, engine] = [join(stage, 'schema.prisma'), join(stage, 'no-engine')];
      writeFileSync(schema, schemaFor(provider));
      // Prisma fetches its native engine unless this names a file. Generating uses only WebAssembly.
      writeFileSync(engine, '#!/bin/sh\nexit 1\n', { mode: 0o755 });
      const env = { ...process.env, CHECKPOINT_DISABLE: '1', PRISMA_SCHEMA_ENGINE_BINARY: engine };
      const generate = [require.resolve('prisma/build/index.js'), 'generate', '--no-hints', '--schema', schema];
      execFileSync(process.execPath, generate, { env, stdio: ['ignore', 'ignore', 'pipe'] });
      publish(join(stage, 'client'), join(GENERATED, provider));
    });
  }
  writeFileSync(STAMP, stamp);
}
