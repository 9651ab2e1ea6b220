/** Value created against value claimed, with a dot for each player in each game. */
import type { Findings } from '../../analysis/debrief/findings.js';
import type { Claim, ValueSplit } from '../../analysis/debrief/value.js';
import { along } from '../bar-html.js';
import { count, percent } from '../format.js';
import { html, type Markup } from '../markup.js';
import type { Slide } from '../slide.js';
import { earlyEndsLeftOut, pointsBetween, sentences } from './wording.js';

const TICKS = [0, 0.25, 0.5, 0.75, 1];

function within(share: number): number {
  return Math.max(0, Math.min(1, share));
}

function scatterOf({ claims, won }: ValueSplit): Markup {
  const size = claims.length > 300 ? '0.14em' : claims.length > 40 ? '0.26em' : '0.4em';
  const dots = claims
    .toSorted((a, b) => Number(b.third === 'middle') - Number(a.third === 'middle'))
    .map(
      ({ created, claimed, third }) =>
        html`<circle class="${third}" cx="${along(within(created))}" cy="${along(1 - within(claimed))}" r="${size}"/>`,
    );
  const key = (third: Exclude<Claim['third'], 'middle'>, words: string): Markup | null =>
    won && html`<li class="${third}"><b>${percent(won[third])}</b>${words}</li>`;
  const alt = `Scatter plot of ${count(claims.length, 'player’s result', 'players’ results')}: value created against value claimed.`;
  return html`<div class="value-split"><figure role="img" aria-label="${alt}">
    <h3>↑ Claimed: a player’s share of their table’s gain</h3>
    <svg><rect class="ground" width="100%" height="100%"/>
      ${TICKS.map((tick) => html`<text x="${along(tick)}" y="100%" dy="1.4em" text-anchor="middle">${percent(tick)}</text>`)}
      ${[0, 0.5, 1].map((tick) => html`<text x="-0.6em" y="${along(1 - tick)}" dy="0.35em" text-anchor="end">${percent(tick)}</text>`)}
      <line class="even" x2="100%" y1="${along(2 / 3)}" y2="${along(2 / 3)}"/><text x="0.4em" y="${along(2 / 3)}" dy="-0.4em">an even third</text>
      ${dots}</svg>
    <h3>Created: the table’s share of the possible gain →</h3></figure>
    ${
      won &&
      html`<div><h3>A player’s own share of the possible gain</h3><ul>${key('highest', 'in the third of games that created most')}
      ${key('lowest', 'in the third that created least')}</ul></div>`
    }</div>`;
}

function titleOf({ won }: ValueSplit): string {
  return won !== null && pointsBetween(won.highest, won.lowest) > 0
    ? `A bigger pie paid players more: ${percent(won.highest)} against ${percent(won.lowest)}`
    : 'What you win is the pie times your slice';
}

export function valueSlide(findings: Findings): Slide | null {
  const { value, benchmarks, tables, alone } = findings;
  const { claims, barren, slices } = value;
  if (claims.length === 0) return null;
  return {
    id: 'value',
    topic: 'A bigger pie, or a bigger slice?',
    title: titleOf(value),
    figure: scatterOf(value),
    sentence: `In a typical game, the largest slice was ${percent(slices.largest)} of the table’s gain and the smallest ${percent(slices.smallest)}.`,
    ideas: [['Creating and claiming value', 'making the table’s gain larger, and taking more of it for yourself.']],
    note: sentences(
      'Each dot is one player in one game.',
      (alone || tables.some(({ flags }) => flags.includes('bot'))) && 'Bots have none.',
      !benchmarks.unfinished && earlyEndsLeftOut(findings),
      claims.some(({ created, claimed }) => created > 1 || claimed !== within(claimed)) &&
        'A share beyond the scale is drawn at its edge.',
      barren > 0 && `${count(barren, 'game')} gained nothing, and so ${barren === 1 ? 'has' : 'have'} no dots.`,
    ),
    speakerNotes: [
      'A minute and a half. Ask where on this chart they would like to be, and which way they were pushing as they played.',
      'This describes your games and tests nothing. A seat’s values decide much of its slice, so a high dot is partly luck.',
    ],
    discussion: {
      finding: 'You could grow the pie, or your slice of it.',
      question: 'When did trying to claim more cost you a trade?',
      goodAnswer:
        'A refused offer wastes one of three turns. A price that leaves the other side a clear profit is usually worth more.',
    },
  };
}
