/** What a student does in a class. */

import type { Press } from '../../../chat/input.js';
import { UserError } from '../../../chat/user-error.js';
import type { StudentAction } from '../../../classroom/commands.js';
import type { AnyQuestion } from '../../../classroom/questions.js';
import { accepts, isQuiz, readNumber } from '../../../classroom/questions-answers.js';
import { answerNoteKey } from '../../../classroom/recording.js';
import { type Classroom, isOpen, liveTableOf } from '../../../classroom/state.js';
import { hasPlayedOut } from '../../../classroom/steps.js';
import { askingFor } from '../../../classroom/student.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import { FOUND_ON_LIST } from '../../../screens/class/class-list.js';
import { LONGEST_ANSWER } from '../../../screens/class/forms.js';
import { notThatNumber } from '../../../screens/class/question.js';
import { absenceCard } from '../../../screens/class/steps.js';
import {
  ALREADY_ENDED,
  ANSWER_LENGTH,
  CARD_COMING,
  JOINED_BY_DM,
  reviewLaterCard,
} from '../../../screens/class/student-replies.js';
import type { ClassClick, PressedAnswer, StudentVerb } from '../../../screens/ids/class-ids.js';
import { WELCOME_BACK } from '../../../screens/table/replies.js';
import type { Person } from '../../../store/store.js';
import { stepKey } from '../../context/post-keys.js';
import { streamOf } from '../../context/services.js';
import { ownPageFor } from '../../outputs/class/own-page.js';
import { stagePosts, studentOf } from '../../outputs/class/student-posts.js';
import type { Caller } from '../caller.js';
import { showTable } from '../table/playing.js';
import { type AtTable, type InClass, requireFreeFor } from '../whereabouts.js';
import { requireMayJoin } from './guards.js';
import { claimEntry } from './rosters.js';

/** The newest open class in this class's channel, to offer to someone who pressed Join on an old one. */
async function openClassInChannel(
  { services }: Caller,
  { venue }: Classroom,
): Promise<{ id: string; title: string } | null> {
  const heads = await services.store.streams.list({
    kind: 'class',
    platform: venue.platform,
    space: venue.space,
    ended: false,
    limit: 20,
  });
  const classrooms = await Promise.all(heads.map(({ id }) => services.classes.read(id)));
  const classroom = classrooms.find(
    (each) => each !== null && isOpen(each) && each.venue.place?.channel === venue.place?.channel,
  );
  return classroom ? { id: classroom.id, title: classroom.protocol.title } : null;
}

async function actAsStudent(
  caller: Caller,
  classroom: Classroom,
  person: Person,
  action: StudentAction,
): Promise<InClass> {
  const outcome = await caller.services.classes.act(classroom.id, { kind: 'student', person: person.id, action });
  const participant = outcome.refusal === null ? outcome.state.participants.get(person.id) : undefined;
  if (outcome.refusal === null && participant) return { classroom: outcome.state, person, participant };
  const refusal = outcome.refusal ?? { kind: 'notJoined' };
  throw new UserError(
    classRefusalCard(refusal, refusal.kind === 'closed' ? await openClassInChannel(caller, classroom) : null),
  );
}

export async function classOfTable({ services }: Caller, { table, person }: AtTable): Promise<InClass | null> {
  const classroom = table.classLink && (await services.classes.read(table.classLink.classId));
  const participant = classroom?.participants.get(person.id);
  return classroom && participant ? { classroom, person, participant } : null;
}

/** Replies with the student's current card: their game's if they are playing, else the class's. */
export async function showClass(caller: Caller, { classroom, person, participant }: InClass): Promise<void> {
  const { services } = caller;
  const live = liveTableOf(classroom, participant);
  const table = live && (await services.tables.read(live.id));
  if (table?.end === null) return showTable(caller, { table, person });
  const absence =
    classroom.protocol.prolific !== undefined ||
    (hasPlayedOut(classroom, participant) && participant.status !== 'removed')
      ? null
      : absenceCard(studentOf(classroom, participant, person));
  const post = stagePosts(services, classroom, participant, person).at(-1);
  if (absence !== null) await caller.reply(absence);
  else if (post === undefined || live !== null) await caller.reply(CARD_COMING);
  else await caller.show(streamOf('class', classroom), post);
}

export async function leaveClass(caller: Caller, { classroom, person }: InClass): Promise<void> {
  const after = await actAsStudent(caller, classroom, person, { kind: 'leave' });
  await caller.reply(absenceCard(studentOf(after.classroom, after.participant, person)) ?? ALREADY_ENDED);
}

export async function returnToClass(caller: Caller, { classroom, person }: InClass): Promise<void> {
  if (classroom.homework === null) await requireFreeFor(caller, 'class', classroom.id);
  const after = await actAsStudent(caller, classroom, person, { kind: 'back' });
  if (liveTableOf(after.classroom, after.participant) === null) return showClass(caller, after);
  await caller.reply(WELCOME_BACK);
}

