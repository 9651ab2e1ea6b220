import { stat } from 'node:fs/promises';
import type { z } from 'zod';

/** Bad input or a bad setting. The command line prints its message alone, with no stack trace. */
export class UserError extends Error {}

/** The first thing wrong with a value, with the path that leads to it. */
export function describeIssue(error: z.ZodError): string {
  const [issue] = error.issues;
  if (issue === undefined) return 'it is not valid';
  return issue.path.length === 0 ? issue.message : `${issue.path.join('.')}: ${issue.message}`;
}

/** Node's own error for reading a folder does not name it. */
export async function requireFile(path: string): Promise<void> {
  if ((await stat(path)).isDirectory()) throw new UserError(`Cannot use ${path}: it is a folder, not a file.`);
}
