/** The deal of the day: one deal, seat and luck for everyone in a server, and what the planner makes of it. */
import { z } from 'zod';
import { think } from '../agents/think.js';
import { pick, type Random } from '../base/random.js';
import { SECOND } from '../base/time.js';
import type { Cents } from '../game/chips.js';
import { dealValues } from '../game/deal.js';
import { STANDARD_RULES } from '../game/rule-set.js';
import { bySeatSchema, dealSchema, seatSchema } from '../game/schemas.js';
import { gainOf } from '../game/score.js';
import { bySeat, SEATS } from '../game/seat.js';
import type { Opening, TableCommand } from '../table/commands.js';
import { decideTable } from '../table/decide.js';
import { evolveTable } from '../table/evolve.js';
import { type TableOptions, tableOptions } from '../table/options.js';
import { DEFAULT_SETTINGS } from '../table/settings.js';
import type { Table } from '../table/state.js';
import { thoughtsWanted } from '../table/thinking.js';

const COLORS = 3;
const CLOCK_SECONDS = 600;
/** A deal that gives the planner less than this is drawn again, since results are shares of the planner's gain. */
export const LEAST_PLANNER_GAIN: Cents = 200;

const drawSchema = z.object({ deal: dealSchema, seat: seatSchema, luck: bySeatSchema(z.number()) });
export type DailyDraw = z.infer<typeof drawSchema>;

export const dailySchema = drawSchema.extend({ plannerGain: z.number() });
export type Daily = z.infer<typeof dailySchema>;

export function drawDaily(random: Random): DailyDraw {
  const deal = dealValues(random, COLORS, STANDARD_RULES);
  return { deal, seat: pick(random, SEATS), luck: bySeat(() => Math.floor(random() * 2 ** 48)) };
}

/** Results compare own gain, so the style is competitive. Bots never think less under load, and no stand-in plays. */
function dailyOptions(mode: TableOptions['mode']): TableOptions {
  const clocks = { offerSeconds: CLOCK_SECONDS, answerSeconds: CLOCK_SECONDS };
  return tableOptions(
    { mode, emptySeat: 'passes' },
    { ...DEFAULT_SETTINGS, ...clocks, colors: COLORS, style: 'competitive', fixedBudget: true },
  );
}

export function dailyOpening(
  { deal, seat, luck }: DailyDraw,
  id: string,
  { platform, space, id: person }: { readonly platform: string; readonly space: string; readonly id: string },
): Opening {
  return {
    id,
    venue: { platform, space, place: null },
    options: dailyOptions('none'),
    people: [person],
    bots: 2,
    as: { kind: 'daily', classLink: null },
    given: { deal, luck, seats: bySeat((each) => (each === seat ? person : null)) },
  };
}

/** The planner plays the seat as a Delegate, at a real table in memory, so it meets just what a person would. */
export function plannerGainOn({ draw, effort }: { readonly draw: DailyDraw; readonly effort: number }): Cents {
  let now = 0;
  const act = (table: Table | null, command: TableCommand): Table => {
    const verdict = decideTable(table, command, { now, random: () => 0 });
    const after = 'events' in verdict ? verdict.events.reduce<Table | null>(evolveTable, table) : null;
    if (after === null) throw new Error('The planner was refused at the daily table.');
    return after;
  };
  const opening = dailyOpening(draw, 'daily', { platform: 'memory', space: 'memory', id: 'planner' });
  let table = act(null, { kind: 'open', ...opening, options: dailyOptions('delegate') });
  table = act(table, { kind: 'player', person: 'planner', action: { kind: 'delegate', turn: null, scope: 'game' } });
  while (table.end === null) {
    for (const { turn, seat, request, question } of thoughtsWanted(table))
      table = act(table, {
        kind: 'thought',
        turn,
        seat,
        request,
        thought: think({ ...question, effort }),
        words: null,
      });
    now += 5 * SECOND;
    table = act(table, { kind: 'tick', awakeSince: 0 });
  }
  return gainOf(draw.seat, draw.deal[draw.seat], table.game?.turns ?? [], STANDARD_RULES);
}
