/**
 * How much work a long test does: `quick` in `npm test`, and `full` in `npm run soak`, which sets FULL_SIZE=1.
 * Its assertions are the same at both sizes.
 */
export function sized<T>(quick: T, full: T): T {
  return process.env.FULL_SIZE === '1' ? full : quick;
}
