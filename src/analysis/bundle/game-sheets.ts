import { amountOf, type Color, colorsOf, type Hand, type Values } from '../../game/chips.js';
import { proposerGain, responderGain } from '../../game/offer.js';
import { holdingsAfter, proposerOf, type Turn } from '../../game/rules.js';
import type { Seat } from '../../game/seat.js';
import type { Actor } from '../../table/events.js';
import { settingsOf } from '../../table/options.js';
import { mapSettings } from '../../table/settings.js';
import type { Game, SeatChange } from '../../table/state.js';
import { isAnalysed } from '../effects.js';
import { exclusionsIn } from '../exclusions.js';
import type { GameRow } from '../games.js';
import type { SeatRow } from '../rows.js';
import { type Column, flag, integer, number, type Source, sheet, text, time } from './sheet.js';

export interface InGame {
  readonly game: GameRow;
}

export function gameId<T extends InGame>(): Column<T> {
  return text('game_id', 'The game, as in games.csv.', (row) => row.game.table.id);
}

export function seatNumber<T extends { readonly seat: number }>(): Column<T> {
  return integer('seat', '0, 1 or 2. Seats propose in that order.', (row) => row.seat);
}

export function turnNumber<T extends { readonly turn: number }>(): Column<T> {
  return integer('turn', 'From 1 to 9.', (row) => row.turn + 1);
}

function gamesOf({
  games,
  dataset,
}: Source): (GameRow & { readonly groupHadEmptySeat: boolean; readonly excluded: boolean })[] {
  const excluded = exclusionsIn(dataset).games;
  const short = new Set(games.filter((game) => game.hadStandIn).map((game) => game.cluster));
  return games.map((game) => ({
    ...game,
    groupHadEmptySeat: short.has(game.cluster),
    excluded: excluded.has(game.table.id),
  }));
}

const { colors, offerSeconds, answerSeconds, ...otherSettings } = mapSettings(
  ({ column, values }, key): Column<GameRow> => ({
    ...column,
    type: values.columnType,
    cell(row) {
      const value = settingsOf(row.table.options)[key];
      return typeof value === 'object' ? (values.toCell?.(value) ?? null) : value;
    },
  }),
);

export const GAMES = sheet('games.csv', 'One row per ended game.', gamesOf, [
  text('game_id', 'The game.', (row) => row.table.id),
  text('class_id', 'The class. NA for a casual game.', (row) => row.table.classLink?.classId),
  text('group_id', 'The same for a trio that stays together. A casual game is its own group.', (row) => row.cluster),
  integer('position', 'The game’s place in the class’s order, from 1. A casual game is 1.', (row) => row.position),
  text('deal_id', 'The same for games with the same values in the same seats.', (row) => row.dealId),
  text(
    'mode',
    'The help on offer: advisor, coach, delegate, hint, all, none, or chosen (by each player).',
    (row) => row.mode,
  ),
  colors,
  integer('total_gain_cents', 'The sum of the three gains.', (row) => row.totalGain),
  number(
    'optimum_cents',
    'The largest total gain that leaves nobody worse off, in fractions of chips.',
    (row) => row.optimum,
  ),
  number('scaled_surplus', 'Total gain over the optimum. NA when the optimum is zero.', (row) => row.scaledSurplus),
  flag('completed', 'All nine turns were played.', (row) => row.completed),
  flag('had_bot', 'A bot held a seat to the end. A stand-in is not a bot.', (row) => row.hadBot),
  flag('had_stand_in', 'A seat was empty for at least one move.', (row) => row.hadStandIn),
  flag('group_had_empty_seat', 'had_stand_in is true for any game of this group.', (row) => row.groupHadEmptySeat),
  flag('analysed', 'Used for effects: completed, with no bot and an optimum above zero.', isAnalysed),
  text('end_reason', 'finished, cut_short, cancelled, expired or no_channel.', (row) => row.table.end.why),
  integer('turns_played', 'How many turns were finished.', (row) => row.table.game.turns.length),
  time('started_at', 'When the values were dealt.', (row) => row.table.game.dealtAt),
  time('ended_at', 'When the game ended.', (row) => row.table.end.at),
  number('bayesian_scaled_surplus', 'What three Bayesian agents reached on this deal.', (row) => row.bayesianSurplus),
  number('planner_scaled_surplus', 'What three planners reached on this deal.', (row) => row.plannerSurplus),
  text('platform', 'discord, slack or terminal. A rehearsal is terminal.', (row) => row.table.venue.platform),
  ...Object.values(otherSettings),
  text('pace', 'live or slow.', (row) => row.table.options.pace),
  offerSeconds,
  answerSeconds,
  text('bot_policy', 'The policy of bots and stand-ins.', (row) => row.table.options.botPolicy),
  text(
    'empty_seat',
    'What an absent person’s seat did: plays, or passes (and declines).',
    (row) => row.table.options.emptySeat,
  ),
  text('arm', 'The trio’s arm, as the protocol names it. NA with no arms.', (row) => row.arm),
  flag('excluded', 'Someone at the table broke one of the protocol’s exclusion rules.', (row) => row.excluded),
]);