async function join(caller: Caller, classroom: Classroom): Promise<void> {
  if (isOpen(classroom) && classroom.homework === null) await requireFreeFor(caller, 'class', classroom.id);
  await requireMayJoin(caller, classroom);
  const person = await caller.meet(classroom.venue);
  const before = classroom.participants.get(person.id);
  const live = before && liveTableOf(classroom, before);
  const table = live && (await caller.services.tables.read(live.id));
  const away = table?.game?.chairs.some((chair) => chair.person === person.id && chair.away !== null);
  if (before && away) return returnToClass(caller, { classroom, person, participant: before });
  const after = await actAsStudent(caller, classroom, person, { kind: 'join' });
  if (before) return showClass(caller, after);
  // On Discord the welcome appears right here, as a private reply.
  if (classroom.venue.platform === 'slack') await caller.reply(JOINED_BY_DM);
}

function numberFor(question: AnyQuestion | undefined, typed: string): number {
  if (question === undefined || isQuiz(question) || question.kind !== 'number')
    throw new UserError(classRefusalCard({ kind: 'stale' }));
  const value = readNumber(typed);
  if (value === null || !accepts(question, [], value)) throw new UserError(notThatNumber(question));
  return value;
}

/** A written answer is kept as a note, so that it can be erased. The note is saved first, so no event points at nothing. */
async function answer(
  caller: Caller,
  { classroom, person, participant }: InClass,
  pressed: PressedAnswer,
  press: Press,
): Promise<void> {
  const question = askingFor(classroom, participant, pressed)?.question;
  const body = press.kind === 'submit' ? (press.answers.words ?? '').trim() : '';
  const given = { ...pressed, value: pressed.value === 'typed' ? numberFor(question, body) : pressed.value };
  if (given.value === 'written' && question && accepts(question, [], given.value)) {
    if (body === '' || body.length > LONGEST_ANSWER) throw new UserError(ANSWER_LENGTH);
    await caller.services.store.notes.save({
      streamId: classroom.id,
      key: answerNoteKey(person.id, given),
      personId: person.id,
      body,
    });
  }
  await actAsStudent(caller, classroom, person, { kind: 'answer', answer: given });
}

async function pressVerb(
  caller: Caller,
  inClass: InClass,
  verb: Exclude<StudentVerb, 'join'>,
  press: Press,
): Promise<unknown> {
  const { classroom, person } = inClass;
  const { services } = caller;
  switch (verb) {
    case 'show':
      return showClass(caller, inClass);
    case 'page':
      return caller.reply(
        (await ownPageFor(services, classroom, inClass.participant, person)) ?? reviewLaterCard(classroom.id),
      );
    case 'leave':
      return leaveClass(caller, inClass);
    case 'back':
      return returnToClass(caller, inClass);
    case 'agree':
    case 'refuse':
      return actAsStudent(caller, classroom, person, { kind: 'consent', agreed: verb === 'agree' });
    case 'play':
      return liveTableOf(classroom, inClass.participant)
        ? showClass(caller, inClass)
        : actAsStudent(caller, classroom, person, { kind: 'play' });
    case 'here':
      return actAsStudent(caller, classroom, person, { kind: 'here' });
    case 'ready':
      return actAsStudent(caller, classroom, person, { kind: 'readRules' });
    case 'claim': {
      await claimEntry(services, inClass, press, (claim) => actAsStudent(caller, classroom, person, claim));
      return caller.reply(FOUND_ON_LIST);
    }
    case 'dms':
    case 'replies':
      await services.people.update(person, { wantsDms: verb === 'dms' });
      return services.sweep.nudge(streamOf('class', classroom));
  }
}

/** Which of the student's cards holds this button. Null if the click leaves that card as it is. */
function stageOf(click: ClassClick): Parameters<typeof stepKey>[0] | null {
  if (click.kind === 'prefer') return 'closing';
  if (click.kind === 'student')
    return ['agree', 'refuse', 'ready', 'here', 'dms', 'replies'].includes(click.verb) ? 'welcome' : null;
  if (click.kind !== 'answer') return null;
  const { stage, table } = click.answer;
  return stage === 'rating' ? `after:${table}` : stage === 'closing' ? 'closing' : 'welcome';
}

export async function pressAsStudent(
  caller: Caller,
  classroom: Classroom,
  click: ClassClick,
  press: Press,
): Promise<void> {
  if (click.kind === 'student' && click.verb === 'join') return join(caller, classroom);
  const person = await caller.known(classroom.venue);
  const participant = person && classroom.participants.get(person.id);
  if (!person || !participant)
    throw new UserError(classRefusalCard({ kind: isOpen(classroom) ? 'notJoined' : 'closed' }));
  const inClass = { classroom, person, participant };
  const stage = stageOf(click);
  if (stage !== null) await caller.adopt(streamOf('class', classroom), stepKey(stage, person.id));
  if (click.kind === 'answer') await answer(caller, inClass, click.answer, press);
  else if (click.kind === 'prefer')
    await actAsStudent(caller, classroom, person, { kind: 'prefer', preference: click.preference });
  else if (click.kind === 'student' && click.verb !== 'join') await pressVerb(caller, inClass, click.verb, press);
}
