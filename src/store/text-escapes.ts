import type { PrismaClient } from './generated/sqlite/client.js';

// PostgreSQL refuses NUL, and UTF-8 cannot hold half a surrogate pair. Each is stored as U+001A and four hex digits.
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to escape
const UNSTORABLE = /[\u0000\u001a\p{Surrogate}]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: this is the escape
const ESCAPED = /\u001a([0-9a-f]{4})/g;

export function escapeText(text: string): string {
  return text.replace(UNSTORABLE, (unit) => `\u001a${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function restoreText(text: string): string {
  return text.replace(ESCAPED, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function mapText<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapText(item, change)) as T;
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const mapped = { ...value };
  for (const key in mapped) mapped[key] = mapText(mapped[key], change);
  return mapped;
}

/** A client that gives back any JavaScript string exactly as it was given, in every column. Raw SQL must escape its own. */
export function withTextEscapes(client: PrismaClient): PrismaClient {
  const extended = client.$extends({
    query: {
      $allModels: {
        $allOperations: async ({ args, query }) => mapText(await query(mapText(args, escapeText)), restoreText),
      },
    },
  });
  return extended as unknown as PrismaClient;
}
