import { createHash } from 'node:crypto';
import { z } from 'zod';
import { jsonMistake } from '../base/json-mistake.js';
import { plainIssue } from '../base/plain-issues.js';
import { decodeText } from '../base/text.js';
import { SECOND } from '../base/time.js';
import { longestVetoMs } from '../table/options.js';
import { variantsOf } from './arms.js';
import { armsProblem } from './arms-check.js';
import { chosenGameProblem } from './chosen-game.js';
import { PRESETS } from './presets.js';
import { prolificProblem } from './prolific/terms.js';
import { classTableOptions, PRESET_NAMES, type PresetName, type Protocol, protocolSchema } from './protocol.js';
import { retold } from './questions.js';

/** The presets take under 5,000. */
export const LARGEST_PROTOCOL_BYTES = 100_000;

export type ProtocolReading = { readonly protocol: Protocol } | { readonly problem: string };

/** Every setting, in one fixed order. */
export function protocolText(protocol: Protocol): string {
  return `${JSON.stringify(protocolSchema.parse(protocol), null, 2)}\n`;
}

/** What `sha256sum` gives for the file that the host's desk hands out. */
export function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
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
  if (parsed.data.grade === 'decisions' && variantsOf(parsed.data).some(({ modes }) => !modes.includes('none'))) {
    return { problem: 'A grade for decisions counts only games with no AI, and there is none. Add none to the modes.' };
  }
  const asksId = [...survey, ...closing].some(
    (question) => question.id === pay?.idQuestion && question.kind === 'text' && question.identifying,
  );
  if (pay?.idQuestion && !asksId) {
    return {
      problem: `pay.idQuestion is "${pay.idQuestion.slice(0, 40)}", but no identifying text question in survey or closing has that id.`,
    };
  }
  const { scenario, colors, quiz } = parsed.data;
  if (scenario !== null && scenario.goods.length < colors)
    return {
      problem: `The scenario has ${scenario.goods.length} goods, but colors is ${colors}. Add goods, or lower colors.`,
    };
  const { quizTries } = parsed.data;
  if (quizTries !== undefined && quiz.every(({ choices }) => choices.length <= quizTries))
    return {
      problem: `quizTries is ${quizTries}, so nobody could fail. A quiz question needs more choices than that.`,
    };
  const problem = armsProblem(parsed.data) ?? chosenGameProblem(parsed.data) ?? prolificProblem(parsed.data);
  if (problem !== null) return { problem };
  return { protocol: { ...parsed.data, quiz: retold(quiz, base, parsed.data) } };
}

const headSchema = z.looseObject({ preset: z.enum(PRESET_NAMES).optional() });

/** A file needs only the settings that differ from its preset. */
export function readProtocol(bytes: Uint8Array, fallback: PresetName): ProtocolReading {
  if (bytes.length > LARGEST_PROTOCOL_BYTES)
    return { problem: `A protocol file can be at most ${LARGEST_PROTOCOL_BYTES / 1000} kB.` };
  const text = decodeText(bytes)?.text;
  if (text === undefined) return { problem: 'The protocol is not a text file. Save it as plain text, in JSON.' };
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return { problem: `The protocol is not valid JSON. ${jsonMistake(text)}` };
  }
  const head = headSchema.safeParse(json);
  if (!head.success)
    return { problem: `A protocol is one JSON object, whose preset is one of ${PRESET_NAMES.join(', ')}.` };
  return amendProtocol(PRESETS[head.data.preset ?? fallback], head.data);
}
