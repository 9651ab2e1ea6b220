/** Which arm, and which order of modes, each trio gets. All of it follows from what is recorded at the start. */
import { z } from 'zod';
import { type Random, seeded, seedFrom, shuffled } from '../base/random.js';
import type { Mode } from '../table/options.js';
import { protocolIn } from './arms.js';
import { drawOrders } from './mode-orders.js';
import type { Protocol } from './protocol.js';

/** `arms` names the arm of each of the class's orders, and `seed` shuffles the arms in each block. */
export const armsDrawSchema = z.object({ seed: z.int(), arms: z.array(z.string()) });
export type ArmsDraw = z.infer<typeof armsDrawSchema>;

export interface Allocation {
  readonly orders: readonly (readonly Mode[])[];
  /** Null in a class with no arms. */
  readonly armsDraw: ArmsDraw | null;
}

export function drawAllocation(protocol: Protocol, random: Random): { orders: Mode[][]; armsDraw: ArmsDraw | null } {
  if (protocol.arms.length === 0) return { orders: drawOrders(protocol, random), armsDraw: null };
  // Arms with the same modes take their orders in step, so that they stay matched wherever recruiting stops.
  const [ordersSeed, seed] = [Math.floor(random() * 2 ** 32), Math.floor(random() * 2 ** 32)];
  const cells = protocol.arms.flatMap(({ name }) =>
    drawOrders(protocolIn(protocol, name), seeded(ordersSeed)).map((order) => ({ name, order })),
  );
  return { orders: cells.map(({ order }) => order), armsDraw: { seed, arms: cells.map(({ name }) => name) } };
}

/**
 * The index into `orders` for a trio, counted from 0. Each block of trios holds every arm once, freshly shuffled, and
 * each block moves every arm on to its next order.
 */
export function orderForTrio({ orders, armsDraw }: Allocation, trio: number): number {
  if (armsDraw === null) return trio % orders.length;
  const names = [...new Set(armsDraw.arms)];
  const block = Math.floor(trio / names.length);
  const arm = shuffled(seeded(seedFrom(armsDraw.seed, block)), names)[trio % names.length] ?? '';
  return armsDraw.arms.indexOf(arm) + (block % armsDraw.arms.filter((each) => each === arm).length);
}
