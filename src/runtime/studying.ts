/** What a student does in a class. */
import type { Action } from '../chat/input.js';
import type { StudentAction } from '../classroom/commands.js';
import type { Answer } from '../classroom/events.js';
import { answerNoteKey } from '../classroom/recording.js';
import { type Classroom, isOpen, liveTableOf } from '../classroom/state.js';
import { hasPlayedOut } from '../classroom/steps.js';
import { fitsQuestion } from '../classroom/student.js';
import { classRefusalCard } from '../screens/class-channel.js';
import { LONGEST_ANSWER } from '../screens/class-forms.js';
import type { ClassClick, StudentVerb } from '../screens/class-ids.js';
import { absenceCard } from '../screens/class-steps.js';
import type { Person } from '../store/store.js';
import { type Caller, Objection } from './caller.js';
import { showTable } from './playing.js';
import { requireRow } from './rosters.js';
import { streamOf } from './services.js';
import { stagePosts, stepKey, studentOf } from './student-posts.js';
import { type AtTable, type InClass, requireRoomFor } from './whereabouts.js';

type Press = Extract<Action, { kind: 'click' | 'submit' }>;

/** The newest open class in the same channel. */
async function openBeside({ services }: Caller, { venue }: Classroom): Promise<{ id: string; title: string } | null> {
  const heads = await services.store.streams.list({
    kind: 'class',
    platform: venue.platform,
    space: venue.space,
    ended: false,
    limit: 20,
  });
  const rooms = await Promise.all(heads.map(({ id }) => services.classes.read(id)));
  const room = rooms.find(
    (each) => each !== null && isOpen(each) && each.venue.place?.channel === venue.place?.channel,
  );
  return room ? { id: room.id, title: room.protocol.title } : null;
}

async function study(caller: Caller, room: Classroom, person: Person, action: StudentAction): Promise<InClass> {
  const outcome = await caller.services.classes.act(room.id, { kind: 'student', person: person.id, action });
  const participant = outcome.refusal === null ? outcome.state.participants.get(person.id) : undefined;
  if (outcome.refusal === null && participant) return { room: outcome.state, person, participant };
  const refusal = outcome.refusal ?? { kind: 'notJoined' };
  throw new Objection(classRefusalCard(refusal, refusal.kind === 'closed' ? await openBeside(caller, room) : null));
}

export async function classAround({ services }: Caller, { table, person }: AtTable): Promise<InClass | null> {
  const room = table.lesson && (await services.classes.read(table.lesson.classId));
  const participant = room?.participants.get(person.id);
  return room && participant ? { room, person, participant } : null;
}

/** "Where is my game?" */
export async function showClass(caller: Caller, { room, person, participant }: InClass): Promise<void> {
  const { services } = caller;
  const live = liveTableOf(room, participant);
  const table = live && (await services.tables.read(live.id));
  if (table?.end === null) return showTable(caller, { table, person });
  const absence =
    hasPlayedOut(room, participant) && participant.status !== 'removed'
      ? null
      : absenceCard(studentOf(room, participant, person));
  const post = stagePosts(services, room, participant, person).at(-1);
  if (absence !== null) await caller.reply(absence);
  else if (post === undefined || live !== null) await caller.reply('Your next card is on its way.');
  else await caller.show(streamOf('class', room), post);
}

export async function leaveClass(caller: Caller, { room, person }: InClass): Promise<void> {
  const after = await study(caller, room, person, { kind: 'leave' });
  await caller.reply(absenceCard(studentOf(after.room, after.participant, person)) ?? 'That class has already ended.');
}

export async function returnToClass(caller: Caller, { room, person }: InClass): Promise<void> {
  await requireRoomFor(caller, 'class', room.id);
  const after = await study(caller, room, person, { kind: 'back' });
  if (liveTableOf(after.room, after.participant) === null) return showClass(caller, after);
  await caller.reply('Welcome back. The seat is yours again, and your next card is on its way.');
}

