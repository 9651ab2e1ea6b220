import type { Classroom } from '../../../classroom/state.js';
import type { Job } from '../../../engine/post.js';
import { rosterOf, rowsOf } from '../../context/rosters.js';
import type { Services } from '../../context/services.js';

export function matchJobs(services: Services, classroom: Classroom): Job[] {
  const key = classroom.roster;
  if (key === null || [...classroom.participants.values()].every(({ listing }) => listing !== null)) return [];
  const run = async (): Promise<unknown> => {
    const roster = await rosterOf(services, classroom);
    const rows =
      roster === null
        ? new Map([...classroom.participants.keys()].map((person) => [person, null]))
        : await rowsOf(services, classroom, roster);
    return services.classes.act(classroom.id, { kind: 'matched', roster: key, rows });
  };
  return [{ key: 'match', run }];
}
