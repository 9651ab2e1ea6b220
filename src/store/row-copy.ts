import { createHash } from 'node:crypto';
import type { Database, Tables } from './database.js';
import type { Prisma } from './generated/sqlite/client.js';
import { insertRows } from './insert-rows.js';
import { StoreError } from './store-error.js';

/** A game is about a hundred events, so a batch is a few thousand rows. */
const STREAMS_A_BATCH = 50;
const PEOPLE_A_BATCH = 1000;

type TableName = Uncapitalize<Prisma.ModelName>;
export type RowCounts = Readonly<Record<TableName, number>>;

/** The part of a Prisma model that a copy needs. It passes rows along without looking inside. */
interface Table {
  count(): Promise<number>;
  findMany(query: object): Promise<{ readonly id?: string }[]>;
}

/** Typed so that a new model in the schema does not compile until it is copied too. */
const MODELS: Readonly<Record<TableName, Prisma.ModelName>> = {
  person: 'Person',
  stream: 'Stream',
  event: 'Event',
  member: 'Member',
  receipt: 'Receipt',
  note: 'Note',
  modelCall: 'ModelCall',
  pass: 'Pass',
  practiceRecord: 'PracticeRecord',
};
const TABLE_NAMES = Object.keys(MODELS) as TableName[];
/** These can belong to a person or a stream, and so are copied after both. */
const COPIED_LAST: readonly TableName[] = ['pass', 'practiceRecord'];
const TABLES_OF_A_STREAM = TABLE_NAMES.filter((name) => !['person', 'stream', ...COPIED_LAST].includes(name));

function table(tables: Tables, name: TableName): Table {
  return tables[name] as unknown as Table;
}

async function* pages(from: Table, take: number): AsyncGenerator<{ readonly id?: string }[]> {
  let after: string | undefined;
  for (;;) {
    const rows = await from.findMany({ where: { id: { gt: after } }, orderBy: { id: 'asc' }, take });
    if (rows.length === 0) return;
    yield rows;
    after = rows.at(-1)?.id;
  }
}

/** Every row, each stream before the rows that belong to it. */
async function* batches(tables: Tables): AsyncGenerator<[TableName, readonly object[]]> {
  for await (const people of pages(table(tables, 'person'), PEOPLE_A_BATCH)) yield ['person', people];
  for await (const streams of pages(table(tables, 'stream'), STREAMS_A_BATCH)) {
    yield ['stream', streams];
    const where = { streamId: { in: streams.map(({ id }) => id) } };
    for (const name of TABLES_OF_A_STREAM) yield [name, await table(tables, name).findMany({ where })];
  }
  for (const name of COPIED_LAST)
    for await (const rows of pages(table(tables, name), PEOPLE_A_BATCH)) yield [name, rows];
}

/** A sum, because the two databases sort text differently. */
function checksum(name: TableName, rows: readonly object[]): bigint {
  return rows.reduce<bigint>(
    (sum, row) => sum + createHash('sha256').update(name).update(JSON.stringify(row)).digest().readBigUInt64BE(),
    0n,
  );
}

async function countRows(tables: Tables): Promise<RowCounts> {
  const counts: [TableName, number][] = [];
  for (const name of TABLE_NAMES) counts.push([name, await table(tables, name).count()]);
  return Object.fromEntries(counts) as RowCounts;
}

/** Copies one moment of `source` in one transaction, which commits only if the rows read back the same. */
export function copyRows(source: Database, target: Database): Promise<RowCounts> {
  return target.transact(async (to) => {
    if (Object.values(await countRows(to)).some((count) => count > 0)) {
      throw new StoreError(
        'not_empty',
        `The database ${target.label} already holds data, so nothing was copied. Copy to an empty one.`,
      );
    }
    let difference = 0n;
    // A failure of the target is carried past the source, which would report it under its own name.
    const outcome = await source.snapshot<{ counts: RowCounts } | { error: unknown }>(async (from) => {
      for await (const [name, data] of batches(from)) {
        difference += checksum(name, data);
        try {
          await insertRows(to, MODELS[name], data as never);
        } catch (error) {
          return { error };
        }
      }
      return { counts: await countRows(from) };
    });
    if ('error' in outcome) throw outcome.error;

    for await (const [name, rows] of batches(to)) difference -= checksum(name, rows);
    const copied = await countRows(to);
    if (difference !== 0n || TABLE_NAMES.some((name) => copied[name] !== outcome.counts[name])) {
      throw new StoreError('damaged', `The copy in ${target.label} did not match ${source.label}, so it was undone.`);
    }
    return copied;
  });
}
