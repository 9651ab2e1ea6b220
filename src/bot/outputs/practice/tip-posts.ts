import { hasEnded } from '../../../analysis/dataset.js';
import { tipOf } from '../../../analysis/tip.js';
import type { Card } from '../../../chat/card.js';
import type { Classroom, Participant } from '../../../classroom/state.js';
import { gameToTip } from '../../../classroom/views.js';
import type { Post } from '../../../engine/post.js';
import { tipCard } from '../../../screens/practice/tip.js';
import type { Person } from '../../../store/store.js';
import { seatOf } from '../../../table/state.js';
import { privateRoutes } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { appraisedTable } from '../table/review.js';

export function tipPosts(services: Services, classroom: Classroom, participant: Participant, person: Person): Post[] {
  const id = gameToTip(classroom, participant);
  if (id === null) return [];
  const render = (): Card => tipCard({ takeaway: null, judged: 0 }, classroom.protocol);
  const prepare = async (): Promise<Card> => {
    const table = await appraisedTable(services, id, person);
    const seat = table && seatOf(table.game, person.id);
    return table !== null && seat !== null && hasEnded(table) ? tipCard(tipOf(table, seat), table.options) : render();
  };
  const to = privateRoutes(person, person.wantsDms);
  return [{ key: `tip:${id}:${person.id}`, to, priority: 'tidy', manner: 'once', render, prepare }];
}
