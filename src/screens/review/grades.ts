import type { Grade } from '../../agents/judge.js';

export const GRADE_LABELS: Readonly<Record<Grade, string>> = {
  best: '⭐ Best',
  good: '✅ Good',
  slip: '🔸 Slip',
  mistake: '🔶 Mistake',
  blunder: '❗ Big miss',
};
