import { colorsFor } from '../game/chips.js';
import { isPossibleDeal } from '../game/deal.js';
import { ableToPay, holdingsAfter, proposerOf } from '../game/rules.js';
import { bySeat, othersOf, type Seat, withSeat } from '../game/seat.js';
import type { TableEvent, TableKind } from './events.js';
import type { TableOptions } from './options.js';
import type { Advice, Chair, Decision, Game, SeatChange, Table } from './state.js';

type EventOf<T extends TableEvent['type']> = Extract<TableEvent, { type: T }>;
type DecisionEvent = Extract<TableEvent, { turn: number; seat: Seat }>;

export function allowanceFor(options: TableOptions, kind: Decision['kind']): number {
  return kind === 'offer' ? options.offerMs : options.answerMs;
}

function newDecision(turn: number, seat: Seat, at: number, options: TableOptions): Decision {
  const kind = seat === proposerOf(turn) ? 'offer' : 'answer';
  return {
    turn,
    seat,
    kind,
    openedAt: at,
    runningSince: at,
    allowance: allowanceFor(options, kind),
    latest: at + allowanceFor(options, kind),
    extended: false,
    delivery: null,
    clock: null,
    reminded: false,
    draft: null,
    adviceAsked: false,
    advice: null,
    coaching: [],
    hintAsked: false,
    hint: null,
    whyAsked: false,
    veto: null,
    vetoed: false,
    botThought: null,
    made: null,
    appraisal: null,
    counterfactualAt: null,
  };
}

/** A clock that has yet to start gets only the time that the Delegate left. */
function takenBack(decision: Decision, at: number, { pausedAt }: Table): Decision {
  const now = Math.max(pausedAt ?? at, decision.openedAt);
  return decision.clock === null ? { ...decision, allowance: Math.max(0, decision.latest - now) } : decision;
}

function withPending(game: Game, change: (decision: Decision) => Decision): Game {
  return { ...game, decisions: game.decisions.map((each) => (each.made === null ? change(each) : each)) };
}

function withAdvice(
  decision: Decision,
  request: 'assistant' | number,
  change: (advice: Advice | null) => Advice | null,
): Decision {
  if (request === 'assistant') return { ...decision, advice: change(decision.advice) };
  const coaching = decision.coaching.map((each, index) =>
    index === request ? { ...each, advice: change(each.advice) } : each,
  );
  return { ...decision, coaching };
}

function evolveDecision(decision: Decision, event: DecisionEvent, table: Table): Decision {
  const [{ at }, { options }] = [event, table];
  switch (event.type) {
    case 'delivered': {
      const expiresAt = at + decision.allowance;
      const clock = { setAt: at, deadline: event.deadline, expiresAt };
      return { ...decision, delivery: { at: decision.delivery?.at ?? at, route: event.route }, clock };
    }
    case 'clock_set': {
      const { deadline, why } = event;
      if (decision.clock === null) return { ...decision, latest: deadline };
      const extended = decision.extended || why === 'took_back';
      return { ...decision, extended, clock: { setAt: at, deadline, expiresAt: deadline } };
    }
    case 'reminded':
      return { ...decision, reminded: true };
    case 'drafted':
      return { ...decision, draft: event.draft };
    case 'advice_asked':
      return { ...decision, adviceAsked: true };
    case 'hint_asked':
      return { ...decision, hintAsked: true };
    case 'hinted':
      return { ...decision, hint: event.reads };
    case 'why_asked':
      return { ...decision, whyAsked: true };
    case 'coach_asked':
      return { ...decision, coaching: [...decision.coaching, { draft: event.draft, advice: null }] };
    case 'veto_opened':
      return { ...decision, veto: { setAt: at, deadline: event.deadline, expiresAt: at + options.vetoMs } };
    case 'vetoed':
      return { ...takenBack(decision, at, table), vetoed: true };
    case 'thought': {
      const { request, thought, words } = event;
      if (request === 'bot') return { ...decision, botThought: thought };
      return withAdvice(decision, request, () => ({ thought, words, wording: options.assistant.policy === 'hybrid' }));
    }
    case 'worded':
      if (event.request === 'bot') return decision;
      return withAdvice(
        decision,
        event.request,
        (advice) => advice && { ...advice, words: event.words, wording: false },
      );
    case 'moved':
      return { ...decision, made: { move: event.move, actor: event.actor, at } };
    case 'counterfactual_shown':
      return { ...decision, counterfactualAt: at };
    case 'appraised':
      return { ...decision, appraisal: event.thought };
  }
}

function withChair(game: Game, seat: Seat, change: Partial<Chair>): Game {
  return { ...game, chairs: withSeat(game.chairs, seat, { ...game.chairs[seat], ...change }) };
}

function withChange(game: Game, seat: Seat, change: SeatChange['change']): Game {
  return { ...game, changes: [...game.changes, { turn: game.turns.length, seat, change }] };
}

