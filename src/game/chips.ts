export const COLORS = ['green', 'red', 'blue', 'purple'] as const;
export type Color = (typeof COLORS)[number];
export type ColorCount = 2 | 3 | 4;

export type Cents = number;

/** Only the colours in play are present. */
export type ByColor<T> = Readonly<Partial<Record<Color, T>>>;
/** What one chip of each colour is worth to one player. */
export type Values = ByColor<Cents>;
/** How many chips of each colour one player holds. */
export type Hand = ByColor<number>;

export function colorsFor(count: number): readonly Color[] {
  return COLORS.slice(0, count);
}

export function colorsOf(amounts: ByColor<unknown>): readonly Color[] {
  return COLORS.filter((color) => amounts[color] !== undefined);
}

export function byColor<T>(colors: readonly Color[], make: (color: Color) => T): ByColor<T> {
  return Object.fromEntries(colors.map((color) => [color, make(color)]));
}

/** A colour that is not in play counts as zero. */
export function amountOf(amounts: ByColor<number>, color: Color): number {
  return amounts[color] ?? 0;
}

export function worthOf(hand: Hand, values: Values): Cents {
  return colorsOf(hand).reduce((sum, color) => sum + amountOf(hand, color) * amountOf(values, color), 0);
}
