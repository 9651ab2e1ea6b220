/**
 * Brings events that an earlier release stored up to today's form. Stored events are never rewritten, so a new field
 * gets its value for old events here and nowhere else. What comes out is then validated as any event is.
 */

import { z } from 'zod';
import type { Rules } from '../../game/rule-set.js';
import { unconverted } from '../../table/options.js';
import { SETTINGS_WHEN_ABSENT } from '../../table/settings.js';

const storedSchema = z.looseObject({ type: z.string() });
type Stored = z.infer<typeof storedSchema>;
type Upcasts = Readonly<Record<string, (event: Stored) => Stored>>;

/** Written out, so that they stay as they were if the standard rules ever change. */
const FIRST_RULES: Rules = {
  turns: 9,
  startingChips: 10,
  greenValue: 50,
  privateValues: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100],
};

const fieldsSchema = z.looseObject({});

const TABLE_UPCASTS: Upcasts = {
  replayed: (event) => ({ plannerTurns: [], ...event }),
  opened: (event) => ({
    kind: event.lesson === null ? 'casual' : 'class',
    rules: FIRST_RULES,
    ...event,
    options: { ...unconverted(SETTINGS_WHEN_ABSENT), ...fieldsSchema.parse(event.options) },
  }),
};

const NO_EXPERIMENT = { arms: [], primaryOutcome: null, exclusions: {} };

/** A protocol's key that is not a table's setting gets its value for old classes here. */
function withWholeProtocol(event: Stored): Stored {
  return {
    ...event,
    protocol: { ...SETTINGS_WHEN_ABSENT, deals: 'random', ...NO_EXPERIMENT, ...fieldsSchema.parse(event.protocol) },
  };
}

const CLASS_UPCASTS: Upcasts = {
  opened: withWholeProtocol,
  configured: withWholeProtocol,
  listed: (event) => ({ doubtful: event.claimed === true ? null : false, ...event }),
  // The first release kept no text. It hashed the stored protocol in this form, before any later key was added.
  started: (event) => ({
    text: `${JSON.stringify(event.protocol, null, 2)}\n`,
    deals: [],
    armsDraw: null,
    ...withWholeProtocol(event),
  }),
};

function upcast(upcasts: Upcasts, json: unknown): Stored {
  const event = storedSchema.parse(json);
  return upcasts[event.type]?.(event) ?? event;
}

export const upcastTableEvent = (json: unknown): unknown => upcast(TABLE_UPCASTS, json);
export const upcastClassEvent = (json: unknown): unknown => upcast(CLASS_UPCASTS, json);
