import { StoreError } from '../store-error.js';

/** Takes the result codes of sqlite.org/rescode.html, and the system's codes for the file and its folder. */
export function sqliteError(error: unknown, file: string): StoreError {
  if (error instanceof StoreError) return error;
  const { code = '', message = '' } = error as { code?: string; message?: string };
  const is = (...prefixes: string[]): boolean => prefixes.some((prefix) => code.startsWith(prefix));
  const cannot = (reason: string): string => `Cannot use the database ${file}: ${reason}`;

  if (is('SQLITE_CONSTRAINT_PRIMARYKEY', 'SQLITE_CONSTRAINT_UNIQUE'))
    return new StoreError('duplicate', cannot('that row is already there.'));
  if (is('SQLITE_CONSTRAINT_FOREIGNKEY')) return new StoreError('orphan', cannot('that game or class is gone.'));
  if (is('SQLITE_BUSY', 'SQLITE_LOCKED'))
    return new StoreError('locked', cannot('another program has locked it. Close that program.'));
  if (is('SQLITE_FULL', 'ENOSPC', 'EDQUOT'))
    return new StoreError('disk_full', cannot('the disk is full. Free some space.'));
  if (is('SQLITE_IOERR'))
    return new StoreError('disk_full', cannot('the disk failed to read or write. It may be full.'));
  if (is('SQLITE_NOTADB')) return new StoreError('not_a_database', cannot('that file is not a SQLite database.'));
  if (is('EISDIR')) return new StoreError('not_a_database', cannot('it is a folder, not a file.'));
  if (is('ENOTDIR', 'EEXIST'))
    return new StoreError('not_a_database', cannot('part of that path is a file, not a folder.'));
  if (is('ENOENT')) return new StoreError('missing', cannot('there is no such file or folder.'));
  if (is('SQLITE_CORRUPT')) return new StoreError('damaged', cannot('the file is damaged. Restore a backup.'));
  if (
    is('SQLITE_READONLY', 'SQLITE_CANTOPEN', 'SQLITE_PERM', 'EACCES', 'EPERM', 'EROFS') ||
    message.startsWith('ConnectionFailed')
  ) {
    return new StoreError('no_permission', cannot('this user has no permission to write to the file or its folder.'));
  }
  // Prisma puts the query, with its values, above the last line.
  return new StoreError('unknown', cannot(message.trim().split('\n').at(-1) ?? ''));
}
