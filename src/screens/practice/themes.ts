import type { Theme } from '../../practice/puzzle.js';

export const THEME_NAMES: Readonly<Record<Theme, string>> = {
  mistakes: 'Your own game',
  colors: 'What to ask for',
  size: 'How much',
  price: 'At what price',
  answer: 'Whether to accept',
  reading: 'Reading the others',
};

export const THEME_KEYS = Object.keys(THEME_NAMES) as Theme[];
