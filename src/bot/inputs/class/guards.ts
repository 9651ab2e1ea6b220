/** The class's rules for someone who has been in it, was forgotten, and comes back under a new pseudonym. */

import { UserError } from '../../../chat/user-error.js';
import type { Classroom } from '../../../classroom/state.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import { PLAYED_BEFORE } from '../../../screens/forget.js';
import { TURNED_AWAY } from '../../../screens/prolific/participant.js';
import { traceOf } from '../../context/forgotten.js';
import type { Caller } from '../caller.js';

/** A second seat would be paid twice, and on shared deals would know another seat's values. */
export async function requireMayJoin({ services, input }: Caller, classroom: Classroom): Promise<void> {
  if (classroom.protocol.prolific !== undefined) throw new UserError(TURNED_AWAY.linkOnly);
  const { removed, played } = await traceOf(services, classroom, input.sender);
  if (removed) throw new UserError(classRefusalCard({ kind: 'removed' }));
  if (played) throw new UserError(PLAYED_BEFORE);
}

/** A host's results leave out the tables that they sat at, and a forgotten player's can no longer be found. */
export async function requireMayHost({ services }: Caller, classroom: Classroom, userId: string): Promise<void> {
  const { played } = await traceOf(services, classroom, { platform: classroom.venue.platform, userId });
  if (played) throw new UserError(classRefusalCard({ kind: 'hasPlayed' }));
}
