import type { Readable } from 'node:stream';
import iconv from 'iconv-lite';
import type { z } from 'zod';
import { plainIssue } from '../base/plain-issues.js';
import { decodeText } from '../base/text.js';
import { UserError } from '../chat/user-error.js';
import { describeIssue } from './bad-input.js';

/** A whole game takes about 1,000 characters. */
export const LONGEST_LINE = 100_000;

export interface JsonLine<T> {
  /** From 1, counting blank lines. */
  readonly line: number;
  readonly value: T;
}

/** Holds bytes back until a line has ended, so that the encoding is told from at least one whole line. */
async function* chunksOf(input: Readable): AsyncGenerator<Buffer> {
  let head: Buffer | null = Buffer.alloc(0);
  for await (const chunk of input as AsyncIterable<Buffer>) {
    const bytes: Buffer = head === null ? chunk : Buffer.concat([head, chunk]);
    head = head === null || bytes.includes('\n') || bytes.includes('\r') || bytes.length > LONGEST_LINE ? null : bytes;
    if (head === null) yield bytes;
  }
  if (head !== null) yield head;
}

function decoderFor(head: Buffer): ReturnType<typeof iconv.getDecoder> {
  const encoding = decodeText(head)?.encoding;
  if (encoding === undefined) throw new UserError('This is not a text file. Give one JSON object on each line.');
  return iconv.getDecoder(encoding);
}

async function* linesOf(input: Readable): AsyncGenerator<string> {
  let rest = '';
  let decoder: ReturnType<typeof decoderFor> | undefined;
  for await (const chunk of chunksOf(input)) {
    decoder ??= decoderFor(chunk);
    const parts = (rest + decoder.write(chunk)).split(/\r\n|\n|\r(?!$)/);
    rest = parts.pop() ?? '';
    yield* parts;
    if (rest.length > LONGEST_LINE) break;
  }
  yield* (rest + (decoder?.end() ?? '')).split(/\r\n|\n|\r/);
}

function parseLine<T>(source: string, line: number, schema: z.ZodType<T>): T {
  if (source.length > LONGEST_LINE) throw new UserError(`Line ${line} is longer than ${LONGEST_LINE} characters.`);
  let json: unknown;
  try {
    json = JSON.parse(source);
  } catch {
    throw new UserError(`Line ${line} is not JSON. Give one whole object on each line.`);
  }
  const parsed = schema.safeParse(json, { error: plainIssue });
  if (!parsed.success) throw new UserError(`Line ${line}${describeAt(parsed.error)}`);
  return parsed.data;
}

/** Names a turn as people count them, from 1. */
function describeAt(error: z.ZodError): string {
  const [issue] = error.issues;
  const [field, index, ...rest] = issue?.path ?? [];
  if (field !== 'turns' || typeof index !== 'number') return `: ${describeIssue(error)}.`;
  return `, turn ${index + 1}: ${[rest.join('.'), issue?.message].filter(Boolean).join(': ')}.`;
}

/** Yields each line as soon as it arrives, so that a program can wait for one answer before asking again. */
export async function* readJsonLines<T>(input: Readable, schema: z.ZodType<T>): AsyncGenerator<JsonLine<T>> {
  let line = 0;
  for await (const source of linesOf(input)) {
    line += 1;
    if (source.trim() !== '' || source.length > LONGEST_LINE) yield { line, value: parseLine(source, line, schema) };
  }
}
