import { expect, it } from 'vitest';
import { differencesFromStudy } from '../../src/report/slides/wording.js';

it.each([
  [0.2, 0.14, 0.267, ''],
  [0.34, 0.273, 0.41, ''],
  [0.2, 0.14, 0.26, 'You differ from the study on Coach (20% against 27%).'],
  [0.34, 0.28, 0.41, 'You differ from the study on Coach (34% against 27%).'],
])('sets %f (%f to %f) against 27% by the interval as it is printed', (estimate, low, high, sentence) => {
  const bar = { label: 'Coach', figure: { estimate, n: 186, interval: { low, high } }, reference: 0.27 };
  const panel = { title: '', unit: 'rate', noun: ['answer', 'answers'], source: 'the study', bars: [bar] } as const;
  expect(differencesFromStudy([panel])).toBe(sentence);
});
