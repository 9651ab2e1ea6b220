import type { LoggedCall } from '../../agents/model.js';
import type { Thought } from '../../agents/thought.js';
import type { Move } from '../../game/offer.js';
import type { Advice } from '../../table/state.js';
import { appraisalOf } from '../../table/thinking.js';
import { type DecisionRow, evaluationOf } from '../decisions.js';
import { gameId, type InGame, seatNumber, turnNumber } from './game-sheets.js';
import { flag, integer, number, sheet, text, time } from './sheet.js';
import { type LoggedDecision, loggedDecisions, SHOWN_COLUMNS } from './shown-columns.js';

function written(move: Move | null): string | null {
  if (move === null) return null;
  if ('accept' in move) return move.accept ? 'accept' : 'decline';
  if (move.offer === null) return 'pass';
  const { give, get } = move.offer;
  return `${give.count} ${give.color} for ${get.count} ${get.color}`;
}

/** The advice that `suggestion` came from. */
function adviceOf({ help, decision }: DecisionRow): Advice | null {
  if (help === 'coach') return decision.coaching.findLast((each) => each.advice !== null)?.advice ?? null;
  return help === 'none' || help === 'hint' ? null : decision.advice;
}

function searchOf(row: DecisionRow): Thought | null {
  return row.actor === 'bot' || row.actor === 'stand_in' ? row.decision.botThought : (adviceOf(row)?.thought ?? null);
}

