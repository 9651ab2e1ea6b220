import type { Place } from '../../base/place.js';
import type { Destination } from '../../chat/port.js';
import type { Person } from '../../store/store.js';

/** A class uses private replies, since opening many DMs at once can get a Discord bot blocked. */
export function privateRoutes({ userId, space }: Person, byDm: boolean): Destination[] {
  return [...(byDm ? [{ kind: 'dm', userId } as const] : []), { kind: 'reply', userId, space }];
}

export function placesOf(...places: readonly (Place | null | undefined)[]): Destination[] {
  return places.flatMap((place) => (place ? [{ kind: 'place', place } as const] : []));
}
