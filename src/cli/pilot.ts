/** Reads from a pilot's bundle what `power` needs. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import type { Design } from '../analysis/power/design.js';
import { FEWEST_PILOT_TRIOS, pilotSpread, type Spread } from '../analysis/power/spread.js';
import { groupBy } from '../analysis/regression.js';
import { decodeText } from '../base/text.js';
import { UserError } from '../chat/user-error.js';
import type { Cents } from '../game/chips.js';
import { describeIssue, requireFile } from './bad-input.js';

export interface Pilot {
  readonly spread: Spread;
  readonly trios: number;
  readonly simulated: boolean;
  /** A player's mean gain in a game, with a loss as zero, as pay counts it. */
  readonly gain: Cents;
}

/** R and spreadsheets save a flag in capitals. */
const flag = z.stringbool();
const figure = z.string().min(1).pipe(z.coerce.number());

const gameSchema = z.object({
  game_id: z.string(),
  group_id: z.string(),
  arm: z.string().default('NA'),
  mode: z.string(),
  colors: figure,
  scaled_surplus: z.union([z.literal('NA').transform(() => null), figure]),
  analysed: flag,
  simulated: flag,
});
const playerSchema = z.object({ game_id: z.string(), gain_cents: figure });
const decisionSchema = z.object({ game_id: z.string(), kind: z.string(), actor: z.string(), assisted: flag });

async function readSheet<T>(folder: string, name: string, schema: z.ZodType<T>): Promise<T[]> {
  const path = join(folder, name);
  await requireFile(path);
  const text = decodeText(await readFile(path))?.text;
  if (text === undefined) throw new UserError(`${path} is not a text file.`);
  let rows: unknown[];
  try {
    rows = parse(text, { columns: true, skip_empty_lines: true });
  } catch (error) {
    throw new UserError(`${path} is not a comma-separated file. ${(error as Error).message}`);
  }
  return rows.map((row, index) => {
    const parsed = schema.safeParse(row);
    if (parsed.success) return parsed.data;
    throw new UserError(`${path}, row ${index + 2}, is not as a bundle has it: ${describeIssue(parsed.error)}`);
  });
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

async function uptakeByGame(folder: string): Promise<Map<string, number>> {
  const offers = (await readSheet(folder, 'decisions.csv', decisionSchema)).filter(
    ({ kind, actor }) => kind === 'offer' && (actor === 'player' || actor === 'delegate'),
  );
  const games = [...groupBy(offers, (row) => row.game_id)];
  return new Map(games.map(([id, own]) => [id, mean(own.map(({ assisted }) => Number(assisted)))]));
}

export async function readPilot(folder: string, { outcome, colors }: Design): Promise<Pilot> {
  const all = await readSheet(folder, 'games.csv', gameSchema);
  const games = all.filter((game) => game.analysed && game.colors === colors);
  const uptake = outcome.measure === 'uptake' ? await uptakeByGame(folder) : null;
  const measured = games.flatMap(({ game_id: id, group_id: trio, arm, mode, scaled_surplus: surplus }) => {
    const value = uptake === null ? surplus : mode === 'none' ? null : (uptake.get(id) ?? null);
    return value === null ? [] : [{ trio, cell: `${arm} ${mode}`, value }];
  });
  const trios = new Set(measured.map(({ trio }) => trio)).size;
  const spread = pilotSpread(measured);
  if (spread === null)
    throw new UserError(
      `A pilot needs at least ${FEWEST_PILOT_TRIOS} trios whose ${outcome.measure} varies, in finished games of three people ` +
        `with ${colors} colours. ${folder} has such games from ${trios}.`,
    );
  const ids = new Set(games.map((game) => game.game_id));
  const players = (await readSheet(folder, 'players.csv', playerSchema)).filter((row) => ids.has(row.game_id));
  if (players.length === 0) throw new UserError(`${join(folder, 'players.csv')} has none of the games of games.csv.`);
  const gain = mean(players.map((row) => Math.max(0, row.gain_cents)));
  return { spread, trios, gain, simulated: games.some((game) => game.simulated) };
}
