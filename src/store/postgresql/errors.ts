import { StoreError } from '../store-error.js';

interface Failure {
  readonly code?: string;
  readonly kind?: string;
  readonly message?: string;
  readonly originalCode?: string;
  readonly originalMessage?: string;
  readonly cause?: Failure;
  readonly meta?: { readonly driverAdapterError?: Failure };
}

/** The socket's codes, Prisma's names for them, then the server's classes for a broken link, a shutdown and overload. */
const UNREACHABLE =
  /^(E(CONN|NOTFOUND|AI_|HOST|NET|PIPE|TIMEDOUT|NOENT)|DatabaseNotReachable|ConnectionClosed|SocketTimeout|08|57P0[1235]|25P03|53300)/;
/** node-postgres gives these no code. */
const DROPPED = /Connection terminated|not queryable|timeout exceeded when trying to connect|timeout expired/;

/** Takes an error from node-postgres, bare or as Prisma wraps it. The codes are in appendix A of PostgreSQL's manual. */
export function postgresError(error: unknown, label: string): StoreError {
  if (error instanceof StoreError) return error;
  const outer = error as Failure;
  const wrapped = (outer.meta?.driverAdapterError ?? outer).cause;
  const inner = wrapped?.kind === undefined ? outer : wrapped;
  const code = inner.originalCode ?? inner.kind ?? inner.code ?? '';
  const message = inner.originalMessage ?? inner.message ?? outer.message ?? '';
  const cannot = (reason: string): string => `Cannot use the PostgreSQL database ${label}: ${reason}`;

  // PgBouncer sends this under 08P01, a code that otherwise means a broken link.
  const refused = /unsupported startup parameter(?: in options)?: (\w+)/.exec(message)?.[1];
  if (refused !== undefined) {
    const reason = `a connection pooler, such as PgBouncer, refused the setting ${refused}.`;
    return new StoreError('pooler', cannot(`${reason} Connect to PostgreSQL directly, not through the pooler.`));
  }
  if (UNREACHABLE.test(code) || DROPPED.test(message)) {
    const reason =
      code === '53300'
        ? 'the server has too many connections.'
        : 'the server cannot be reached. Check that it is running, and the host and port.';
    return new StoreError('unreachable', cannot(reason));
  }
  if (code.startsWith('28') || message.startsWith('SASL'))
    return new StoreError('no_permission', cannot('the server refused the user name or password.'));
  switch (code) {
    case '23505':
      return new StoreError('duplicate', cannot('that row is already there.'));
    case '23503':
      return new StoreError('orphan', cannot('that game or class is gone.'));
    case '3D000':
      return new StoreError('missing', cannot('it does not exist. Create it first, with createdb.'));
    case '42501':
    case '3F000':
      return new StoreError('no_permission', cannot('this user has no permission to create or change its tables.'));
    case '25006':
      return new StoreError('no_permission', cannot('it is read-only.'));
    case '53100':
      return new StoreError('disk_full', cannot('the server’s disk is full.'));
    case '55P03':
    case '40P01':
      return new StoreError('locked', cannot('another program has locked it.'));
    default:
      // Prisma puts the query, with its values, above the last line.
      return new StoreError('unknown', cannot(message.trim().split('\n').at(-1) ?? ''));
  }
}
