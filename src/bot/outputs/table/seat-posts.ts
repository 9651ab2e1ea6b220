import type { Card } from '../../../chat/card.js';
import type { Address, Post } from '../../../engine/post.js';
import type { Seat } from '../../../game/seat.js';
import type { Names } from '../../../screens/names.js';
import { counterfactualCard } from '../../../screens/table/counterfactual.js';
import { decisionCard } from '../../../screens/table/decision.js';
import { privateRevealCard } from '../../../screens/table/ending.js';
import { withPreviousCard } from '../../../screens/table/one-card.js';
import { awayCard, reminderCard, valuesCard } from '../../../screens/table/seat.js';
import type { Person } from '../../../store/store.js';
import { awaitsDelivery } from '../../../table/clock.js';
import { counterfactualOf } from '../../../table/counterfactual.js';
import { showsAdvice } from '../../../table/shown-help.js';
import { controllerOf, type Decision, type Game, type Table } from '../../../table/state.js';
import { hintsWanted, isAppraised } from '../../../table/thinking.js';
import { decisionView, type PrivateView, privateView, revealOf } from '../../../table/views.js';
import { hasQuietReplies } from '../../context/one-card.js';
import { privateRoutes } from '../../context/routes.js';
import type { Services } from '../../context/services.js';
import { dailyPosts } from '../practice/daily-posts.js';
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
  /** Each card takes the place of the last. */
  readonly oneCard?: boolean;
}

export function seatRoutes({ table, game, seat, person }: SeatContext): Address[] {
  return privateRoutes(person, (table.kind !== 'class' || person.wantsDms) && !game.chairs[seat].unreachable);
}

function privatePost(context: SeatContext, key: string, render: (view: PrivateView, now: number) => Card): Post {
  const { table, game, seat, person } = context;
  return {
    key: `${key}:${person.id}`,
    to: seatRoutes(context),
    priority: 'prompt',
    manner: 'once',
    render: (now) => render(privateView(table, game, seat), now),
  };
}

/** Only a game's first card may tell the table that a seat is out of reach. Which later cards are sent depends on the Delegate. */
function firstCard({ services, table, seat }: SeatContext, post: Post): Post {
  return { ...post, onDetour: () => services.tables.act(table.id, { kind: 'unreachable', seat }) };
}

/** Those that the person made, or that were made for them. */
function decisionsOf({ game, seat }: SeatContext): Decision[] {
  return game.decisions.filter(
    (each) => each.seat === seat && each.made?.actor !== 'forced' && each.made?.actor !== 'bot',
  );
}

function cardOf(seatContext: SeatContext, decision: Decision, view: PrivateView, now: number): Card {
  const { table, game, names, oneCard } = seatContext;
  const shown = decisionView(table, game, decision, now);
  const card = decisionCard(view, shown, names);
  if (!oneCard || shown.stage !== 'open') return card;
  const previous = decisionsOf(seatContext).findLast(({ turn }) => turn < decision.turn);
  return withPreviousCard(card, view, previous ? decisionView(table, game, previous, now) : null, names);
}

/** A search is quick, so a first card waits for unasked advice rather than arrive without it. A model is not. */
function waitsForAdvice(table: Table, decision: Decision): boolean {
  const { policy } = table.options.assistant;
  if (hintsWanted(table).some(({ seat }) => seat === decision.seat)) return true;
  return showsAdvice(table, decision) && decision.advice === null && policy !== 'llm' && policy !== 'llm-refined';
}

