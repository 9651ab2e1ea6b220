import type { Classroom } from '../../../classroom/state.js';
import type { Job } from '../../../engine/post.js';
import { withMatches } from '../../context/rosters.js';
import type { Services } from '../../context/services.js';

/** Looks for each newcomer on the class list. */
export function matchJobs(services: Services, classroom: Classroom): Job[] {
  if (classroom.roster === null || [...classroom.participants.values()].every(({ listing }) => listing !== null))
    return [];
  return [{ key: 'match', run: () => withMatches(services, classroom) }];
}
