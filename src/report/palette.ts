import type { BySeat } from '../game/seat.js';

/** Blue against orange survives every common kind of colour blindness, and the tones differ in lightness for print. */
export const PALETTE = {
  paper: '#fbf9f4',
  ink: '#1b2432',
  muted: '#5a6270',
  grid: '#e2ddd1',
  main: '#1f5fa8',
  /** Light enough for a dark line to cross it. */
  lead: '#468bd4',
  warm: '#e69f00',
  light: '#aed3ee',
  quiet: '#b9b6ad',
  /** Orange that is dark enough for text. */
  alert: '#9a4a00',
} as const;

/** None is a chip's colour at a glance, and each comes with the colour of text that reads on it. */
export const SEAT_TONES: BySeat<{ readonly fill: string; readonly text: string }> = [
  { fill: '#27466e', text: '#ffffff' },
  { fill: PALETTE.warm, text: PALETTE.ink },
  { fill: PALETTE.light, text: PALETTE.ink },
];
