import { think } from '../agents/think.js';
import { type Player, playMatch } from '../arena/match.js';
import { type Cents, colorsOf } from '../game/chips.js';
import { gainOf } from '../game/score.js';
import { type BySeat, bySeat } from '../game/seat.js';
import type { TaskInput } from './tasks.js';

/** What three agents of one kind gain on a deal that people played. */
export async function replayDeal({ deal, policy, seed, effort }: TaskInput<'replay'>): Promise<BySeat<Cents>> {
  const move: Player['move'] = (view, luck) =>
    think({ policy, style: 'balanced', view: { ...view, values: deal[view.seat] }, seed: luck, effort }).choice.move;
  const { turns } = await playMatch(
    bySeat(() => ({ name: policy, move })),
    colorsOf(deal[0]).length,
    seed,
    0,
  );
  return bySeat((seat) => gainOf(seat, deal[seat], turns));
}
