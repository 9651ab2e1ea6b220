/** The tasks that a tournament gives to its threads. */
import { type BySeat, bySeat } from '../game/seat.js';
import { type Batch, playBatch, searchPlayer } from './batch.js';
import type { SearchEntrant } from './lineup.js';
import type { Tally } from './tally.js';

export { think } from '../agents/think.js';

export default function play({ lineup, batch }: { lineup: BySeat<SearchEntrant>; batch: Batch }): Promise<Tally> {
  return playBatch(
    bySeat((place) => searchPlayer(lineup[place], batch.effort)),
    batch,
  );
}