export const DECISIONS = sheet<LoggedDecision>(
  'decisions.csv',
  'One row per seat in each finished turn. A move is written `3 red for 2 green` (the proposer gives the first), ' +
    '`pass`, `accept` or `decline`.',
  loggedDecisions,
  [
    gameId(),
    turnNumber(),
    seatNumber(),
    text('participant_id', 'The person whose seat it was. NA for a bot.', (row) => row.person),
    text('kind', 'offer or answer.', (row) => row.kind),
    text(
      'actor',
      'Who moved: player, delegate, timeout, stand_in, bot, or forced (could not pay, or no offer).',
      (row) => row.actor,
    ),
    text(
      'help_used',
      'The help that reached the player: none, hint, advisor (asked for), advisor_unasked, coach or delegate. Of several, ' +
        'the last in this list. Always none unless actor is player or delegate. A vetoed delegation is delegate.',
      (row) => row.help,
    ),
    text('draft', 'The first move shown to the Coach.', (row) => written(row.draft)),
    text('suggestion', 'The move that the help named. For the Coach, the last one.', (row) => written(row.suggestion)),
    text('final', 'The move that was made.', (row) => written(row.final)),
    flag(
      'assisted',
      'Help was asked for and given, or unasked advice named the very move made.',
      (row) => row.assisted,
    ),
    text(
      'reaction',
      'What the player did with the suggestion: followed, edited (the same colours with other counts) or ignored ' +
        '(anything else, or their own draft). NA where the Delegate moved.',
      (row) => row.reaction,
    ),
    text(
      'written_by',
      'ai where the Delegate moved or the player sent a move that the AI had named first, or else player. NA unless actor is player or delegate.',
      (row) => (row.chosen ? (row.byAi ? 'ai' : 'player') : null),
    ),
    flag(
      'overrode',
      'The player was advised to make another move. A draft that the Coach approved is no override.',
      (row) => row.overrode,
    ),
    flag('kept_draft', 'The draft went out unchanged.', (row) => row.keptDraft),
    flag(
      'advice_asked',
      'The player asked the Advisor, whether or not it answered in time.',
      (row) => row.decision.adviceAsked,
    ),
    flag('hint_asked', 'The player asked for a hint, whether or not it came in time.', (row) => row.decision.hintAsked),
    flag(
      'why_asked',
      'The player asked for the reasons behind this decision’s help, then or later.',
      (row) => row.decision.whyAsked,
    ),
    integer('coach_requests', 'How many drafts were shown to the Coach.', (row) => row.decision.coaching.length),
    flag(
      'veto_offered',
      'The player was shown the Delegate’s move and could stop it.',
      (row) => row.decision.veto !== null,
    ),
    flag('vetoed', 'The player stopped the Delegate’s move.', (row) => row.decision.vetoed),
    text(
      'policy',
      'The policy that really chose the suggestion or the bot’s move, after any fallback.',
      (row) => searchOf(row)?.policy,
    ),
    integer(
      'search_budget',
      'The iterations it spent. 0 for a policy that does not search.',
      (row) => searchOf(row)?.budget,
    ),
    number(
      'suggestion_chance',
      'The assistant’s odds that its offer is taken.',
      (row) => adviceOf(row)?.thought.choice.chance,
    ),
    text(
      'model_words',
      'A model’s wording of the help. NA where the built-in wording stood.',
      (row) => adviceOf(row)?.words,
    ),
    integer(
      'proposer_gain_cents',
      'What the turn’s offer was worth to its proposer. NA for a pass.',
      (row) => row.proposerGain,
    ),
    integer(
      'responder_gain_cents',
      'On an answer, the offer’s worth to this seat. On an offer, its worth to the partner, or with no trade the ' +
        'most among those who could pay.',
      (row) => row.responderGain,
    ),
    flag(
      'mutual',
      'The offer would profit the proposer and a responder who could pay (on an answer, this seat).',
      (row) => row.mutual,
    ),
    flag('traded', 'This seat traded on this turn.', (row) => row.traded),
    integer(
      'joint_gain_cents',
      'What the turn’s trade gained its two sides together. 0 with no trade.',
      (row) => row.jointGain,
    ),
    number(
      'final_value_cents',
      'The seat’s expected gain from here to the end after the final move, on what it knew, by the planner. ' +
        'Only moves by a player or a timeout are appraised.',
      (row) => row.finalValue,
    ),
    number('suggestion_value_cents', 'The same for the suggestion.', (row) => row.suggestionValue),
    number('draft_value_cents', 'The same for the draft.', (row) => row.draftValue),
    number('best_value_cents', 'The same for the best move that the appraisal found.', (row) => row.bestValue),
    number(
      'value_error_cents',
      'The standard error of the gap between the final move and the appraisal’s own choice.',
      (row) => evaluationOf(appraisalOf(row.decision), row.final)?.error,
    ),
    integer('appraisal_budget', 'The iterations that the appraisal spent.', (row) => appraisalOf(row.decision)?.budget),
    time('opened_at', 'When the decision became due.', (row) => row.decision.openedAt),
    time(
      'delivered_at',
      'When its card reached the player, which starts the clock.',
      (row) => row.decision.delivery?.at,
    ),
    time('decided_at', 'When the move was made.', (row) => row.decision.made?.at),
    text(
      'delivery_route',
      'dm, reply, quiet (a card with no notification), beacon (a mention with a button), or none (every way failed).',
      (row) => row.decision.delivery?.route,
    ),
    number(
      'delivery_ms',
      'From opened_at to delivered_at.',
      ({ decision: { delivery, openedAt } }) => delivery && delivery.at - openedAt,
    ),
    number(
      'response_ms',
      'From delivered_at to decided_at, with any pause. Only where actor is player: a delegate’s delay is artificial.',
      ({ actor, decision: { delivery, made } }) =>
        actor === 'player' && delivery && made ? made.at - delivery.at : null,
    ),
    flag('reminded', 'The player was sent a reminder.', (row) => row.decision.reminded),
    ...SHOWN_COLUMNS,
  ],
);

export const MODEL_CALLS = sheet<LoggedCall & InGame>(
  'model_calls.csv',
  'One row per call to a language model.',
  ({ games, logs }) =>
    games.flatMap((game) => (logs.modelCalls[game.table.id] ?? []).map((call) => ({ ...call, game }))),
  [
    gameId(),
    turnNumber(),
    seatNumber(),
    time('at', 'When the call was logged.', (row) => row.at),
    text('purpose', 'move, draft, select, explain or coach.', (row) => row.purpose),
    text('model', 'The model’s name.', (row) => row.model),
    text(
      'outcome',
      'ok, or why a retry or a fallback followed: blocked, throttled, capped, late, unavailable, malformed, illegal ' +
        'or invented_figure.',
      (row) => row.outcome,
    ),
    number('latency_ms', 'How long the call took.', (row) => row.latencyMs),
    integer('input_tokens', 'As the provider counted them.', (row) => row.inputTokens),
    integer('output_tokens', 'As the provider counted them.', (row) => row.outputTokens),
    text('prompt', 'What was sent. Seats are letters in it.', (row) => row.prompt),
    text('reply', 'What came back.', (row) => row.reply),
  ],
);