function movesBy(actor: Actor): (row: SeatRow) => number {
  return (row) => row.decisions.filter((each) => each.actor === actor).length;
}

function had(change: SeatChange['change']): (row: SeatRow) => boolean {
  return ({ game, seat }) => game.table.game.changes.some((each) => each.seat === seat && each.change === change);
}

export const PLAYERS = sheet<SeatRow>('players.csv', 'One row per seat in a game.', (source) => source.seats, [
  gameId(),
  seatNumber(),
  text('participant_id', 'The person’s pseudonym. NA for a bot.', (row) => row.person),
  flag('is_bot', 'A bot held the seat.', (row) => row.person === null),
  integer(
    'gain_cents',
    'Final worth less starting worth, at the seat’s own values. It can be negative.',
    (row) => row.gain,
  ),
  number('scaled_gain', 'The gain over the table’s optimum. NA when the optimum is zero.', (row) => row.scaledGain),
  text('alias', 'The seat’s alias in this game.', (row) => row.game.table.game.chairs[row.seat].alias),
  flag('helped_on_offer', 'help_used is not none for at least one of the seat’s offers.', (row) => row.helpedOnOffer),
  integer('delegated_moves', 'Moves that the Delegate made.', movesBy('delegate')),
  integer('timeouts', 'Decisions where the clock ran out.', movesBy('timeout')),
  integer('stand_in_moves', 'Moves made or passed while the person was away.', movesBy('stand_in')),
  flag('away_left', 'The person left, in this game or before it.', had('left')),
  flag(
    'away_missed',
    'The person lost the seat by timing out twice running, in this game or before it.',
    had('missed'),
  ),
  flag('away_removed', 'A host removed the person.', had('removed')),
  flag('came_back', 'The person took the seat back.', had('back')),
  flag('seated_late', 'The person took a bot’s seat before it had moved.', had('seated')),
  flag(
    'unreachable',
    'A direct message to the person failed.',
    (row) => row.game.table.game.chairs[row.seat].unreachable,
  ),
  text(
    'chosen_mode',
    'In a chosen game, the mode that the person picked. With NA there, they had no AI.',
    (row) => row.game.table.ownModes[row.person ?? '']?.mode,
  ),
]);

type ValuationRow = InGame & { seat: Seat; color: Color; values: Values; hand: Hand };

export const VALUATIONS = sheet<ValuationRow>(
  'valuations.csv',
  'One row per seat and colour.',
  ({ seats }) =>
    seats.flatMap(({ game, seat }) => {
      const { values } = game.table.game.chairs[seat];
      const hand = holdingsAfter(colorsOf(values), game.table.game.turns, game.table.rules)[seat];
      return colorsOf(values).map((color) => ({ game, seat, color, values, hand }));
    }),
  [
    gameId(),
    seatNumber(),
    text('color', 'green, red, blue or purple.', (row) => row.color),
    integer('value_cents', 'What one chip was worth to the seat.', (row) => amountOf(row.values, row.color)),
    integer('final_count', 'Chips held at the end. Everyone starts with 10.', (row) => amountOf(row.hand, row.color)),
  ],
);

type TurnRow = InGame & Turn & { turn: number; chairs: Game['chairs'] };

export const TURNS = sheet<TurnRow>(
  'turns.csv',
  'One row per finished turn. For a pass the offer’s columns are NA.',
  ({ games }) =>
    games.flatMap((game) =>
      game.table.game.turns.map((each, turn) => ({ ...each, game, turn, chairs: game.table.game.chairs })),
    ),
  [
    gameId(),
    turnNumber(),
    integer('proposer_seat', 'Who proposed.', (row) => proposerOf(row.turn)),
    text('give_color', 'The colour that the proposer offered.', (row) => row.offer?.give.color),
    integer('give_count', 'How many chips they offered.', (row) => row.offer?.give.count),
    text('get_color', 'The colour that the proposer asked for.', (row) => row.offer?.get.color),
    integer('get_count', 'How many chips they asked for.', (row) => row.offer?.get.count),
    integer('partner_seat', 'Who traded. NA if nobody did.', (row) => row.partner),
    integer(
      'proposer_gain_cents',
      'What the offer was worth to the proposer, taken or not.',
      ({ offer, chairs, turn }) => offer && proposerGain(offer, chairs[proposerOf(turn)].values),
    ),
    integer(
      'partner_gain_cents',
      'What the trade gained the partner. NA with no trade.',
      ({ offer, chairs, partner }) =>
        offer === null || partner === null ? null : responderGain(offer, chairs[partner].values),
    ),
  ],
);
