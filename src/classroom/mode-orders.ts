import { type Random, shuffled } from '../base/random.js';
import type { Mode } from '../table/options.js';
import type { Protocol } from './protocol.js';

function permutations<T>(items: readonly T[]): T[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

/**
 * One block of orders, which groups take in turn. It is a run of Latin squares, so each few groups spread the
 * modes evenly over every round, and the whole block holds every order once: six, for three modes.
 */
export function drawOrders(protocol: Protocol, random: Random): Mode[][] {
  const { modes, order, regroup } = protocol;
  if (modes.at(-1) === 'chosen')
    return drawOrders({ ...protocol, modes: modes.slice(0, -1) }, random).map((each) => [...each, 'chosen']);
  if (order === 'fixed') return [[...modes]];
  const squares = shuffled(random, permutations(modes.slice(1))).map((rest) => {
    const row = [...modes.slice(0, 1), ...rest];
    return shuffled(
      random,
      row.map((_, shift) => [...row.slice(shift), ...row.slice(0, shift)]),
    );
  });
  // People are regrouped among those with the same order, so fewer orders give them more partners.
  return (regroup ? squares.slice(0, 1) : squares).flat();
}
