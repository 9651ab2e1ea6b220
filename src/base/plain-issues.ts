/** zod's complaints about a file that somebody wrote, in plain words. Pass it as `error` to a parse. */
import type { z } from 'zod';

const KINDS: Readonly<Record<string, string>> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text in quotes',
  boolean: 'true or false',
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
  object: 'an object in { }',
};
const UNITS: Readonly<Record<string, string>> = { string: 'character', array: 'item' };

function bound(origin: string, side: 'least' | 'most', limit: number | bigint): string {
  const unit = UNITS[origin];
  return unit === undefined
    ? `must be at ${side} ${limit}`
    : `must have at ${side} ${limit} ${unit}${limit === 1 ? '' : 's'}`;
}

function oneOf(values: readonly unknown[]): string {
  return `must be one of ${values.map(String).join(', ')}`;
}

function unknownKey(key: string): string {
  const joined = key.replace(/[_-](\w)/g, (_, letter: string) => letter.toUpperCase());
  return `"${key}" is not known here${joined === key ? '' : ` (names here are written like ${joined})`}`;
}

export function plainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is missing';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'too_small':
      return bound(issue.origin, 'least', issue.minimum);
    case 'too_big':
      return bound(issue.origin, 'most', issue.maximum);
    case 'invalid_value':
      return oneOf(issue.values);
    case 'unrecognized_keys':
      return issue.keys.map(unknownKey).join(', ');
    default:
      return undefined;
  }
}
