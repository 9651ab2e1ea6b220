/** One table, turn by turn. `Replay` holds only what that table saw, so this cannot show a private act. */
import type { Findings } from '../../analysis/debrief/findings.js';
import type { Replay, ReplayedTurn, Side } from '../../analysis/debrief/replay.js';
import { amountOf, type Cents, colorsOf } from '../../game/chips.js';
import type { Lot } from '../../game/offer.js';
import { totalGain } from '../../game/score.js';
import { SEATS, type Seat, seatLetter } from '../../game/seat.js';
import { along } from '../bar-html.js';
import { count, dollars, listOf, percent, signedDollars } from '../format.js';
import { blocksOf, runningGains } from '../gain-blocks.js';
import { html, type Markup } from '../markup.js';
import type { Slide } from '../slide.js';
import { FLAG_LABELS, MODE_PHRASES, sentences } from './wording.js';

function badge(seat: Seat): Markup {
  return html`<b class="seat seat${seat}">${seatLetter(seat)}</b>`;
}

function lotOf({ color, count: chips }: Lot): Markup {
  return html`<span class="lot ${color}">${chips} ${color}</span>`;
}

function outcomeOf(step: ReplayedTurn): Markup {
  const gain = (side: Side): Markup => html`<span class="gain">${badge(side.seat)}${signedDollars(side.gain)}</span>`;
  if (step.kind === 'trade') return html`${gain(step.proposer)} ${gain(step.partner)}`;
  if (step.kind === 'pass') return html``;
  const { missed } = step;
  return html`<span class="refused">No deal${missed && `: ${seatLetter(missed.seat)} missed ${dollars(missed.gain)}`}</span>`;
}

function ledgerOf({ deal, rules, turns, steps, optimum }: Replay): Markup {
  const running = runningGains(deal, turns, rules);
  const blocks = blocksOf(running);
  const ends = blocks.map((block) => block.to);
  const [low, high] = [Math.min(0, ...ends), Math.max(1, optimum, ...ends)];
  const at = (cents: Cents): number => (cents - low) / (high - low);
  const rows = steps.map((step, index) => {
    const total = dollars(totalGain(running[index] ?? [0, 0, 0]));
    const rects = blocks
      .filter(({ turn }) => turn === index + 1)
      .map(
        ({ seat, from, to }) =>
          html`<rect class="seat${seat}" x="${along(at(Math.min(from, to)))}" width="${along(Math.abs(at(to) - at(from)))}" height="100%"/>`,
      );
    const move =
      step.kind === 'pass' ? html`passes` : html`offers ${lotOf(step.offer.give)} for ${lotOf(step.offer.get)}`;
    return html`<li><span class="move">${badge(step.proposer.seat)}${move}</span><span class="outcome">${outcomeOf(step)}</span>
      <svg role="img" aria-label="The table has gained ${total} of a possible ${dollars(optimum)}.">
        <rect class="ground" x="${along(at(0))}" width="${along(at(optimum) - at(0))}" height="100%"/>${rects}
        <line class="zero" x1="${along(at(optimum))}" x2="${along(at(optimum))}" y1="-25%" y2="125%"/></svg></li>`;
  });
  return html`<div class="turns"><h3 class="heads"><span>Turn</span><span>Result</span><span>Gain so far, of ${dollars(optimum)}</span></h3>
    <ol class="ledger">${rows}</ol></div>`;
}

function valuesOf({ deal, aliases, gains }: Replay): Markup {
  const rows = colorsOf(deal[0]).map((color) => {
    const values = deal.map((each) => amountOf(each, color));
    const top = Math.max(...values) > Math.min(...values) ? Math.max(...values) : null;
    return html`<tr><th scope="row"><span class="lot ${color}">${color}</span></th>
      ${values.map((value) => html`<td>${value === top ? html`<mark>${dollars(value)}</mark>` : dollars(value)}</td>`)}</tr>`;
  });
  return html`<div><h3>What a chip was worth</h3><table>
    <tr><td></td>${SEATS.map((seat) => html`<th scope="col">${badge(seat)}<small>${aliases[seat]}</small></th>`)}</tr>${rows}
    <tr class="total"><th scope="row">Gain</th>${gains.map((gain) => html`<td>${signedDollars(gain)}</td>`)}</tr></table></div>`;
}

export function replaySlide({ replay }: Findings): Slide | null {
  if (replay === null) return null;
  const { number, mode, flags, steps, gains, optimum, scaledSurplus, plannerSurplus } = replay;
  const name = number === null ? 'One table' : `Table ${number}`;
  const trades = steps.filter((step) => step.kind === 'trade').length;
  const missed = steps.filter((step) => step.kind === 'refused' && step.missed !== null).length;
  const total = totalGain(gains);
  return {
    id: 'replay',
    topic: `One game with ${MODE_PHRASES[mode]}`,
    title:
      scaledSurplus === null
        ? `${name} had nothing to gain`
        : `${name} ${total < 0 ? 'lost' : 'won'} ${dollars(Math.abs(total))} of a possible ${total < 0 ? 'gain of ' : ''}${dollars(optimum)}`,
    body: html`<div class="replay">${valuesOf(replay)}${ledgerOf(replay)}</div>`,
    sentence: sentences(
      scaledSurplus === null
        ? 'On this deal, no trade could help one player without hurting another.'
        : `It made ${count(trades, 'trade')} and won ${percent(scaledSurplus)} of what was possible.`,
      missed > 0 && `It turned down ${count(missed, 'offer')} that suited both sides.`,
      plannerSurplus !== null && `Three planners won ${percent(plannerSurplus)} on the same deal.`,
    ),
    caveat: flags.length > 0 ? `This game ${listOf(flags.map((mark) => FLAG_LABELS[mark]))}.` : '',
    note: 'A highlight marks who valued a colour most: gains come from moving chips towards them. Who used the AI is never shown.',
  };
}