export function decisionPost(seatContext: SeatContext, decision: Decision): Post {
  const { services, table, game, seat, oneCard } = seatContext;
  const { turn, made } = decision;
  const render = (view: PrivateView, now: number): Card => cardOf(seatContext, decision, view, now);
  const post = { ...privatePost(seatContext, `card:${turn}`, render), inPlace: oneCard };
  if (made !== null || table.end !== null) {
    const final = turn < game.turns.length && made?.actor !== 'delegate';
    // A Delegate's move is news. Any other only tidies a card that is there already.
    // With one card it must not replace a newer one, which repeats it instead.
    const overtaken = oneCard && (table.end !== null || decisionsOf(seatContext).at(-1)?.turn !== turn);
    return made?.actor === 'delegate' && !overtaken
      ? { ...post, manner: 'live', priority: 'result' }
      : { ...post, manner: 'editOnly', priority: 'tidy', final };
  }
  if (awaitsDelivery(table, game, decision) === null || waitsForAdvice(table, decision))
    return { ...post, manner: 'editOnly', priority: 'result', timed: true };
  return {
    ...(oneCard && turn === 0 && decision.kind === 'offer' ? firstCard(seatContext, post) : post),
    manner: 'live',
    onShown: (route, drawnAt) => services.tables.act(table.id, { kind: 'shown', turn, seat, route, drawnAt }),
  };
}

function counterfactualPosts(seatContext: SeatContext, decision: Decision): Post[] {
  const { services, table, seat, names } = seatContext;
  const { turn, counterfactualAt } = decision;
  const told = counterfactualAt === null ? counterfactualOf(table, decision) : null;
  if (told === null) return [];
  const post = privatePost(seatContext, `counterfactual:${turn}`, () => counterfactualCard(told, names));
  const onShown: Post['onShown'] = () => services.tables.act(table.id, { kind: 'counterfactualShown', turn, seat });
  return [{ ...post, priority: 'result', onShown }];
}

export function seatPosts(seatContext: SeatContext): Post[] {
  const { table, game, seat, names, oneCard } = seatContext;
  const { away } = game.chairs[seat];
  const live = table.end === null;
  const decisions = decisionsOf(seatContext);
  const posts: Post[] = [];
  // Every decision's card repeats the values, so in a class one that is still waiting gives way to them.
  const isNews = table.kind !== 'class' || decisions.length === 0 || (game.turns.length === 0 && !oneCard);
  if (live && away === null && isNews) {
    posts.push({
      ...firstCard(
        seatContext,
        privatePost(seatContext, 'values', (view) => valuesCard(view, names)),
      ),
      // A browser puts the newest card in front, so there the values must not be overtaken by the first offer's card.
      priority: table.kind !== 'class' || seatContext.person.platform === 'web' ? 'prompt' : 'result',
      inPlace: oneCard,
    });
  }
  // A quiet reminder would notify nobody, and only push the card up the screen.
  const reminds = !(oneCard && hasQuietReplies(seatContext.services, seatContext.person));
  for (const decision of decisions.filter(({ turn }) => turn >= game.turns.length - TURNS_KEPT_FRESH)) {
    posts.push(decisionPost(seatContext, decision), ...counterfactualPosts(seatContext, decision));
    const { clock, reminded, made, turn } = decision;
    if (live && reminds && reminded && made === null && clock !== null && controllerOf(game, decision) === 'player') {
      const post = privatePost(seatContext, `reminder:${turn}`, (view) => reminderCard(view.table, clock.deadline));
      posts.push(oneCard ? { ...post, priority: 'tidy' } : post);
    }
  }
  if (live && (away === 'missed' || away === 'removed')) {
    const times = game.changes.filter((change) => change.seat === seat).length;
    posts.push({
      ...privatePost(seatContext, `away:${times}`, (view) => awayCard(view.table, away)),
      inPlace: oneCard,
      priority: 'result',
    });
  }
  const reveal = revealOf(table);
  if (reveal === null)
    return [...posts, ...dailyPosts(seatContext.services, table, seatContext.person, seatRoutes(seatContext))];
  const ending = privatePost(seatContext, 'reveal', (view) => privateRevealCard(view, reveal, names));
  const reviews = isAppraised(table, seat)
    ? reviewPosts(seatContext.services, table.id, seatContext.person, ending.to)
    : [];
  return [...posts, { ...ending, priority: 'result' }, ...reviews];
}
