import type { Place } from '../../base/place.js';
import type { Destination } from '../../chat/port.js';
import type { Address } from '../../engine/post.js';
import type { Person } from '../../store/store.js';

/** A class uses private replies, since opening many DMs at once can get a Discord bot blocked. */
export function privateRoutes({ platform, userId, space }: Person, byDm: boolean): Address[] {
  return [...(byDm ? [{ kind: 'dm', platform, userId } as const] : []), { kind: 'reply', platform, userId, space }];
}

export function placesOf(...places: readonly (Place | null | undefined)[]): Destination[] {
  return places.flatMap((place) => (place ? [{ kind: 'place', place } as const] : []));
}
