export const CLOCK_SPEED = 20;

/** A fast clock that every process can read alike. At `epoch` it agreed with the real one. */
export function quickTime(epoch: number) {
  return epoch + (Date.now() - epoch) * CLOCK_SPEED;
}
