/** The private messages of one student, apart from their games. */

import { type Card, notice } from '../../../chat/card.js';
import { variantsOf } from '../../../classroom/arms.js';
import { decisionGradeOf } from '../../../classroom/decision-grade.js';
import { gradeOf } from '../../../classroom/grades.js';
import { progressOf } from '../../../classroom/homework-progress.js';
import type { Protocol } from '../../../classroom/protocol.js';
import { type Classroom, type ClassTable, isOpen, type Participant, tablesOf } from '../../../classroom/state.js';
import {
  closingStep,
  gainsOf,
  hasPlayedOut,
  helpsForAll,
  lastMarked,
  ratingStep,
  readyAfterGame,
  welcomeStep,
} from '../../../classroom/steps.js';
import { dealsInPlay, gameToReview } from '../../../classroom/views.js';
import type { Post } from '../../../engine/post.js';
import {
  absenceCard,
  afterGameCard,
  claimCard,
  closingCard,
  type Student,
  welcomeCard,
} from '../../../screens/class/steps.js';
import type { Person } from '../../../store/store.js';
import { hasQuietReplies, isLarge, keepsOneCard } from '../../context/one-card.js';
import { stepKey } from '../../context/post-keys.js';
import { privateRoutes } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { tipPosts } from '../practice/tip-posts.js';
import { exitCardFor, waitingRoomCard } from '../prolific/cards.js';
import { reviewPosts } from '../table/review-posts.js';
import { ownPagePosts } from './own-page.js';

export function studentOf(classroom: Classroom, participant: Participant, person: Person): Student {
  const parts = decisionGradeOf(classroom, participant);
  return {
    classroom: classroom.id,
    protocol: classroom.protocol,
    variants: variantsOf(classroom.protocol),
    helps: helpsForAll(classroom.protocol),
    status: participant.status,
    started: classroom.start !== null,
    seated: participant.tables.length > 0,
    closed: !isOpen(classroom),
    dealsInPlay: dealsInPlay(classroom),
    inCourse: classroom.courseId !== null,
    unlisted: participant.listing?.row === null,
    grade: parts && { parts, grade: gradeOf(classroom, participant) ?? 0 },
    homework: classroom.homework && progressOf(classroom, classroom.homework, participant),
    wantsDms: person.platform === 'discord' ? person.wantsDms : null,
  };
}

export function personalPost(person: Person, key: string, render: Post['render']): Post {
  return { key, to: privateRoutes(person, person.wantsDms), priority: 'result', manner: 'once', render };
}

/** They have rated their last game, or had their time to. */
function hasRated({ clock }: Services, classroom: Classroom, participant: Participant): boolean {
  return classroom.end !== null || (readyAfterGame(classroom, participant) ?? 0) <= clock.now();
}

/** One message for each stage, in order. The last is the one in front of them. */
export function stagePosts(services: Services, classroom: Classroom, participant: Participant, person: Person): Post[] {
  const exit = exitCardFor(classroom, participant, hasRated(services, classroom, participant));
  if (exit !== null)
    return [{ ...personalPost(person, `exit:${person.id}`, () => exit), priority: 'prompt', manner: 'live' }];
  const student = (): Student => studentOf(classroom, participant, person);
  const present = participant.status === 'present';
  const inPlace = keepsOneCard(services, classroom, person);
  // Where replies expire, one that fails after a game shows who went long without a click. The table calls them instead.
  const mayCall = !person.wantsDms && (participant.tables.length === 0 || !hasQuietReplies(services, person));
  // Students tap through these, so an edit is urgent only while its card asks something.
  const stage = (step: Parameters<typeof stepKey>[0], asking: boolean, render: Post['render']): Post => ({
    ...personalPost(person, stepKey(step, person.id), render),
    priority: asking && present ? 'prompt' : 'tidy',
    manner: 'live',
    inPlace,
    onDetour: present && asking && mayCall ? () => services.classes.act(classroom.id, { kind: 'call' }) : undefined,
  });
  const welcome = welcomeStep(classroom, participant);
  const room = waitingRoomCard(classroom, participant);
  const posts = [
    stage('welcome', welcome.kind !== 'ready' || room !== null, () => {
      const absence = participant.tables.length === 0 ? absenceCard(student()) : null;
      return room ?? absence ?? welcomeCard(student(), welcome, lastMarked(classroom, participant));
    }),
  ];
  for (const game of gainsOf(classroom, participant)) {
    const asking = ratingStep(classroom, participant, game.table);
    const latest = game.table.id === participant.tables.at(-1);
    const waiting = latest && !hasPlayedOut(classroom, participant);
    const post = stage(`after:${game.table.id}`, asking !== null && latest, () =>
      afterGameCard(student(), game, asking, waiting),
    );
    posts.push({
      ...post,
      manner: latest && participant.status !== 'removed' ? 'live' : 'editOnly',
      final: asking === null && !waiting,
    });
  }
  const closing = closingStep(classroom, participant);
  if (closing !== null && hasRated(services, classroom, participant) && participant.status !== 'removed') {
    const post = stage('closing', closing.kind !== 'done', () =>
      closingCard(student(), closing, gainsOf(classroom, participant)),
    );
    posts.push({ ...post, priority: closing.kind === 'done' ? 'result' : post.priority });
  }
  // An earlier stage that is not yet out must not take the place of a later one.
  return inPlace ? posts.map((post) => (post === posts.at(-1) ? post : { ...post, manner: 'editOnly' })) : posts;
}

