/** Seats propose in this order. */
export const SEATS = [0, 1, 2] as const;
export type Seat = (typeof SEATS)[number];
export type BySeat<T> = readonly [T, T, T];

export function bySeat<T>(make: (seat: Seat) => T): BySeat<T> {
  return [make(0), make(1), make(2)];
}

export function withSeat<T>(all: BySeat<T>, seat: Seat, value: T): BySeat<T> {
  return bySeat((each) => (each === seat ? value : all[each]));
}

export function othersOf(seat: Seat): readonly [Seat, Seat] {
  return seat === 0 ? [1, 2] : seat === 1 ? [0, 2] : [0, 1];
}

/** How prompts and charts name a seat, so that no person's name is needed. */
export function seatLetter(seat: Seat): string {
  return 'ABC'.charAt(seat);
}
