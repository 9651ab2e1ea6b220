/** The one printable page that a student takes away. */

import type { CostlyMove, Trait } from '../analysis/habits.js';
import type { GameSummary, StudentSummary } from '../analysis/student-summary.js';
import { amountOf, colorsOf } from '../game/chips.js';
import type { Move, Offer } from '../game/offer.js';
import { goodName, type Storied } from '../game/scenario.js';
import { htmlDocument } from './document.js';
import { count, dollars, listOf, percent, signedDollars } from './format.js';
import { html, type Markup } from './markup.js';
import { PALETTE } from './palette.js';
import type { Gloss } from './slide.js';
import { MODE_LABELS, sentences } from './slides/wording.js';
import { PAGE_STYLE } from './styles/page.js';

const STYLE = `${PAGE_STYLE}
body { max-width: 42rem; }
h2 { margin: 1.5rem 0 0.4rem; }
table { overflow-wrap: normal; }
th, td { padding: 0.3rem 0 0.3rem 0.5rem; vertical-align: bottom; }
details { margin-top: 0.4rem; }
summary { color: ${PALETTE.main}; cursor: pointer; }
@media print { body { font-size: 11pt; } summary { display: none; } }
`;

const PRACTICE: Readonly<Record<Trait, Gloss>> = {
  timedOut: ['Deciding in time', 'Work out your next offer while the others move.'],
  tookLoss: [
    'Knowing your reservation price',
    'Price both sides of a trade at your own values before you offer or accept it.',
  ],
  declinedProfit: [
    'Taking a clear profit',
    'Compare an offer with keeping what you hold, and not with what the other side makes.',
  ],
  soldEarly: ['Weighing your alternative', 'Before you accept, ask what your side could fetch on a later turn.'],
  passed: ['Using every turn', 'Always make an offer. A refusal costs nothing, and tells you something.'],
  timid: ['Trading in bigger lots', 'You get few offers. When a swap is good for both sides, offer a lot of it.'],
  longShot: [
    'Finding the zone of agreement',
    'Guess the other side’s values from their offers, and leave them a clear profit.',
  ],
  generous: ['Claiming your share', 'When someone badly wants what you hold, ask for more.'],
  oneForOne: ['Pricing by value', 'Set the two counts by what each side is worth. They need not match.'],
};
const LOGROLLING: Gloss = [
  'Logrolling',
  'Offer what you value least for what you value most, and compare a few offers before you send one.',
];

function gameRow({ position, mode, completed, gain, scaledSurplus, plannerGain }: GameSummary): Markup {
  return html`<tr><th scope="row">${position}.&nbsp;${MODE_LABELS[mode]}${!completed && ' (ended early)'}</th><td><b>${signedDollars(gain)}</b></td>
    <td>${plannerGain === null ? '–' : signedDollars(plannerGain)}</td><td>${scaledSurplus === null ? '–' : percent(scaledSurplus)}</td></tr>`;
}

function offerWords({ give, get }: Offer, story: Storied): string {
  return `${give.count} ${goodName(give.color, story, give.count)} for ${get.count} ${goodName(get.color, story, get.count)}`;
}

function moveWords(move: Move, story: Storied): string {
  if ('accept' in move) return move.accept ? 'Accept' : 'Decline';
  return move.offer === null ? 'Pass' : `Offer ${offerWords(move.offer, story)}`;
}

function optionWords({ move, gain, chance }: CostlyMove['judgement']['made'], story: Storied): string {
  const trades = 'accept' in move ? move.accept : move.offer !== null;
  const odds = 'offer' in move && chance !== null ? `, with a ${percent(chance)} chance of a taker` : '';
  return sentences(`${moveWords(move, story)}.`, trades && `That is ${signedDollars(gain)} for you${odds}.`);
}

/** The review invites a retry of this move, so the planner's is folded away, and prints only once it has been opened. */
function costliestOf({ costliest, judged, story }: StudentSummary): Markup {
  if (costliest === null) {
    if (judged === 0) return html`<p>None of your own moves has been judged.</p>`;
    return html`<p>Of your ${count(judged, 'judged move')}, none was clearly behind the best.</p>`;
  }
  const { position, values, move } = costliest;
  const { made, best, loss } = move.judgement;
  const worth = listOf(
    colorsOf(values).map((color) => `${goodName(color, story, 1)} ${dollars(amountOf(values, color))}`),
  );
  const situation = sentences(
    `Game ${position}, turn ${move.turn + 1}. To you, one of each was worth: ${worth}.`,
    'accept' in move.move && move.offer && `You were offered ${offerWords(move.offer, story)}.`,
    move.actor === 'timeout' && 'Your time ran out.',
  );
  return html`<p>${situation}</p>
    <p><b>You:</b> ${optionWords(made, story)}</p>
    <p>On what you knew then, and counting any later turns, that gave up about <b>${dollars(Math.round(loss / 10) * 10)}</b>.
    Can you do better? In the chat, press <b>Review game ${position}</b>, then <b>Retry turn ${move.turn + 1}</b>.</p>
    <details><summary>Or show the planner’s move</summary><p><b>The planner:</b> ${optionWords(best, story)}</p></details>`;
}

export function studentPage(summary: StudentSummary): string {
  const { title, games, toPractise } = summary;
  const practice = (toPractise.length > 0 ? toPractise : [null]).map((trait) =>
    trait === null ? LOGROLLING : PRACTICE[trait],
  );
  const body = html`<h1 dir="auto">${title}</h1>
    <h2>Your games</h2>
    <table><thead><tr><th>Game and help</th><th>Your gain</th><th>A planner in your seat</th><th>Table’s share of the possible gain</th></tr></thead>
    ${games.map(gameRow)}</table>
    <p><small>A planner is a computer player that looks ahead. It played your deal against two other planners. The possible gain is the
    most that a table could gain with nobody worse off. One game’s result owes much to luck.</small></p>
    <h2>Your costliest move</h2>${costliestOf(summary)}
    <h2>What to practise</h2>${practice.map(([name, how]) => html`<p><b>${name}.</b> ${how}</p>`)}
    <p><small>Type /chips practice in the chat for puzzles, your own mistakes among them.</small></p>`;
  return htmlDocument({ title: `${title}: your page`, style: STYLE, body });
}