/** News that an edit would not bring to their notice. */
function noticePosts(services: Services, classroom: Classroom, participant: Participant, person: Person): Post[] {
  // Nothing may come after a completion code, or between someone and it.
  if (classroom.protocol.prolific !== undefined) return [];
  const { status, activeAt, listing } = participant;
  const posts: Post[] = [];
  if (status === 'released' || (status === 'removed' && participant.tables.length === 0)) {
    const render: Post['render'] = () => absenceCard(studentOf(classroom, participant, person)) ?? notice('');
    posts.push(personalPost(person, `${status}:${activeAt}:${person.id}`, render));
  }
  if (status === 'present' && listing?.row === null && welcomeStep(classroom, participant).kind === 'ready') {
    posts.push({ ...personalPost(person, `claim:${person.id}`, () => claimCard(classroom.id)), priority: 'tidy' });
  }
  // The last game's review comes unasked, and the closing card has a button for each of the others.
  const last = gameToReview(classroom, participant);
  if (last !== null)
    posts.push(
      ...reviewPosts(services, last, person, privateRoutes(person, person.wantsDms), classroom),
      ...ownPagePosts(services, classroom, participant, person),
    );
  return posts;
}

/** A student's posts, and all that they were made from. */
interface Planned {
  readonly posts: readonly Post[];
  readonly person: Person;
  readonly shared: readonly unknown[];
  readonly tables: readonly ClassTable[];
  /** When their time to rate a game runs out. */
  readonly until: number;
}

const planned = new WeakMap<Participant, Planned>();

const sharedBases = new WeakMap<Classroom, readonly unknown[]>();
const latestBases = new WeakMap<Protocol, readonly unknown[]>();

/** All of a class that any student's card can show. It is the same list for as long as none of that changes. */
function sharedBasis(classroom: Classroom): readonly unknown[] {
  const known = sharedBases.get(classroom);
  if (known !== undefined) return known;
  const { participants, tables, orders, ...shared } = classroom;
  const [parts, latest] = [
    [isLarge(classroom), dealsInPlay(classroom), ...Object.values(shared)],
    latestBases.get(classroom.protocol),
  ];
  const basis = latest?.every((part, index) => part === parts[index]) ? latest : parts;
  sharedBases.set(classroom, basis);
  latestBases.set(classroom.protocol, basis);
  return basis;
}

/** None of a student's cards shows the time. */
function drawnOnce(post: Post): Post {
  let card: Card | undefined;
  return { ...post, reused: true, render: (now) => (card ??= post.render(now)) };
}

/** Every click in a class brings a pass over all its students, so those whom it left alone keep their posts. */
export function studentPosts(
  services: Services,
  classroom: Classroom,
  participant: Participant,
  person: Person,
): readonly Post[] {
  const [old, shared, now] = [planned.get(participant), sharedBasis(classroom), services.clock.now()];
  const isCurrent = (table: ClassTable): boolean => classroom.tables.get(table.id) === table;
  if (old?.person === person && old.shared === shared && now < old.until && old.tables.every(isCurrent))
    return old.posts;
  const ratedAt = readyAfterGame(classroom, participant) ?? 0;
  const until = ratedAt > now ? ratedAt : Number.POSITIVE_INFINITY;
  const posts = [stagePosts, noticePosts, tipPosts]
    .flatMap((make) => make(services, classroom, participant, person))
    .map(drawnOnce);
  planned.set(participant, { posts, person, shared, tables: tablesOf(classroom, participant), until });
  return posts;
}
