import { type EndedTable, hasEnded } from '../../../analysis/dataset.js';
import { reviewOf } from '../../../analysis/review.js';
import { SECOND } from '../../../base/time.js';
import type { Attachment, Card } from '../../../chat/card.js';
import type { Classroom } from '../../../classroom/state.js';
import { maySeeReview } from '../../../classroom/views.js';
import { seatNames } from '../../../screens/names.js';
import { reviewCards, shortReviewCard } from '../../../screens/review/review.js';
import type { Person } from '../../../store/store.js';
import { peopleAt, seatOf, type Table } from '../../../table/state.js';
import { isAppraised } from '../../../table/thinking.js';
import { dealOf, publicView } from '../../../table/views.js';
import type { Services } from '../../context/services.js';

const APPRAISAL_WAIT = 10 * SECOND;

/** Waits a little for the person's own moves in an ended game to be judged. */
export function appraisedTable({ tables }: Services, id: string, person: Person): Promise<Table | null> {
  const ready = (each: Table): boolean => each.end === null || isAppraised(each, seatOf(each.game, person.id));
  return tables.until(id, ready, APPRAISAL_WAIT);
}

async function chartOf({ workers }: Services, { game }: EndedTable): Promise<Attachment[]> {
  // A review is worth sending without its picture.
  return workers.run('chart', { deal: dealOf(game), turns: game.turns, rules: game.rules }, 'report').then(
    (chart) => [chart],
    () => [],
  );
}

/** A class that explains its help sends one short card unasked, with the rest behind a button. */
export function isShort(classroom: Classroom | null): boolean {
  return classroom?.protocol.explain ?? false;
}

/**
 * Empty unless the game has ended and is revealed to this person. A game whose chart was not posted in a thread has it
 * here, though in a class only when `asked`, since a room's worth of pictures at once would hold up the debrief.
 */
export async function reviewFor(services: Services, id: string, person: Person, asked = false): Promise<Card[]> {
  const table = await appraisedTable(services, id, person);
  const seat = table && seatOf(table.game, person.id);
  if (table === null || seat === null || !hasEnded(table)) return [];
  const classroom = table.classLink && (await services.classes.read(table.classLink.classId));
  if (!maySeeReview(table, classroom, person.id, services.clock.now())) return [];
  const names = seatNames(publicView(table, table.game), await services.people.lookUp(peopleAt(table)));
  if (!asked && isShort(classroom)) return [shortReviewCard(reviewOf(table, seat), names)];
  const cards = reviewCards(reviewOf(table, seat), names);
  if (!services.charts || !(table.kind === 'class' ? asked : table.venue.place === null)) return cards;
  const files = await chartOf(services, table);
  return cards.map((card) => (card === cards.at(-1) && files.length > 0 ? { ...card, files } : card));
}
