/** What help each player had in front of them, and when, so that help on offer can be told from help that was opened. */

import { counterfactualOf } from '../../table/counterfactual.js';
import type { TableEvent } from '../../table/events.js';
import { HELPS, offersHelp } from '../../table/options.js';
import { showsAdvice, showsHint } from '../../table/shown-help.js';
import { optionsAt } from '../../table/state.js';
import type { DecisionRow } from '../decisions.js';
import { type Column, integer, type Source, text, time } from './sheet.js';

/** With the events of that one decision. */
export type LoggedDecision = DecisionRow & { readonly events: readonly TableEvent[] };

export function loggedDecisions({ decisions, logs }: Source): LoggedDecision[] {
  return decisions.map((row) => ({
    ...row,
    events: (logs.events[row.game.table.id] ?? []).filter(
      (event) => 'turn' in event && 'seat' in event && event.turn === row.turn && event.seat === row.seat,
    ),
  }));
}

function helpOffered({ game, seat, decision: { delivery } }: DecisionRow): string | null {
  if (delivery === null || delivery.route === 'none') return null;
  return HELPS.filter((help) => offersHelp(optionsAt(game.table, seat).mode, help)).join('+') || 'none';
}

function openedAt({ events }: LoggedDecision): number | undefined {
  return events.find(({ type }) => type === 'advice_asked' || type === 'hint_asked' || type === 'coach_asked')?.at;
}

/** A Delegate's search serves the Advisor too, so a search alone does not mean that advice was on the card. */
function shownAt({ events, decision, game: { table } }: LoggedDecision): number | null {
  const { delivery } = decision;
  if (delivery === null || delivery.route === 'none') return null;
  const first = (fits: (event: TableEvent) => boolean): number => events.find(fits)?.at ?? Infinity;
  const advised = first((event) => event.type === 'thought' && event.request === 'assistant');
  const unasked = showsAdvice(table, { ...decision, adviceAsked: false });
  const earliest = Math.min(
    unasked
      ? advised
      : Math.max(
          advised,
          first(({ type }) => type === 'advice_asked'),
        ),
    showsHint(table, decision) ? first(({ type }) => type === 'hinted') : Infinity,
    first((event) => event.type === 'thought' && typeof event.request === 'number'),
    first(({ type }) => type === 'veto_opened'),
  );
  return earliest === Infinity ? null : Math.max(earliest, delivery.at);
}

export const SHOWN_COLUMNS: readonly Column<LoggedDecision>[] = [
  text(
    'help_offered',
    'The helps on offer at delivered_at, joined by +, or none. NA if no card reached the player.',
    helpOffered,
  ),
  time('help_opened_at', 'When the player first asked the Advisor or the Coach, or for a hint.', openedAt),
  time(
    'help_shown_at',
    'When advice, a comment, a hint or a move to veto was first ready on a delivered card, asked for or not. ' +
      'The card’s edit can take a moment more, and nothing shows that it was read.',
    shownAt,
  ),
  time(
    'counterfactual_at',
    'When the platform took the message with what the assistant would have done.',
    (row) => row.decision.counterfactualAt,
  ),
  integer(
    'counterfactual_cents',
    'The expected difference in that message: the assistant’s move less the player’s.',
    ({ game, decision }) =>
      decision.counterfactualAt === null ? null : counterfactualOf(game.table, decision)?.difference,
  ),
];
