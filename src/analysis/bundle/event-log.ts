import type { TableEvent } from '../../table/events.js';
import { isoTime, type Source } from './sheet.js';

export const EVENT_MEANINGS: Readonly<Record<TableEvent['type'], string>> = {
  opened:
    'The table opened, with its `options`, its number of `bots` and its place in a class (`lesson`). `ownModes` holds the picks for a chosen game.',
  joined: '`person` joined the lobby. `newcomer` marks their first casual table.',
  withdrew: '`person` left the lobby.',
  dealt: 'Play began. `people`, `aliases` and `values` are by seat.',
  seated: '`person` took a bot’s seat.',
  went_away: 'A stand-in took the seat. `why` is left, missed or removed.',
  came_back: 'The person took the seat back.',
  unreachable: 'A direct message to the seat failed.',
  delivered: 'A decision’s card arrived by `route`, showing `deadline`.',
  clock_set: 'The deadline moved. `why` is downtime, host or took_back.',
  reminded: 'A reminder was due.',
  drafted: 'The player changed the offer that they were building.',
  advice_asked: 'The player asked the Advisor.',
  hint_asked: 'The player asked for a hint.',
  hinted: 'The hint’s `reads` were made: a range for each value of each opponent.',
  why_asked: 'The player asked for the reasons behind this decision’s help.',
  coach_asked: 'The player showed `draft` to the Coach.',
  delegated: 'The player set delegation to `scope`: turn, game or off.',
  veto_opened: 'The Delegate’s move was shown, and could be stopped until `deadline`.',
  vetoed: 'The player stopped the Delegate’s move.',
  thought: 'Moves were weighed. `request` is bot, assistant, or the index of a coached draft.',
  worded: 'A model put advice in its own `words`, or failed to (null).',
  moved: '`actor` made `move`.',
  resolved: 'The turn ended. `partner` traded, drawn at random if both accepted.',
  paused: 'A host paused the table.',
  resumed: 'A host resumed the table.',
  obeyed: 'The table carried out the host’s order with this number.',
  closed: 'The game ended early, for the reason in `why`.',
  counterfactual_shown: 'The player was told what the assistant would have done.',
  appraised: 'A person’s move was weighed for their own gain, for the review.',
  replayed:
    'Three Bayesian agents, and three planners, played the deal and made these gains. `plannerTurns` is the planners’ game.',
};

/** Drops where the table was and the seats' secret seeds. Times and turns take the form they have in the CSV files. */
function published(event: TableEvent): Record<string, unknown> {
  const { venue: _venue, luck: _luck, ...fields }: Record<string, unknown> = event;
  return {
    ...fields,
    at: isoTime(event.at),
    ...('turn' in event && { turn: event.turn + 1 }),
    ...('deadline' in event && { deadline: isoTime(event.deadline) }),
  };
}

export function eventLog({ dataset, logs }: Source): { readonly text: string; readonly rows: number } {
  const { simulated } = dataset;
  const lines = dataset.tables.flatMap(({ id }) =>
    (logs.events[id] ?? []).map(
      (event, index) => `${JSON.stringify({ game_id: id, seq: index + 1, ...published(event), simulated })}\n`,
    ),
  );
  return { text: lines.join(''), rows: lines.length };
}
