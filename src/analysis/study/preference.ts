/** Which help people preferred, set against what they earned with each. */
import type { Preference } from '../../classroom/record.js';
import { HELPS } from '../../table/options.js';
import type { Dataset } from '../dataset.js';
import { isAnalysed } from '../effects.js';
import { type Estimate, meanOf, shareOf } from '../estimate.js';
import { groupBy } from '../regression.js';
import type { SeatRow } from '../rows.js';

export interface PreferenceResults {
  /** `gainCents` is a player's mean gain in that mode's games. */
  readonly modes: Readonly<Partial<Record<Preference, { readonly share: Estimate; readonly gainCents: Estimate }>>>;
  /** A person's mean gain in the mode that they preferred, less that in their other modes. */
  readonly preferredLeadCents: Estimate;
}

function meanGain(seats: readonly SeatRow[]): number {
  return seats.reduce((sum, seat) => sum + seat.gain, 0) / seats.length;
}

export function preferenceResultsOf({ classes }: Dataset, allSeats: readonly SeatRow[]): PreferenceResults {
  // A game in a mode of one's own choosing comes after the vote, and has no one mode.
  const seats = allSeats.filter(({ game }) => isAnalysed(game) && game.mode !== 'chosen');
  const byPerson = groupBy(seats, ({ game, person }) => `${game.table.classLink?.classId} ${person}`);
  const votes = classes.flatMap(({ id, participants }) =>
    participants.flatMap(({ person, groupId, preferred }) =>
      preferred === null || groupId === null
        ? []
        : [{ cluster: groupId, preferred, played: byPerson.get(`${id} ${person}`) ?? [] }],
    ),
  );
  const choices = [...HELPS, 'none' as const].filter(
    (mode) => votes.some(({ preferred }) => preferred === mode) || seats.some(({ game }) => game.mode === mode),
  );
  return {
    modes: Object.fromEntries(
      choices.map((mode) => [
        mode,
        {
          share: shareOf(votes, ({ preferred }) => preferred === mode),
          gainCents: meanOf(seats, ({ game, gain }) => (game.mode === mode ? gain : null)),
        },
      ]),
    ),
    preferredLeadCents: meanOf(votes, ({ preferred, played }) => {
      const liked = played.filter(({ game }) => game.mode === preferred);
      const others = played.filter(({ game }) => game.mode !== preferred);
      return liked.length === 0 || others.length === 0 ? null : meanGain(liked) - meanGain(others);
    }),
  };
}
