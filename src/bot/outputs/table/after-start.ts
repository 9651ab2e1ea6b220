/**
 * When the bot starts, everyone in a live game is sent their card again. The database may be an old backup, and then
 * the cards that people are looking at are from later turns than any that it knows.
 */
import type { Post } from '../../../engine/post.js';
import { waitingCard } from '../../../screens/table/seat.js';
import { privateView } from '../../../table/views.js';
import { decisionPost, type SeatContext, seatRoutes } from './seat-posts.js';

export function afterStartPosts(context: SeatContext): Post[] {
  const { services, table, game, seat, person, names } = context;
  const { startedAt } = services;
  if (table.options.pace !== 'live' || game.chairs[seat].away !== null) return [];
  // A browser asks for its cards when it connects.
  if (person.platform === 'web') return [];
  const openThen = game.decisions.filter(
    ({ openedAt, made }) => openedAt < startedAt && (made?.at ?? startedAt) >= startedAt,
  );
  const own = openThen.find((decision) => decision.seat === seat);
  const key = `start:${startedAt}:${person.id}`;
  if (own === undefined) {
    if (table.end !== null || openThen.every(({ made }) => made !== null)) return [];
    const render: Post['render'] = () => waitingCard(privateView(table, game, seat), names);
    return [{ key, to: seatRoutes(context), priority: 'tidy', manner: 'once', render }];
  }
  // A card that has started no clock is on its way already.
  if (own.delivery === null || own.delivery.at >= startedAt) return [];
  const { to, render } = decisionPost(context, own);
  const open = own.made === null && table.end === null;
  return [{ key, to, priority: open ? 'result' : 'tidy', manner: open ? 'live' : 'editOnly', render }];
}
