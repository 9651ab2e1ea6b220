import type { Card } from '../../../chat/card.js';
import type { Address, Post } from '../../../engine/post.js';
import type { Seat } from '../../../game/seat.js';
import type { Names } from '../../../screens/names.js';
import { decisionCard } from '../../../screens/table/decision.js';
import { privateRevealCard } from '../../../screens/table/ending.js';
import { awayCard, reminderCard, valuesCard } from '../../../screens/table/seat.js';
import type { Person } from '../../../store/store.js';
import { awaitsDelivery } from '../../../table/clock.js';
import { controllerOf, type Decision, type Game, type Table } from '../../../table/state.js';
import { isAppraised, showsAdvice } from '../../../table/thinking.js';
import { decisionView, type PrivateView, privateView, revealOf } from '../../../table/views.js';
import { privateRoutes } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { reviewPosts } from './review-posts.js';

/** Cards older than this many turns are left as they are. */
const TURNS_KEPT_FRESH = 3;

export interface SeatContext {
  readonly services: Services;
  readonly table: Table;
  readonly game: Game;
  readonly seat: Seat;
  readonly person: Person;
  readonly names: Names;
}

export function seatRoutes({ table, game, seat, person }: SeatContext): Address[] {
  return privateRoutes(person, (table.kind === 'casual' || person.wantsDms) && !game.chairs[seat].unreachable);
}

function privatePost(context: SeatContext, key: string, render: (view: PrivateView, now: number) => Card): Post {
  const { services, table, game, seat, person } = context;
  return {
    key: `${key}:${person.id}`,
    to: seatRoutes(context),
    priority: 'prompt',
    manner: 'once',
    render: (now) => render(privateView(table, game, seat), now),
    onDetour: () => services.tables.act(table.id, { kind: 'unreachable', seat }),
  };
}

/** A search is quick, so a first card waits for unasked advice rather than arrive without it. A model is not. */
function waitsForAdvice(table: Table, decision: Decision): boolean {
  const { policy } = table.options.assistant;
  return showsAdvice(table, decision) && decision.advice === null && policy !== 'llm' && policy !== 'llm-refined';
}

export function decisionPost(seatContext: SeatContext, decision: Decision): Post {
  const { services, table, game, seat, names } = seatContext;
  const { turn, made } = decision;
  const post = privatePost(seatContext, `card:${turn}`, (view, now) =>
    decisionCard(view, decisionView(table, game, decision, now), names),
  );
  if (made !== null || table.end !== null) {
    const final = turn < game.turns.length && made?.actor !== 'delegate';
    // A Delegate's move is news. Any other only tidies a card that is there already.
    return made?.actor === 'delegate'
      ? { ...post, manner: 'live', priority: 'result' }
      : { ...post, manner: 'editOnly', priority: 'tidy', final };
  }
  if (awaitsDelivery(table, game, decision) === null || waitsForAdvice(table, decision))
    return { ...post, manner: 'editOnly', priority: 'result' };
  return {
    ...post,
    manner: 'live',
    onShown: (route, drawnAt) => services.tables.act(table.id, { kind: 'shown', turn, seat, route, drawnAt }),
  };
}

export function seatPosts(seatContext: SeatContext): Post[] {
  const { table, game, seat, names } = seatContext;
  const { away } = game.chairs[seat];
  const live = table.end === null;
  const decisions = game.decisions.filter(
    (each) => each.seat === seat && each.made?.actor !== 'forced' && each.made?.actor !== 'bot',
  );
  const posts: Post[] = [];
  // Every decision's card repeats the values, so in a class one that is still waiting after the first turn gives way.
  if (live && away === null && (table.kind === 'casual' || game.turns.length === 0 || decisions.length === 0)) {
    posts.push({
      ...privatePost(seatContext, 'values', (view) => valuesCard(view, names)),
      priority: table.kind === 'casual' ? 'prompt' : 'result',
    });
  }
  for (const decision of decisions.filter(({ turn }) => turn >= game.turns.length - TURNS_KEPT_FRESH)) {
    posts.push(decisionPost(seatContext, decision));
    const { clock, reminded, made, turn } = decision;
    if (live && reminded && made === null && clock !== null && controllerOf(game, decision) === 'player') {
      posts.push(privatePost(seatContext, `reminder:${turn}`, (view) => reminderCard(view.table, clock.deadline)));
    }
  }
  if (live && (away === 'missed' || away === 'removed')) {
    const times = game.changes.filter((change) => change.seat === seat).length;
    posts.push({
      ...privatePost(seatContext, `away:${times}`, (view) => awayCard(view.table, away)),
      priority: 'result',
    });
  }
  const reveal = revealOf(table);
  if (reveal === null) return posts;
  const ending = privatePost(seatContext, 'reveal', (view) => privateRevealCard(view, reveal, names));
  const reviews = isAppraised(table, seat)
    ? reviewPosts(seatContext.services, table.id, seatContext.person, ending.to)
    : [];
  return [...posts, { ...ending, priority: 'result' }, ...reviews];
}
