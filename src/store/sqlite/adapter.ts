import {
  type ColumnType,
  ColumnTypeEnum,
  type SqlDriverAdapter,
  type SqlDriverAdapterFactory,
  type SqlQuery,
  type SqlQueryable,
  type Transaction,
} from '@prisma/driver-adapter-utils';
import { type Connection, whileLocked } from './connection.js';
import { shareEventLoop } from './time-slice.js';

const ADAPTER = { provider: 'sqlite', adapterName: 'chiptable-libsql' } as const;

/** What Prisma declares for String and enums, Int, Float and Boolean. A new type in the schema needs a line here. */
const COLUMN_TYPES: Readonly<Record<string, ColumnType>> = {
  TEXT: ColumnTypeEnum.Text,
  INTEGER: ColumnTypeEnum.Int32,
  REAL: ColumnTypeEnum.Double,
  BOOLEAN: ColumnTypeEnum.Boolean,
};

/** A computed column, such as a count, has no declared type. */
function columnType(declared: string | null, sample: unknown): ColumnType {
  if (!declared) return typeof sample === 'string' ? ColumnTypeEnum.Text : ColumnTypeEnum.UnknownNumber;
  const type = COLUMN_TYPES[declared.toUpperCase()];
  if (type === undefined) throw new TypeError(`The SQLite adapter cannot read a ${declared} column.`);
  return type;
}

/** libsql cannot bind a boolean, and Prisma sends a 64-bit integer as text. */
function bindings({ args, argTypes }: SqlQuery): unknown[] {
  return args.map((arg, index) => {
    if (typeof arg === 'boolean') return Number(arg);
    return typeof arg === 'string' && argTypes[index]?.scalarType === 'bigint' ? BigInt(arg) : arg;
  });
}

function queryable(connection: Connection): SqlQueryable {
  return {
    ...ADAPTER,
    async queryRaw(query) {
      await shareEventLoop();
      const { columns, rows } = connection.query(query.sql, bindings(query));
      const columnTypes = columns.map(({ type }, index) => columnType(type, rows[0]?.[index]));
      return { columnNames: columns.map(({ name }) => name), columnTypes, rows };
    },
    async executeRaw(query) {
      await shareEventLoop();
      return connection.execute(query.sql, bindings(query));
    },
  };
}

export interface AdapterOptions {
  /** Answers every query made outside a transaction. */
  readonly outside: Connection;
  /** Holds the transaction. The caller opens one at a time, and names an isolation level. */
  readonly inside: Connection;
  readonly mode: 'IMMEDIATE' | 'DEFERRED';
  readonly patienceMs: number;
}

/**
 * Prisma's stock SQLite adapters each lose an acknowledged write: libsql's after meeting a lock, and better-sqlite3's
 * when a query strays into another caller's transaction. Here a transaction has a connection to itself.
 */
export function sqliteAdapter({ outside, inside, mode, patienceMs }: AdapterOptions): SqlDriverAdapterFactory {
  const transaction: Transaction = {
    ...queryable(inside),
    options: { usePhantomQuery: true },
    async commit() {
      try {
        await inside.script('COMMIT');
      } catch (error) {
        inside.close();
        throw error;
      }
    },
    rollback: async () => inside.rollback(),
  };
  const splitRead: Transaction = {
    ...queryable(outside),
    options: { usePhantomQuery: true },
    commit: async () => {},
    rollback: async () => {},
  };
  const adapter: SqlDriverAdapter = {
    ...queryable(outside),
    executeScript: (sql) => outside.script(sql),
    async startTransaction(isolationLevel) {
      // Prisma splits a read with about 1,000 ids into several, in a transaction of its own. That must not take the writer.
      if (isolationLevel === undefined) return splitRead;
      await whileLocked(patienceMs, async () => inside.begin(mode));
      return transaction;
    },
    async dispose() {
      outside.close();
      inside.close();
    },
  };
  return { ...ADAPTER, connect: async () => adapter };
}
