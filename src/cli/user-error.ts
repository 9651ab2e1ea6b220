import type { z } from 'zod';

/** Bad input or a bad setting. The command line prints its message alone, with no stack trace. */
export class UserError extends Error {}

/** The first thing wrong with a value, with the path that leads to it. */
export function describeIssue(error: z.ZodError): string {
  const [issue] = error.issues;
  if (issue === undefined) return 'it is not valid';
  return issue.path.length === 0 ? issue.message : `${issue.path.join('.')}: ${issue.message}`;
}
