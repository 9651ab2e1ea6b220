import { createHash } from 'node:crypto';
import { z } from 'zod';
import { plainIssue } from '../base/plain-issues.js';
import { SECOND } from '../base/time.js';
import { longestVetoMs } from '../table/options.js';
import { PRESETS } from './presets.js';
import { classTableOptions, PRESET_NAMES, type PresetName, type Protocol, protocolSchema } from './protocol.js';

/** The presets take under 5,000. */
export const LARGEST_PROTOCOL_BYTES = 100_000;

export type ProtocolReading = { readonly protocol: Protocol } | { readonly problem: string };

export function needsModel({ assistant }: Protocol): boolean {
  return assistant === 'llm' || assistant === 'llm-refined' || assistant === 'hybrid';
}

/** Every setting, in one fixed order. */
export function protocolText(protocol: Protocol): string {
  return `${JSON.stringify(protocolSchema.parse(protocol), null, 2)}\n`;
}

/** What `sha256sum` gives for the file that the host's desk hands out. */
export function hashOf(protocol: Protocol): string {
  return createHash('sha256').update(protocolText(protocol)).digest('hex');
}

function describe({ path, message }: z.core.$ZodIssue): string {
  const where = path.map((part) => (typeof part === 'number' ? `item ${part + 1}` : String(part))).join(', ');
  return (where === '' ? message : `${where}: ${message}`).slice(0, 200);
}

/** Lays changes over a protocol and checks the whole. */
export function amendProtocol(base: Protocol, changes: Readonly<Record<string, unknown>>): ProtocolReading {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const parsed = protocolSchema.safeParse({ ...base, ...Object.fromEntries(given) }, { error: plainIssue });
  if (!parsed.success)
    return { problem: `The protocol is not valid. ${parsed.error.issues.slice(0, 3).map(describe).join('; ')}.` };
  const { pay, survey, closing, vetoSeconds } = parsed.data;
  const longest = longestVetoMs(classTableOptions(parsed.data, 'all')) / SECOND;
  if (vetoSeconds > longest) {
    return {
      problem: `The veto can be at most ${longest} seconds, half the shorter clock. A longer wait would show who delegated.`,
    };
  }
  const asksId = [...survey, ...closing].some(
    (question) => question.id === pay?.idQuestion && question.kind === 'text' && question.identifying,
  );
  if (pay?.idQuestion && !asksId) {
    return {
      problem: `pay.idQuestion is "${pay.idQuestion.slice(0, 40)}", but no identifying text question in survey or closing has that id.`,
    };
  }
  return { protocol: parsed.data };
}

const headSchema = z.looseObject({ preset: z.enum(PRESET_NAMES).optional() });

function decoded(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // Old Notepad's "ANSI". Consent text must not arrive with its accents lost.
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** A file needs only the settings that differ from its preset. */
export function readProtocol(bytes: Uint8Array, fallback: PresetName): ProtocolReading {
  if (bytes.length > LARGEST_PROTOCOL_BYTES)
    return { problem: `A protocol file can be at most ${LARGEST_PROTOCOL_BYTES / 1000} kB.` };
  const text = decoded(bytes);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    const where = position === undefined ? '' : ` near line ${text.slice(0, Number(position)).split('\n').length}`;
    return { problem: `The protocol is not valid JSON${where}. Look for a missing or extra comma, or curly quotes.` };
  }
  const head = headSchema.safeParse(json);
  if (!head.success)
    return { problem: `A protocol is one JSON object, whose preset is one of ${PRESET_NAMES.join(', ')}.` };
  return amendProtocol(PRESETS[head.data.preset ?? fallback], head.data);
}
