import { describe, expect, it } from 'vitest';
import {
  contrastOf,
  differenceOf,
  holm,
  meanOf,
  ratioOf,
  shareOf,
  withAddedError,
} from '../../src/analysis/estimate.js';

const alone = (values: (number | null)[]) => values.map((y, index) => ({ cluster: `c${index}`, y }));
const y = (row) => row.y;
/** Student's sleep data, for which R's t.test gives the figures below. */
const SLEEP = [
  [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2],
  [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
];

describe('a mean', () => {
  it('is the one-sample t interval when every row is its own cluster', () => {
    const { estimate, df, interval, p } = meanOf(alone(SLEEP[0]), y);
    expect([estimate, df, interval.low, interval.high, p]).toEqual(
      [0.75, 9, -0.5298, 2.0298, 0.2176].map((each) => expect.closeTo(each, 4)),
    );
  });

  it('is no surer for rows being repeated within their clusters', () => {
    const rows = alone(SLEEP[0]);
    const repeated = meanOf([...rows, ...rows, ...rows], y);
    expect(repeated).toMatchObject({ n: 30, clusters: 10, error: expect.closeTo(meanOf(rows, y).error, 9) });
  });

  it('has no estimate without rows, and no interval with one cluster or no spread', () => {
    expect(meanOf(alone([null]), y)).toMatchObject({ n: 0, clusters: 0, estimate: null, interval: null });
    const one = [1, 2].map((value) => ({ cluster: 'a', y: value }));
    expect(meanOf(one, y)).toMatchObject({ n: 2, clusters: 1, estimate: 1.5, error: null, interval: null, p: null });
    expect(meanOf(alone([3, 3, 3]), y)).toMatchObject({ estimate: 3, interval: null, p: null });
  });
});

describe('a difference', () => {
  const paired = SLEEP.flatMap((values, drug) => alone(values).map((row) => ({ ...row, drug })));

  it('is the paired t test when each cluster has a row on both sides', () => {
    const { estimate, df, interval, p } = differenceOf(paired, y, (row) => row.drug === 1);
    expect([estimate, df, interval.low, interval.high, p]).toEqual(
      [1.58, 9, 0.7001, 2.4599, 0.0028].map((each) => expect.closeTo(each, 4)),
    );
  });

  it('has no estimate with an empty side, and no interval when one cluster is a whole side', () => {
    expect(differenceOf(paired, y, () => true).estimate).toBeNull();
    expect(differenceOf(paired, y, () => false).estimate).toBeNull();
    const lone = differenceOf(alone([5, 1, 2, 3]), y, (row) => row.y === 5);
    expect(lone).toMatchObject({ estimate: expect.closeTo(3), interval: null });
  });

  it('is unmoved by a regressor that repeats another', () => {
    const rows = paired.map((row) => ({ ...row, x: [1, row.drug, 1] }));
    expect(contrastOf(rows, [0, 1, 0]).interval.low).toBeCloseTo(0.7001, 4);
    expect(contrastOf(rows, [1, 0, 0]).estimate).toBeNull();
  });
});

it('keeps a share’s interval between 0 and 1, with a width when nobody or everybody did it', () => {
  const rows = alone([0, 1, 2, 3, 4, 5]);
  const intervals = [-1, 0, 5].map((most) => shareOf(rows, (row) => row.y <= most).interval);
  for (const { low, high } of intervals) expect([low >= 0, high <= 1, high - low > 0.3]).toEqual([true, true, true]);
});

it('ends a share’s interval where the score test would reject, and is no surer for rows being repeated', () => {
  const rows = alone([1, 1, 1, 0, 0, 0, 0, 0, 0, 0]);
  const { interval } = shareOf([...rows, ...rows, ...rows], (row) => row.y === 1);
  // Ten clusters leave nine degrees of freedom, for which R's qt(0.975, 9) is 2.262157.
  const score = (share: number) => (0.3 - share) / Math.sqrt((share * (1 - share)) / 9);
  expect([score(interval.low), score(interval.high)]).toEqual([2.262157, -2.262157].map((t) => expect.closeTo(t, 4)));
});

it('takes a ratio of sums, and has none over zero', () => {
  const rows = alone([1, 2, 6]);
  expect(ratioOf(rows, y, (row) => row.y + 1).estimate).toBeCloseTo(9 / 12);
  expect(ratioOf(rows, y, () => 2).error).toBeCloseTo(meanOf(rows, y).error / 2);
  expect(ratioOf(rows, y, () => 0).estimate).toBeNull();
});

it('adds an outside figure’s noise as Welch’s test does', () => {
  const other = meanOf(alone(SLEEP[1]), y);
  const { df, interval } = withAddedError(meanOf(alone(SLEEP[0].map((value) => value - other.estimate)), y), other);
  expect([df, interval.low, interval.high]).toEqual([17.776, -3.365, 0.205].map((each) => expect.closeTo(each, 3)));
});

it('corrects by Holm’s steps, never out of order, and skips what is missing', () => {
  expect(holm([0.04, null, 0.01, 0.03])).toEqual([0.06, null, 0.03, 0.06]);
  expect(holm([0.7, 0.7])).toEqual([1, 1]);
});
