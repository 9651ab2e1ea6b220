import { FEWEST_IN_POOL } from '../../../analysis/debrief/anonymity.js';
import { studentSummaryOf } from '../../../analysis/student-summary.js';
import { type Card, notice } from '../../../chat/card.js';
import type { Classroom, Participant } from '../../../classroom/state.js';
import { helpsIn } from '../../../classroom/steps.js';
import type { Post } from '../../../engine/post.js';
import { file } from '../../../screens/class/handout.js';
import { OWN_PAGE_NOT_READY, ownPageCard } from '../../../screens/class/own-page.js';
import type { Person } from '../../../store/store.js';
import { type OwnGame, reviewableGame } from '../../context/reviewable.js';
import { privateRoutes } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { appraisedTable } from '../table/review.js';

/** Null until the student may see their reviews. */
export async function ownPageFor(
  services: Services,
  { protocol }: Classroom,
  participant: Participant,
  person: Person,
): Promise<Card | null> {
  const games: OwnGame[] = [];
  for (const id of participant.tables) {
    await appraisedTable(services, id, person);
    const game = await reviewableGame(services, id, person.id);
    if (game !== null) games.push(game);
  }
  if (games.length === 0) return null;
  const summary = studentSummaryOf(protocol.title, games);
  return ownPageCard(summary, file('my-page.html', await services.workers.run('studentPage', summary, 'report')));
}

/** A small team's debrief can have no figure on use of AI, so there each person is sent their own, unasked. */
export function ownPagePosts(
  services: Services,
  classroom: Classroom,
  participant: Participant,
  person: Person,
): Post[] {
  const { protocol, homework, participants } = classroom;
  if (homework !== null || protocol.preset === 'study' || helpsIn(protocol.modes).length === 0) return [];
  if ([...participants.values()].filter(({ tables }) => tables.length > 0).length >= FEWEST_IN_POOL) return [];
  const lost = notice(OWN_PAGE_NOT_READY);
  return [
    {
      key: `page:${person.id}`,
      to: privateRoutes(person, person.wantsDms),
      priority: 'tidy',
      manner: 'once',
      render: () => lost,
      prepare: async () => (await ownPageFor(services, classroom, participant, person)) ?? lost,
    },
  ];
}
