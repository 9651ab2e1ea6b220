/** A story for the game. It renames the colours, and changes no rule. All of it is a host's text, and untrusted. */
import { COLORS, type Color } from './chips.js';
import type { Good, Scenario } from './scenario-schema.js';

export type { Good, Scenario };

/** Anything that may carry a story, such as a table's options. */
export interface Storied {
  readonly scenario?: Scenario | null;
}

export function goodOf(color: Color, { scenario }: Storied): Good | undefined {
  return scenario?.goods[COLORS.indexOf(color)];
}

/** "lab days", or "lab day" after a count of one. With no story, the colour. */
export function goodName(color: Color, storied: Storied, count?: number): string {
  return goodOf(color, storied)?.[count === 1 ? 'one' : 'many'] ?? color;
}
