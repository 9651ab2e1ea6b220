/** The cards that carry the debrief, the data and the protocol to a host. */
import { type Attachment, buttons, type Card, lines, note } from '../../chat/card.js';
import type { Classroom } from '../../classroom/state.js';
import type { ChartAudience } from '../../classroom/views.js';
import { counted } from '../words.js';
import { deskButton } from './desk.js';
import { unfinished, withFiles } from './handout.js';

export const HOST_IS_PLAYING =
  'You are playing too, so the results wait until you have finished and answered the closing poll. /chips status shows your card.';
export const DEALS_IN_PLAY =
  'Every table plays the same deals, so the results wait until all the games are over. To end them now, type /chips class finish.';
export const NOTHING_TO_REPORT = 'No game has ended yet, so there is nothing to report.';

export function fileNotSent(classroom: string, cause: string): string {
  return `I could not send the file. ${cause} Try again, or run: chiptable export --class ${classroom} --out DIR`;
}

export function chartsCard(
  { protocol }: Classroom,
  charts: readonly (Attachment & { readonly sentence: string })[],
): Card {
  return {
    title: `Results: ${protocol.title}`,
    blocks: [lines(...charts.map(({ sentence }) => sentence))],
    files: charts,
  };
}

function whyNotPosted(audience: ChartAudience, cause: string): string {
  if (audience.kind === 'channel') return `I could not post these in the channel. ${cause}`;
  switch (audience.why) {
    case 'playing':
      return 'Only you see these, as the class is still playing.';
    case 'study':
      return 'Only you see these, as later participants in a study could read the channel.';
    case 'homework':
      return 'Only you see these. Show them once: a second set, after one student has had more time, would show what that student did.';
    case 'polling':
      return `Only you see these, as ${counted(audience.waiting, 'person has', 'people have')} yet to answer the poll.`;
  }
}

/** The charts as the host gets them when they are not posted in the channel. `cause` is why a post failed, if one did. */
export function unpostedChartsCard(classroom: string, charts: Card, audience: ChartAudience, cause: string): Card {
  const mayInsist = audience.kind === 'host' && audience.why === 'polling';
  return {
    ...charts,
    blocks: [
      ...charts.blocks,
      note(whyNotPosted(audience, cause)),
      ...buttons(mayInsist && deskButton(classroom, 'debrief!')),
    ],
  };
}

export function debriefCard(classroom: Classroom, page: Attachment): Card {
  return withFiles(
    ['Here is the debrief. Download it, open it in a browser, and use the arrow keys.', unfinished(classroom)],
    page,
  );
}

export function dataCard(classroom: Classroom, games: number, hostPlayed: boolean, archive: Attachment): Card {
  const own =
    hostPlayed &&
    'The games and answers of those you played with are left out, as they would show you who used AI. A host who did not play gets them all.';
  return withFiles(
    [`Here is the data of ${counted(games, 'game')}. Start with codebook.md.`, unfinished(classroom), own],
    archive,
  );
}

export function protocolCard({ start }: Classroom, protocol: Attachment): Card {
  const words =
    start === null
      ? 'Edit this, and upload it with Change protocol.'
      : `This is the frozen protocol. Its SHA-256 is ${start.hash}.`;
  return withFiles([words], protocol);
}
