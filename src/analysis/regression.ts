/**
 * Least squares with the CR2 cluster-robust error and its Satterthwaite degrees of freedom (Bell and McCaffrey, 2002).
 * In R the error is `sandwich::vcovCL(type = "HC2")`. All the algebra is done in the space of the coefficients,
 * so the time is linear in the rows however large a cluster is.
 */
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';

export interface RegressionRow {
  readonly cluster: string;
  /** The regressors, with the constant if one is wanted. They may be collinear. */
  readonly x: readonly number[];
  readonly y: number;
}

export interface Contrast {
  readonly estimate: number;
  /** Null when one cluster alone decides some part of the estimate, so that nothing measures its noise. */
  readonly spread: { readonly error: number; readonly df: number } | null;
}

const TOLERANCE = 1e-9;

export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [item]);
    else group.push(item);
  }
  return groups;
}

function eigenPairs(symmetric: Matrix): { value: number; vector: Matrix }[] {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(symmetric, { assumeSymmetric: true });
  return realEigenvalues.map((value, index) => ({ value, vector: eigenvectorMatrix.getColumnVector(index) }));
}

/** A change of basis that makes the regressors orthonormal. Null if the data cannot estimate the contrast. */
function basisFor(x: Matrix, contrast: Matrix): Matrix | null {
  const pairs = eigenPairs(x.transpose().mmul(x));
  const least = TOLERANCE * Math.max(...pairs.map(({ value }) => value));
  if (pairs.some(({ value, vector }) => value <= least && Math.abs(vector.dot(contrast)) > 1e-6)) return null;
  const kept = pairs.filter(({ value }) => value > least);
  return new Matrix(kept.map(({ value, vector }) => vector.div(Math.sqrt(value)).to1DArray())).transpose();
}

/** (I - leverage)^(-1/2) × weights. Null where the cluster has full leverage on the contrast. */
function inflated(leverage: Matrix, weights: Matrix): Matrix | null {
  const result = Matrix.zeros(weights.rows, 1);
  for (const { value, vector } of eigenPairs(leverage)) {
    const along = vector.dot(weights);
    if (1 - value > TOLERANCE) result.add(vector.mul(along / Math.sqrt(1 - value)));
    else if (Math.abs(along) > 1e-6 * weights.norm()) return null;
  }
  return result;
}

/** The weighted sum of the coefficients. Null if the rows cannot tell it. */
export function regress(rows: readonly RegressionRow[], contrast: readonly number[]): Contrast | null {
  if (rows.length === 0) return null;
  const designOf = (some: readonly RegressionRow[]): Matrix => new Matrix(some.map(({ x }) => [...x]));
  const outcomesOf = (some: readonly RegressionRow[]): Matrix => Matrix.columnVector(some.map(({ y }) => y));
  const basis = basisFor(designOf(rows), Matrix.columnVector([...contrast]));
  if (basis === null) return null;
  const weights = basis.transpose().mmul(Matrix.columnVector([...contrast]));
  const coefficients = designOf(rows).mmul(basis).transpose().mmul(outcomesOf(rows));
  const estimate = weights.dot(coefficients);

  let [variance, trace, squares] = [0, 0, 0];
  const overlap = Matrix.zeros(weights.rows, weights.rows);
  for (const cluster of groupBy(rows, (row) => row.cluster).values()) {
    const z = designOf(cluster).mmul(basis);
    const adjusted = inflated(z.transpose().mmul(z), weights);
    if (adjusted === null) return { estimate, spread: null };
    const influence = z.mmul(adjusted);
    const fitted = z.transpose().mmul(influence);
    const [own, shared] = [influence.dot(influence), fitted.dot(fitted)];
    variance += influence.dot(outcomesOf(cluster).sub(z.mmul(coefficients))) ** 2;
    trace += own - shared;
    squares += own ** 2 - 2 * own * shared;
    overlap.add(fitted.mmul(fitted.transpose()));
  }
  return { estimate, spread: { error: Math.sqrt(variance), df: trace ** 2 / (squares + overlap.norm() ** 2) } };
}
