import type { Caller } from './caller.js';
import { classOfTable, leaveClass, returnToClass, showClass } from './class/student-clicks.js';
import { leaveTable, returnToTable, showTable } from './table/playing.js';
import type { AtTable, InClass } from './whereabouts.js';

export type SeatVerb = 'show' | 'leave' | 'back';

export function atClassSeat(caller: Caller, inClass: InClass, verb: SeatVerb): Promise<void> {
  return { show: showClass, leave: leaveClass, back: returnToClass }[verb](caller, inClass);
}

/** A seat in a class is left and taken back through the class, which tells the table. */
export async function atSeat(caller: Caller, at: AtTable, verb: SeatVerb): Promise<void> {
  const inClass = await classOfTable(caller, at);
  if (inClass !== null) return atClassSeat(caller, inClass, verb);
  return { show: showTable, leave: leaveTable, back: returnToTable }[verb](caller, at);
}
