import type { Venue } from '../base/place.js';
import type { Storied } from '../game/scenario.js';
import { type BySeat, bySeat, type Seat, seatLetter } from '../game/seat.js';
import type { PublicView } from '../table/views.js';
import { clipped } from './words.js';

/** Real names and platform ids, by pseudonym. Someone who has been forgotten is absent. */
export type Directory = ReadonlyMap<
  string,
  { readonly name: string; readonly userId: string; readonly platform?: string }
>;

/** What a card calls things: each seat, and through the table's story, each colour. */
export type Names = BySeat<string> & Storied;

export function personName(directory: Directory, person: string, most = 24): string {
  return clipped(directory.get(person)?.name ?? '', most) || 'Former player';
}

/** For a host in Discord or Slack, who cannot look a guest up as they can a member. */
export function markedName(
  directory: Directory,
  person: string,
  venue: Pick<Venue, 'platform'>,
  most?: number,
): string {
  const isGuest = directory.get(person)?.platform === 'web' && venue.platform !== 'web';
  return `${personName(directory, person, most)}${isGuest ? ' (guest)' : ''}`;
}

export function seatNames({ chairs, options }: PublicView, directory: Directory): Names {
  const names = bySeat((seat) => {
    const { person, alias } = chairs[seat];
    if (person === null) return `Bot ${seatLetter(seat)}`;
    return options.aliases ? alias : personName(directory, person, 18);
  });
  const confusing = (seat: Seat): boolean =>
    /^you$/i.test(names[seat]) || names.some((name, other) => other !== seat && name === names[seat]);
  const distinct = bySeat((seat) => (confusing(seat) ? `${names[seat]} (${seatLetter(seat)})` : names[seat]));
  return Object.assign(distinct, { scenario: options.scenario });
}

export function userIds(directory: Directory, people: readonly (string | null)[]): string[] {
  return people.flatMap((person) => (person === null ? [] : (directory.get(person)?.userId ?? [])));
}
