import { readFileSync } from 'node:fs';
import { z } from 'zod';

// This file runs from src/ops in tests and from dist/src/ops once built.
const manifest = new URL(`${import.meta.url.endsWith('.ts') ? '../..' : '../../..'}/package.json`, import.meta.url);

export const VERSION: string = z
  .object({ version: z.string() })
  .parse(JSON.parse(readFileSync(manifest, 'utf8'))).version;
