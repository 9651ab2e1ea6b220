import type { ColorCount } from './chips.js';

export interface Published {
  readonly mean: number;
  readonly error: number;
}

type Row = Readonly<Record<ColorCount, Published>>;

function row(two: [number, number], three: [number, number], four: [number, number]): Row {
  const cell = ([mean, error]: [number, number]): Published => ({ mean, error });
  return { 2: cell(two), 3: cell(three), 4: cell(four) };
}

/** Scaled group surplus with its standard error, 48 games a cell: Qian et al., arXiv 2509.09071, table 3. */
export const PUBLISHED_SURPLUS = {
  People: row([0.6, 0.06], [0.59, 0.04], [0.54, 0.03]),
  'GPT-4o': row([0.69, 0.03], [0.62, 0.03], [0.54, 0.02]),
  'GPT-4o, refined': row([0.68, 0.04], [0.64, 0.03], [0.58, 0.02]),
  'Gemini 1.5 Pro': row([0.42, 0.04], [0.42, 0.03], [0.37, 0.02]),
  'Gemini 1.5 Pro, refined': row([0.45, 0.05], [0.43, 0.03], [0.33, 0.02]),
  Bayesian: row([0.74, 0.04], [0.8, 0.03], [0.73, 0.02]),
} as const;
