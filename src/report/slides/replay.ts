/** Two tables on one deal, beside the planners. `Replay` holds only what a table saw, so this cannot show a private act. */

import type { Findings } from '../../analysis/debrief/findings.js';
import type { Replay, ReplayedGame, ReplayedTable, ReplayedTurn } from '../../analysis/debrief/replay.js';
import { amountOf, type Cents, colorsOf } from '../../game/chips.js';
import { goodName, type Storied } from '../../game/scenario.js';
import { SEATS, seatLetter } from '../../game/seat.js';
import { along } from '../bar-html.js';
import { badge, briefly, chipsOf } from '../chips-html.js';
import { dollars, listOf, signedDollars } from '../format.js';
import { html, type Markup } from '../markup.js';
import type { Gloss, Slide } from '../slide.js';
import { capital, FLAG_LABELS, sentences } from './wording.js';

function jointGain(step: ReplayedTurn): Cents {
  return step.kind === 'trade' ? step.proposer.gain + step.partner.gain : 0;
}

function outcomeOf(step: ReplayedTurn): Markup {
  switch (step.kind) {
    case 'trade':
      return html`<b>${signedDollars(jointGain(step))}</b>`;
    case 'refused':
      return html`refused${step.missed && '*'}`;
    case 'unpayable':
      return html`nobody could pay`;
    case 'pass':
      return html``;
  }
}

function columnOf(name: string, { steps, total }: ReplayedGame, optimum: Cents, names: Storied): Markup {
  let gained = 0;
  const rows = steps.map((step) => {
    gained += jointGain(step);
    const move =
      step.kind === 'pass'
        ? html`passes`
        : html`${chipsOf(step.offer.give, names)} for ${chipsOf(step.offer.get, names)}`;
    const width = along(Math.max(0, Math.min(1, gained / optimum)));
    const partner = step.kind === 'trade' && html` → ${badge(step.partner.seat)}`;
    const outcome = html`<span class="outcome">${outcomeOf(step)}</span>`;
    return html`<li class="${step.kind}"><svg aria-hidden="true"><rect width="${width}" height="100%"/></svg>
      <span class="move">${badge(step.proposer.seat)}${move}${partner}</span>${outcome}</li>`;
  });
  return html`<div><h3><span>${name}</span><b>${dollars(total)}</b></h3><ol class="ledger">${rows}</ol></div>`;
}

function valuesOf({ deal }: Replay, names: Storied): Markup {
  const colors = colorsOf(deal[0]).map((color) => {
    const values = deal.map((each) => amountOf(each, color));
    const [low, top] = [Math.min(...values), Math.max(...values)];
    const worth = SEATS.map((seat) => {
      const value = amountOf(deal[seat], color);
      return value === top
        ? html` <mark>${seatLetter(seat)} ${dollars(value)}</mark>`
        : html` <span>${seatLetter(seat)} ${dollars(value)}</span>`;
    });
    return html`<li><b class="lot ${color}">${goodName(color, names)}</b>${low === top ? html` <span>${dollars(top)} to all</span>` : worth}</li>`;
  });
  return html`<ul class="values" aria-label="What one of each was worth">${colors}</ul>`;
}

/** The class's richest trade, bar those between two bots, in which each side gave the chips that it valued less. */
function logrollingIn({ deal, tables }: Replay, nameOf: (at: number) => string, names: Storied): Gloss[] {
  const trades = tables.flatMap(({ steps, bots }, at) =>
    steps.flatMap((step, turn) => {
      if (step.kind !== 'trade' || step.proposer.gain <= 0 || step.partner.gain <= 0) return [];
      if (bots.includes(step.proposer.seat) && bots.includes(step.partner.seat)) return [];
      const [give, get] = [step.offer.give.color, step.offer.get.color];
      const [own, theirs] = [deal[step.proposer.seat], deal[step.partner.seat]];
      const rolled = amountOf(own, give) <= amountOf(own, get) && amountOf(theirs, get) <= amountOf(theirs, give);
      return rolled ? [{ at, turn, give, get, gain: jointGain(step) }] : [];
    }),
  );
  return trades
    .sort((a, b) => b.gain - a.gain)
    .slice(0, 1)
    .map(({ at, turn, give, get, gain }) => {
      const swap = `${goodName(give, names)} for ${goodName(get, names)}`;
      const example = `On turn ${turn + 1}, ${nameOf(at)} made ${dollars(gain)} by swapping ${swap}.`;
      return ['Logrolling', `giving what you value less for what you value more. ${example}`];
    });
}

