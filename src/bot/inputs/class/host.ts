import { UserError } from '../../../chat/user-error.js';
import type { HostAction } from '../../../classroom/commands.js';
import type { Classroom } from '../../../classroom/state.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import type { Person } from '../../../store/store.js';
import type { Caller } from '../caller.js';

/** A class, and the sender as one of its hosts. */
export interface Hosted {
  readonly classroom: Classroom;
  readonly host: Person;
}

export async function asHost(caller: Caller, classroom: Classroom): Promise<Hosted> {
  const host = await caller.known(classroom.venue);
  if (host === null || !classroom.hosts.includes(host.id)) throw new UserError(classRefusalCard({ kind: 'notHost' }));
  return { classroom, host };
}

export async function actAsHost(
  { services }: Caller,
  { classroom, host }: Hosted,
  action: HostAction,
): Promise<Classroom> {
  const outcome = await services.classes.act(classroom.id, { kind: 'host', person: host.id, action });
  if (outcome.refusal !== null) throw new UserError(classRefusalCard(outcome.refusal));
  return outcome.state;
}

/** The student whom a host picked in a form. */
export async function chosenStudent(
  { services }: Caller,
  { classroom }: Hosted,
  userId: string | undefined,
): Promise<Person> {
  const people = await services.people.find(classroom.venue.platform, userId ?? '');
  const person = people.find(({ id }) => classroom.participants.has(id));
  if (person === undefined) throw new UserError(classRefusalCard({ kind: 'noSuchStudent' }));
  return person;
}
