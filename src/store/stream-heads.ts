import type { Append, StreamFilter, StreamHead } from './store.js';

/** Tests every field of the filter but `members`, which a head does not hold. */
export function headMatches(head: StreamHead, filter: StreamFilter): boolean {
  const fields = ['kind', 'platform', 'space', 'classId'] as const;
  const sameFields = fields.every((field) => filter[field] === undefined || filter[field] === head[field]);
  return sameFields && (filter.ended === undefined || filter.ended === (head.endedAt !== null));
}

export function newestFirst(heads: readonly StreamHead[], limit: number | undefined): StreamHead[] {
  return heads.toSorted((a, b) => b.createdAt - a.createdAt || (a.id < b.id ? 1 : -1)).slice(0, limit);
}

/** Without an event the version would not move, and two writers could both be told that they had won. */
export function requireEvents(change: Append): void {
  if (change.events.length === 0) throw new RangeError('An append needs at least one event.');
}