function result(total: Cents): string {
  return `${total < 0 ? 'lost' : 'made'} ${dollars(Math.abs(total))}`;
}

function flagWords({ flags, bots }: ReplayedTable): string {
  const seats = `had ${bots.length > 1 ? 'bots in seats' : 'a bot in seat'} ${listOf(bots.map(seatLetter))}`;
  return listOf(flags.map((flag) => (flag === 'bot' ? seats : FLAG_LABELS[flag])));
}

function replaySlide(replay: Replay, id: string, { story, clusters }: Findings): Slide {
  const { tables, planners, optimum, position } = replay;
  const unnumbered = tables.length > 1 ? ['Table X', 'Table Y'] : [clusters === 1 ? 'your table' : 'this table'];
  const nameOf = (at: number): string => {
    const number = clusters === 1 ? null : (tables[at]?.number ?? null);
    return number === null ? (unnumbered[at] ?? '') : `Table ${number}`;
  };
  const flagged = (table: ReplayedTable, at: number): string | false =>
    table.flags.length > 0 && `${capital(nameOf(at))} ${flagWords(table)}.`;
  const names = tables.length > 1 ? briefly(story) : story;
  const columns = tables.map((table, at) => columnOf(capital(nameOf(at)), table, optimum, names));
  const line = planners !== null && planners.steps.length > 0 && columnOf('Three planners', planners, optimum, names);
  const missed = [...tables, ...(planners ? [planners] : [])].some(({ steps }) =>
    steps.some((step) => step.kind === 'refused' && step.missed),
  );
  const results = tables.map(({ total }, at) => `${nameOf(at)} ${result(total)}`).join(', and ');
  return {
    id,
    topic: `Round ${position}: ${tables.length > 1 ? 'two tables on the same deal' : 'one game, turn by turn'}`,
    title: `${capital(results)}, of a possible ${dollars(optimum)}`,
    figure: html`<div class="replay">${valuesOf(replay, story)}<div class="columns">${columns}${line}</div></div>`,
    sentence: planners !== null && !line ? `On the same deal, three planners ${result(planners.total)}.` : '',
    ideas: logrollingIn(replay, nameOf, story),
    caveat: sentences(...tables.map(flagged)),
    note: sentences(
      'Top: what one of each was worth to each seat. Rows: who offered what, who took it, and what the two gained together. Shading: the gain so far.',
      missed && '* It would have profited both.',
    ),
    speakerNotes: [
      'Three minutes. Start from the values: the dark label shows who valued each kind most. Ask where each kind should end up.',
      sentences(
        tables.length > 1 || line
          ? 'Give pairs a minute to compare the columns and find the turn on which they part.'
          : 'Give pairs a minute to find the turn that they would play differently.',
        'Look at the size of the trades, and which way they went.',
      ),
      sentences(
        line && 'The planners’ game is one of theirs on this deal, so it can differ from their average.',
        line && 'They may refuse a profit to hold out for more, and pass when they see no offer worth making.',
        'Who used the AI is never shown, so do not ask.',
      ),
    ],
  };
}

export function replaySlides(findings: Findings): Slide[] {
  return findings.replays.map((replay, at) => replaySlide(replay, at === 0 ? 'replay' : `replay-${at + 1}`, findings));
}