/** Counts misses, spends a one-turn delegation, and after an offer opens the two answers. */
function afterMove(game: Game, { turn, seat, move, actor, at }: EventOf<'moved'>, options: TableOptions): Game {
  const chair = game.chairs[seat];
  const next = withChair(game, seat, {
    misses: actor === 'timeout' ? chair.misses + 1 : 0,
    delegate: chair.delegate === 'turn' ? 'off' : chair.delegate,
  });
  if (!('offer' in move)) return next;
  const holdings = holdingsAfter(colorsFor(options.colors), game.turns, game.rules);
  const able = move.offer === null ? [] : ableToPay(holdings, seat, move.offer);
  const answers = othersOf(seat).map((other): Decision => {
    const made = able.includes(other) ? null : ({ move: { accept: false }, actor: 'forced', at } as const);
    return { ...newDecision(turn, other, at, options), made };
  });
  return { ...next, offer: move.offer, decisions: [...next.decisions, ...answers] };
}

function evolveGame(game: Game, event: TableEvent, table: Table): Game {
  const { options } = table;
  if ('turn' in event && 'seat' in event) {
    const decisions = game.decisions.map((each) =>
      each.turn === event.turn && each.seat === event.seat ? evolveDecision(each, event, table) : each,
    );
    return event.type === 'moved' ? afterMove({ ...game, decisions }, event, options) : { ...game, decisions };
  }
  switch (event.type) {
    case 'seated':
      return withChange(withChair(game, event.seat, { person: event.person }), event.seat, 'seated');
    case 'went_away':
      return withChange(withChair(game, event.seat, { away: event.why, delegate: 'off' }), event.seat, event.why);
    case 'came_back':
      return withChange(withChair(game, event.seat, { away: null, misses: 0 }), event.seat, 'back');
    case 'unreachable':
      return withChair(game, event.seat, { unreachable: true });
    case 'delegated':
      return withPending(withChair(game, event.seat, { delegate: event.scope }), (each) => {
        if (each.seat !== event.seat) return each;
        return event.scope === 'off' ? takenBack(each, event.at, table) : { ...each, vetoed: false };
      });
    case 'resolved': {
      const turns = [...game.turns, { offer: game.offer, partner: event.partner }];
      const next =
        turns.length < game.rules.turns ? [newDecision(turns.length, proposerOf(turns.length), event.at, options)] : [];
      return { ...game, turns, offer: null, decisions: [...game.decisions, ...next] };
    }
    case 'replayed':
      return {
        ...game,
        replay: { bayesian: event.bayesian, planner: event.planner, plannerTurns: event.plannerTurns },
      };
    default:
      return game;
  }
}

function newGame({ people, aliases, values, luck, at }: EventOf<'dealt'>, { options, rules }: Table): Game {
  if (!isPossibleDeal(values, options.colors, rules)) throw new Error('The deal does not fit the table’s rules.');
  const chairs = bySeat(
    (seat): Chair => ({
      person: people[seat],
      alias: aliases[seat],
      values: values[seat],
      luck: luck[seat],
      away: null,
      misses: 0,
      delegate: 'off',
      unreachable: false,
    }),
  );
  return {
    rules,
    dealtAt: at,
    chairs,
    turns: [],
    offer: null,
    decisions: [newDecision(0, 0, at, options)],
    changes: [],
    replay: null,
  };
}

function kindOf({ kind, lesson }: EventOf<'opened'>): TableKind {
  if (kind !== 'class') return { kind, classLink: null };
  if (lesson === null) throw new Error('A class’s table must name its class.');
  return { kind, classLink: lesson };
}

export function evolveTable(table: Table | null, event: TableEvent): Table {
  if (event.type === 'opened') {
    const { id, venue, rules, options, ownModes = {}, bots, at } = event;
    const fresh = { lobby: [], newcomers: [], game: null, pausedAt: null, resumedAt: null, obeyed: 0, end: null };
    return { id, venue, rules, options, ownModes, bots, ...kindOf(event), openedAt: at, ...fresh };
  }
  if (table === null) throw new Error(`A table cannot begin with "${event.type}".`);
  switch (event.type) {
    case 'joined':
      return {
        ...table,
        lobby: [...table.lobby, event.person],
        newcomers: event.newcomer ? [...table.newcomers, event.person] : table.newcomers,
      };
    case 'withdrew':
      return { ...table, lobby: table.lobby.filter((person) => person !== event.person) };
    case 'dealt':
      return { ...table, lobby: [], game: newGame(event, table) };
    case 'paused':
      return { ...table, pausedAt: event.at };
    case 'resumed': {
      const paused = ({ openedAt }: Decision): number => event.at - Math.max(table.pausedAt ?? event.at, openedAt);
      const game =
        table.game && withPending(table.game, (each) => ({ ...each, runningSince: each.runningSince + paused(each) }));
      return { ...table, game, pausedAt: null, resumedAt: event.at };
    }
    case 'obeyed':
      return { ...table, obeyed: event.order };
    case 'closed':
      return { ...table, end: { at: event.at, why: event.why } };
    default: {
      if (table.game === null) throw new Error(`"${event.type}" came before the deal.`);
      const game = evolveGame(table.game, event, table);
      const finished = event.type === 'resolved' && game.turns.length === game.rules.turns;
      return { ...table, game, end: finished ? { at: event.at, why: 'finished' } : table.end };
    }
  }
}
