/** A student's private card on their own use of help, which carries their printable page. */
import type { OwnUseOfHelp, StudentSummary, Tally } from '../../analysis/student-summary.js';
import { type Attachment, type Card, lines, note, text } from '../../chat/card.js';
import { counted, money, roughly } from '../words.js';

export const OWN_PAGE_NOT_READY = 'Your page is not ready. Press My page on your last card in a minute.';
const ABOUT_PAGE =
  'Your page has your games, your costliest move and what to practise. Open it in a browser to print it.';

function offersLine(author: string, { count, mean }: Tally): string {
  if (count === 0) return `${author} wrote none of your offers.`;
  return `${author} wrote ${count} of your offers, which earned you ${money(mean)}${count > 1 ? ' each, on average' : ''}.`;
}

function overridesLine({ count, mean }: Tally): string[] {
  if (count === 0) return [];
  const total = mean * count;
  const result =
    Math.abs(total) < 10
      ? 'made no real difference'
      : `${total > 0 ? 'gave up' : 'gained'} ${roughly(Math.abs(total))} in all`;
  return [
    `You went against its suggestion ${count === 1 ? 'once' : `${count} times`}. As the planner judges it, that ${result}.`,
  ];
}

function helpLines({ moves, asked, aiOffers, ownOffers, overrides }: OwnUseOfHelp): string[] {
  return [
    `You asked for help on ${asked} of ${counted(moves, 'move')}.`,
    offersLine('The AI', aiOffers),
    offersLine('You', ownOffers),
    ...overridesLine(overrides),
  ];
}

export function ownPageCard({ help }: StudentSummary, page: Attachment): Card {
  if (help === null || help.moves === 0) return { title: 'Your page', blocks: [text(ABOUT_PAGE)], files: [page] };
  return {
    title: 'Your use of help',
    blocks: [
      lines(...helpLines(help)),
      note('No other player sees this. So few moves prove nothing about the AI.'),
      text(ABOUT_PAGE),
    ],
    files: [page],
  };
}