async function join(caller: Caller, room: Classroom): Promise<void> {
  if (isOpen(room)) await requireRoomFor(caller, 'class', room.id);
  const person = await caller.meet(room.venue);
  const before = room.participants.get(person.id);
  const live = before && liveTableOf(room, before);
  const table = live && (await caller.services.tables.read(live.id));
  const away = table?.game?.chairs.some((chair) => chair.person === person.id && chair.away !== null);
  if (before && away) return returnToClass(caller, { room, person, participant: before });
  const after = await study(caller, room, person, { kind: 'join' });
  if (before) return showClass(caller, after);
  // On Discord the welcome appears right here, as a private reply.
  if (room.venue.platform === 'slack') await caller.reply('You’re in. Your first card is coming by DM, under Apps.');
}

/** Words are stored before the event that says they exist, and only if they answer the question being asked. */
async function answer(
  caller: Caller,
  { room, person, participant }: InClass,
  given: Answer,
  press: Press,
): Promise<void> {
  if (given.value === 'written' && fitsQuestion(room, participant, given)) {
    const body = press.kind === 'submit' ? (press.answers.words ?? '').trim() : '';
    if (body === '' || body.length > LONGEST_ANSWER)
      throw new Objection(`Please write 1 to ${LONGEST_ANSWER} characters, or press Skip.`);
    await caller.services.store.notes.save({
      streamId: room.id,
      key: answerNoteKey(person.id, given),
      personId: person.id,
      body,
    });
  }
  await study(caller, room, person, { kind: 'answer', answer: given });
}

async function pressVerb(
  caller: Caller,
  inClass: InClass,
  verb: Exclude<StudentVerb, 'join'>,
  press: Press,
): Promise<unknown> {
  const { room, person } = inClass;
  const { services } = caller;
  switch (verb) {
    case 'show':
      return showClass(caller, inClass);
    case 'leave':
      return leaveClass(caller, inClass);
    case 'back':
      return returnToClass(caller, inClass);
    case 'agree':
    case 'refuse':
      return study(caller, room, person, { kind: 'consent', agreed: verb === 'agree' });
    case 'ready':
      return study(caller, room, person, { kind: 'readRules' });
    case 'claim': {
      const row = await requireRow(services, room, press.kind === 'submit' ? (press.answers.entry ?? '') : '');
      await study(caller, room, person, { kind: 'claim', row });
      return caller.reply('Thank you. I have found you on the class list.');
    }
    case 'dms':
    case 'replies':
      await services.people.update(person, { wantsDms: verb === 'dms' });
      return services.sweep.nudge(streamOf('class', room));
  }
}

/** The stage whose card holds this button, if it is one that the press changes. */
function stageOf(click: ClassClick): Parameters<typeof stepKey>[0] | null {
  if (click.kind === 'prefer') return 'closing';
  if (click.kind === 'student')
    return ['agree', 'refuse', 'ready', 'dms', 'replies'].includes(click.verb) ? 'welcome' : null;
  if (click.kind !== 'answer') return null;
  const { stage, table } = click.answer;
  return stage === 'rating' ? `after:${table}` : stage === 'closing' ? 'closing' : 'welcome';
}

export async function pressAsStudent(caller: Caller, room: Classroom, click: ClassClick, press: Press): Promise<void> {
  if (click.kind === 'student' && click.verb === 'join') return join(caller, room);
  const person = await caller.known(room.venue);
  const participant = person && room.participants.get(person.id);
  if (!person || !participant) throw new Objection(classRefusalCard({ kind: isOpen(room) ? 'notJoined' : 'closed' }));
  const inClass = { room, person, participant };
  const stage = stageOf(click);
  if (stage !== null) await caller.adopt(streamOf('class', room), stepKey(stage, person.id));
  if (click.kind === 'answer') await answer(caller, inClass, click.answer, press);
  else if (click.kind === 'prefer') await study(caller, room, person, { kind: 'prefer', preference: click.preference });
  else if (click.kind === 'student' && click.verb !== 'join') await pressVerb(caller, inClass, click.verb, press);
}
