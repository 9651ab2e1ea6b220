/** Why offers were refused, with one of the class's own as an example of the zone of possible agreement. */

import type { Findings } from '../../analysis/debrief/findings.js';
import type { NearMiss, RefusalKind } from '../../analysis/debrief/price-zone.js';
import { amountOf, type Color } from '../../game/chips.js';
import { goodName, type Storied } from '../../game/scenario.js';
import { type Seat, seatLetter } from '../../game/seat.js';
import { hits } from '../bar-layout.js';
import { badge, chipsOf } from '../chips-html.js';
import { dollars, percent } from '../format.js';
import { html, type Markup } from '../markup.js';
import type { ChartSlide, Gloss } from '../slide.js';
import { figureFor, OFFERS, sentences, soMany } from './wording.js';

const KINDS: Readonly<Record<RefusalKind, string>> = {
  price: 'Wrong price',
  noZone: 'No price would do',
  suited: 'Already suited both',
  unpayable: 'Nobody could pay',
};

function exampleOf({ proposer, offer, deal, zone }: NearMiss, names: Storied): Markup {
  const { responder, low, high } = zone;
  const [giver, taker] = [seatLetter(proposer), seatLetter(responder)];
  const [give, get] = [offer.give.color, offer.get.color];
  const worth = (seat: Seat, color: Color): string =>
    `${goodName(color, names)} ${dollars(amountOf(deal[seat], color))}`;
  const range = low === high ? `${low}` : `${low} to ${high}`;
  const prices = Array.from({ length: offer.get.count }, (_, at) => at + 1).map(
    (price) =>
      html`<li class="${price >= low && price <= high && 'inside'} ${price === offer.get.count && 'asked'}">${price}</li>`,
  );
  return html`<figure class="zone"><h3>One of your refused offers</h3>
    <p>${badge(proposer)} offered ${chipsOf(offer.give, names)} for ${chipsOf(offer.get, names)}.</p>
    <small>${[proposer, responder].map((seat) => html`<span>To ${seatLetter(seat)}: ${worth(seat, give)}, ${worth(seat, get)}.</span> `)}</small>
    <ol role="img" aria-label="Prices from 1 to ${offer.get.count}. Both would gain at ${range}.">${prices}</ol>
    <p>At <b>${range} ${goodName(get, names)}</b>, both would have gained.</p>
    <small>${low > 1 && `Any fewer, and ${giver} gains nothing. `}Any more, and ${taker} gains nothing.</small></figure>`;
}

export function zoneSlide({ refusals: { kinds, price, example }, bargaining, story }: Findings): ChartSlide | null {
  if (price.estimate === null) return null;
  const losses = figureFor(bargaining.splits, 'loss');
  const zone: Gloss = [
    'Zone of possible agreement',
    'the prices at which both sides gain. Each end is one side’s reservation price.',
  ];
  const batna: Gloss = [
    'BATNA',
    sentences(
      'your best alternative to a deal: keeping what you hold.',
      losses && hits(losses) > 0 && `In ${soMany(losses, ['trade', 'trades'])}, someone took less.`,
    ),
  ];
  const found = hits(price) > 0;
  return {
    id: 'zone',
    topic: 'Why did offers fail?',
    title: found
      ? `${percent(price.estimate)} of refused offers needed only another price`
      : 'No refused offer failed on price alone',
    ...(found && { summary: [percent(price.estimate), 'of refused offers needed only another price'] }),
    figure: example && exampleOf(example, story),
    panels: [
      {
        title: 'Refused offers, by what was wrong',
        unit: 'rate',
        noun: OFFERS,
        bars: kinds.map(({ key, figure }) => ({ label: KINDS[key], figure, tone: key === 'price' ? 'lead' : 'plain' })),
      },
    ],
    sentence: `In ${soMany(price, ['refused offer', 'refused offers'])}, asking for another number would have profited both sides.`,
    ideas: found ? [zone, batna] : [batna],
    speakerNotes: [
      'A minute and a half. Have the room work out each side’s break-even price from the values, and then where in the zone they would have asked.',
      'Say: nobody could see the zone while playing. Asking near the far end earns more when it works, and risks one of only three offers.',
      'Refusing an offer that suited both need not be a mistake: what you keep may fetch more later, which raises the BATNA.',
    ],
  };
}
