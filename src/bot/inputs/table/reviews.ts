import { hasEnded } from '../../../analysis/dataset.js';
import { UserError } from '../../../chat/user-error.js';
import { reviewLaterCard } from '../../../screens/class/student-replies.js';
import { dailyReviewLaterCard } from '../../../screens/practice/daily.js';
import { NOTHING_TO_REVIEW, REVIEW_AFTER_GAME } from '../../../screens/review/replies.js';
import { hiddenUntil } from '../../../table/views.js';
import { reviewFor } from '../../outputs/table/review.js';
import type { Caller } from '../caller.js';
import { type AtTable, tableOfThread, tablesOfCaller } from '../whereabouts.js';

export async function sendReview(caller: Caller, { table, person }: AtTable): Promise<void> {
  const cards = await reviewFor(caller.services, table.id, person, true);
  for (const card of cards) await caller.reply(card);
  if (cards.length > 0) return;
  if (table.kind === 'class') throw new UserError(reviewLaterCard(table.classLink.classId));
  throw new UserError(table.kind === 'daily' ? dailyReviewLaterCard(hiddenUntil(table)) : REVIEW_AFTER_GAME);
}

export async function reviewLastGame(caller: Caller): Promise<void> {
  const ended = async (): Promise<AtTable | undefined> =>
    (await tablesOfCaller(caller, { ended: true, limit: 20 }))
      .filter(({ table }) => hasEnded(table))
      .sort((a, b) => (b.table.end?.at ?? 0) - (a.table.end?.at ?? 0))[0];
  const at = (await tableOfThread(caller)) ?? (await ended());
  if (at === undefined) throw new UserError(NOTHING_TO_REVIEW);
  await sendReview(caller, at);
}
