/** The deal of the day. No card here holds a value or a move. */
import { DAY } from '../../base/time.js';
import {
  type Block,
  bold,
  buttons,
  type Card,
  lines,
  note,
  notice,
  type Span,
  type Text,
  text,
} from '../../chat/card.js';
import type { Cents } from '../../game/chips.js';
import { dailyButtonId } from '../ids/daily-ids.js';
import { tableButtonId } from '../ids/table-ids.js';
import { clipped, money, percent, signedMoney } from '../words.js';

export interface DailyResult {
  readonly day: number;
  readonly table: string;
  readonly person: string;
  readonly gain: Cents;
  /** The game ended within its day. */
  readonly counted: boolean;
  /** The day has ended. */
  readonly over: boolean;
  readonly plannerGain: Cents;
  readonly listed: boolean;
  /** Those who opted in and have finished. */
  readonly others: readonly { readonly name: string; readonly gain: Cents }[];
}

const TOP = 5;
const SQUARES = 5;

function dateOf(day: number): string {
  return new Date(day * DAY).toLocaleDateString('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });
}

function titleOf(day: number): string {
  return `Daily deal · ${dateOf(day)}`;
}

function endOf(day: number): Span {
  return { time: (day + 1) * DAY, span: 'far' };
}

export function dailyIntroCard(day: number, playedYesterday: boolean): Card {
  return {
    title: titleOf(day),
    blocks: [
      text(
        'Everyone here gets the same deal, against the same two bots with the same luck. You get one attempt, with no help. Can you gain more than the planner?',
      ),
      note('It counts if you finish by ', endOf(day), '.'),
      ...buttons(
        { id: dailyButtonId('play', day), label: 'Play today’s deal', style: 'primary' },
        playedYesterday && { id: dailyButtonId('result', day - 1), label: 'Yesterday’s result' },
      ),
    ],
  };
}

function boardBlocks({ others, gain, counted }: DailyResult): Block[] {
  if (others.length === 0) return [];
  const all = [...(counted ? [{ name: null, gain }] : []), ...others].sort((a, b) => b.gain - a.gain);
  const rows = all.flatMap(({ name, gain: theirs }, place): Text[] => {
    const words = `#${all.findIndex((each) => each.gain === theirs) + 1} ${name ?? 'You'} · ${signedMoney(theirs)}`;
    return name === null ? [[bold(words)]] : place < TOP ? [words] : [];
  });
  return [lines([bold('On this deal')], ...rows)];
}

export function dailyResultCard(result: DailyResult): Card {
  const { day, table, person, gain, plannerGain, counted, over, listed } = result;
  return {
    title: titleOf(day),
    summary: `You finished on ${signedMoney(gain)}`,
    blocks: [
      text(
        'You finished on ',
        bold(signedMoney(gain)),
        `. In your seat the planner gained ${money(plannerGain)}, so you made `,
        bold(percent(gain / plannerGain)),
        ` of that.${counted ? '' : ' The day ended first, so it does not count.'}`,
      ),
      ...boardBlocks(result),
      ...(over ? [] : [note('The bots’ values and your review open at ', endOf(day), '.')]),
      ...(listed ? [] : [note('Joining the board shows your name and daily gains to others here who have played.')]),
      ...buttons(
        over && { id: tableButtonId(table, 'review'), label: 'My review', style: 'primary' },
        counted && { id: dailyButtonId('share', day, person), label: 'Share' },
        {
          id: dailyButtonId(listed ? 'unlist' : 'list', day, person),
          label: listed ? 'Leave the board' : 'Join the board',
        },
      ),
    ],
  };
}

/** A share of the planner's gain says nothing of the deal: not even how much there is to gain. */
function shareLine({ day, gain, plannerGain }: DailyResult): string {
  const filled = Math.max(0, Math.min(SQUARES, Math.floor((SQUARES * gain) / plannerGain)));
  const squares = '🟩'.repeat(filled) + '⬜'.repeat(SQUARES - filled) + (gain > plannerGain ? '⭐' : '');
  return `Chiptable daily, ${dateOf(day)}: ${squares} ${percent(gain / plannerGain)} of the planner’s gain`;
}

export function shareCard(result: DailyResult, name: string): Card {
  return {
    blocks: [lines([bold(clipped(name, 24))], shareLine(result)), note('Try it with ', { code: '/chips daily' }, '.')],
  };
}

/** Where it was not posted, the line stands alone, so that it is easy to copy or forward. */
export function shareReply(result: DailyResult, posted: boolean): Card {
  return notice(posted ? `Posted: ${shareLine(result)}` : shareLine(result));
}

/** A browser has no channel to post in, and shows a bare line for only a moment. */
export function copyCard(result: DailyResult): Card {
  return { title: 'Copy this to share it', blocks: [text(shareLine(result))] };
}

export function dailyReviewLaterCard(opensAt: number): Card {
  return notice('Others can still play today’s deal, so its review opens at ', { time: opensAt, span: 'far' }, '.');
}
