export type StoreTrouble =
  | 'bad_url'
  | 'missing'
  | 'not_a_database'
  | 'damaged'
  | 'no_permission'
  | 'locked'
  | 'disk_full'
  | 'unreachable'
  /** A connection pooler, such as PgBouncer, refuses a setting that we connect with. */
  | 'pooler'
  | 'wrong_version'
  | 'bot_running'
  | 'not_empty'
  | 'closed'
  /** A row with that key is already there. */
  | 'duplicate'
  /** The row's stream is gone. */
  | 'orphan'
  | 'unknown';

/** Its message is fit to print alone. It holds no password and no stored data, and so the error has no `cause`. */
export class StoreError extends Error {
  override readonly name = 'StoreError';

  constructor(
    readonly trouble: StoreTrouble,
    message: string,
  ) {
    super(message);
  }
}

export function isTrouble(error: unknown, trouble: StoreTrouble): boolean {
  return error instanceof StoreError && error.trouble === trouble;
}
