/** What the host of a Prolific study reads. */
import { type Block, type Card, lines, note, text } from '../../chat/card.js';
import type { TrioCount } from '../../classroom/prolific/exits.js';
import type { PayLists } from '../../classroom/prolific/payout.js';
import { file, withFiles } from '../class/handout.js';
import { counted } from '../words.js';

/** Prolific fills in each `{{%NAME%}}`. */
const PLACEHOLDERS = ['PROLIFIC_PID', 'STUDY_ID', 'SESSION_ID'].map((name) => `&${name}={{%${name}%}}`).join('');

export const START_RECRUITING = 'Open. Press Start before you publish on Prolific.';

export function studyLinkBlock(address: string): Block {
  return lines('Give Prolific this study link. It works once you press Start.', [{ code: address + PLACEHOLDERS }]);
}

export function recruitingBlock({ complete, playing, wanted }: TrioCount & { readonly wanted: number }): Block {
  return text(`Prolific: ${complete} of ${counted(wanted, 'trio')} complete, ${playing} playing. Guests has the link.`);
}

/** The lists come only when they are final, as Prolific would pay a bonus again if it were pasted again. */
export function payListsCard({ ledger, approvals, bonuses, unpayable }: PayLists, final: boolean): Card {
  const ledgerFile = file('ledger.csv', ledger);
  if (!final)
    return withFiles(
      ['Here is the ledger so far. The lists to approve and to pay come when the study ends.'],
      ledgerFile,
    );
  const card = withFiles(
    [
      'On Prolific, paste prolific-approve.txt into Bulk approve, and prolific-bonuses.txt into Bulk bonus payment.',
      unpayable > 0 &&
        `${counted(unpayable, 'person is', 'people are')} owed money but in neither list: their id was erased, or never given.`,
    ],
    ledgerFile,
    ...(approvals === '' ? [] : [file('prolific-approve.txt', approvals)]),
    ...(bonuses === '' ? [] : [file('prolific-bonuses.txt', bonuses)]),
  );
  return { ...card, blocks: [...card.blocks, note('Paste the bonuses only once, or they are paid twice.')] };
}
