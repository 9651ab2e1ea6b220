/** Which class a host's typed command is for. It acts at once only on the class of the channel that it is typed in. */
import { UserError } from '../../../chat/user-error.js';
import { type Classroom, isOpen } from '../../../classroom/state.js';
import { NOT_HOSTING } from '../../../screens/class/host-replies.js';
import { type TypedVerb, whichClassCard } from '../../../screens/class/which-class.js';
import type { Caller } from '../caller.js';
import type { Hosted } from './host.js';

/** The list of a host's classes has a button for each, and a card holds only so many. */
export const MOST_LISTED = 20;

/** The sender's classes: those that have not ended come first, and then the newest. */
export async function hostedBy(caller: Caller): Promise<Hosted[]> {
  const people = await caller.people();
  const heads = [
    ...(await caller.streams({ kind: 'class', ended: false })),
    ...(await caller.streams({ kind: 'class', ended: true, limit: MOST_LISTED })),
  ];
  const classrooms = await Promise.all(heads.map(({ id }) => caller.services.classes.read(id)));
  return classrooms.flatMap((classroom) =>
    people.flatMap((host) =>
      classroom?.hosts.includes(host.id) && classroom.classes === null ? [{ classroom, host }] : [],
    ),
  );
}

export function isHere({ input }: Caller, { classroom }: Hosted): boolean {
  return classroom.venue.place?.channel === input.place.channel;
}

/** The channel's classes, newest first. A DM has none, but a host who has only ever had one class can mean no other. */
function nearby(caller: Caller, hosted: readonly Hosted[]): readonly Hosted[] {
  if (caller.input.direct && hosted.length === 1) return hosted;
  return hosted.filter((each) => isHere(caller, each)).sort((a, b) => b.classroom.openedAt - a.classroom.openedAt);
}

function isLive({ classroom }: Hosted): boolean {
  return classroom.homework === null && classroom.end === null;
}

/** Showing a desk changes nothing, and the desk names its class, so this never asks. */
export async function classToShow(caller: Caller): Promise<Hosted> {
  const hosted = await hostedBy(caller);
  const here = nearby(caller, hosted);
  const meant = here.find(isLive) ?? here[0] ?? hosted[0];
  if (meant === undefined) throw new UserError(NOT_HOSTING);
  return meant;
}

function isReport(verb: TypedVerb): boolean {
  return verb === 'debrief' || verb === 'export';
}

function canTake(classroom: Classroom, verb: TypedVerb): boolean {
  if (classroom.homework !== null && (verb === 'start' || verb === 'pause' || verb === 'resume')) return false;
  return isReport(verb) || (verb === 'cancel' ? classroom.end === null : isOpen(classroom));
}

/** Unless exactly one class here can take the command, it changes nothing, and asks with a button for each that can. */
export async function meantClass(caller: Caller, verb: TypedVerb): Promise<Hosted> {
  const hosted = await hostedBy(caller);
  if (hosted.length === 0) throw new UserError(NOT_HOSTING);
  const here = nearby(caller, hosted);
  const able = (among: readonly Hosted[]): Hosted[] => among.filter(({ classroom }) => canTake(classroom, verb));
  const candidates = able(here);
  const live = candidates.filter(isLive);
  const [first] = candidates;
  // Homework stays open beside a channel's lessons, so it is never what a command sent twice falls on.
  if (live.length === 1 && live[0]) return live[0];
  // Otherwise a report is on the channel's newest class, unless that is homework which followed a lesson.
  if (first && live.length === 0 && isReport(verb) && (first.classroom.homework === null || candidates.length === 1))
    return first;
  const choices = able(first ? here : hosted).map((each) => ({
    classroom: each.classroom,
    here: isHere(caller, each),
  }));
  throw new UserError(
    whichClassCard(verb, first ? null : (here.find(({ classroom }) => !isOpen(classroom))?.classroom ?? null), choices),
  );
}
