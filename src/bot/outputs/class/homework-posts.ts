/** The messages that only homework has: its one reminder, and word of an extension. */
import type { Card } from '../../../chat/card.js';
import { mayGoOn, progressOf, reminderTime, workSet } from '../../../classroom/homework-progress.js';
import { dueFor, type Homework, isPastDue } from '../../../classroom/homework-state.js';
import { type Classroom, isOpen, presentIn } from '../../../classroom/state.js';
import type { Post } from '../../../engine/post.js';
import {
  channelReminderCard,
  extensionCard,
  homeworkLobbyCard,
  reminderCard,
} from '../../../screens/class/homework.js';
import type { Person } from '../../../store/store.js';
import { placesOf, privateRoutes } from '../../context/routes.js';
import type { Services } from '../../context/services.js';

export function homeworkLobby(classroom: Classroom, homework: Homework): Card {
  const due = { at: homework.due.at, passed: homework.due.at <= homework.closedThrough };
  return homeworkLobbyCard(classroom, workSet(classroom, homework), due, isOpen(classroom));
}

/** By DM first, since the student is not at their screen. */
function dmPost(person: Person | undefined, key: string, render: Post['render']): Post[] {
  return person
    ? [{ key: `${key}:${person.id}`, to: privateRoutes(person, true), priority: 'tidy', manner: 'once', render }]
    : [];
}

export async function homeworkPosts({ clock, people }: Services, classroom: Classroom): Promise<Post[]> {
  const { homework, participants } = classroom;
  if (homework === null || !isOpen(classroom)) return [];
  const now = clock.now();
  const known = await people.lookUp([...participants.keys(), ...homework.extensions.keys()]);
  const reminders = presentIn(classroom).flatMap((participant) => {
    const at = reminderTime(dueFor(homework, participant.person));
    if (now < at || participant.joinedAt >= at) return [];
    const progress = progressOf(classroom, homework, participant);
    return mayGoOn(progress)
      ? dmPost(known.get(participant.person), 'reminder', () => reminderCard(classroom, progress))
      : [];
  });
  const extensions = [...homework.extensions].flatMap(([student, { at }]) =>
    isPastDue(homework, student)
      ? []
      : dmPost(known.get(student), `extension:${at}`, () => extensionCard(classroom, at, participants.has(student))),
  );
  const { due } = homework;
  const inChannel: Post = {
    key: 'reminder',
    to: placesOf(classroom.venue.place),
    priority: 'result',
    manner: 'once',
    render: () => channelReminderCard(classroom, due.at),
  };
  return [...(now >= reminderTime(due) && now < due.at ? [inChannel] : []), ...extensions, ...reminders];
}
