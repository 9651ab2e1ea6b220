import { think } from '../agents/think.js';
import type { SearchPolicy } from '../agents/thought.js';
import { type Player, playDeal } from '../arena/match.js';
import { seeded } from '../base/random.js';
import type { Cents } from '../game/chips.js';
import type { Deal } from '../game/deal.js';
import { STANDARD_RULES } from '../game/rule-set.js';
import type { Turn } from '../game/rules.js';
import { gainOf } from '../game/score.js';
import { type BySeat, bySeat } from '../game/seat.js';

export interface Replay {
  readonly deal: Deal;
  readonly policy: SearchPolicy;
  readonly seed: number;
  readonly effort: number;
}

export interface Replayed {
  readonly gains: BySeat<Cents>;
  readonly turns: readonly Turn[];
}

/** What three agents of one kind gain on a deal that people played. */
export async function replayDeal({ deal, policy, seed, effort }: Replay): Promise<Replayed> {
  const move: Player['move'] = (view, luck) =>
    think({ policy, style: 'balanced', view, seed: luck, effort }).choice.move;
  const { turns } = await playDeal(
    bySeat(() => ({ name: policy, move })),
    deal,
    seeded(seed),
  );
  return { turns, gains: bySeat((seat) => gainOf(seat, deal[seat], turns, STANDARD_RULES)) };
}
