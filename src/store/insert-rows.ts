import { join, raw, sqltag as sql } from '@prisma/client/runtime/client';
import type { Tables } from './database.js';
import type { Prisma } from './generated/sqlite/client.js';
import { escapeText } from './text-escapes.js';

const ROWS_A_STATEMENT = 100;

type Row<Model extends Prisma.ModelName> = Prisma.TypeMap['model'][Model]['payload']['scalars'];

/** In place of `createMany`, which Prisma compiles afresh on every call, at over ten times the cost a row. */
export async function insertRows<Model extends Prisma.ModelName>(
  tables: Tables,
  model: Model,
  rows: readonly Row<Model>[],
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}) as (keyof Row<Model> & string)[];
  const into = raw(`"${model}" (${columns.map((column) => `"${column}"`).join(', ')})`);
  const cell = (value: unknown): unknown => (typeof value === 'string' ? escapeText(value) : value);
  for (let start = 0; start < rows.length; start += ROWS_A_STATEMENT) {
    const values = rows
      .slice(start, start + ROWS_A_STATEMENT)
      .map((row) => sql`(${join(columns.map((column) => cell(row[column])))})`);
    await tables.$executeRaw(sql`INSERT INTO ${into} VALUES ${join(values)}`);
  }
}
