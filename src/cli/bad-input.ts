import { stat } from 'node:fs/promises';
import type { z } from 'zod';
import { UserError } from '../chat/user-error.js';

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
