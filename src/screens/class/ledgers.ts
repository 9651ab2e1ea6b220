/** The cards that carry the host's files of names: the key, the grades and the pay. */
import type { Attachment, Card } from '../../chat/card.js';
import type { Classroom } from '../../classroom/state.js';
import { counted } from '../words.js';
import { unfinished, withFiles } from './handout.js';

export const NO_PAY = 'This class’s protocol has no pay.';

export function keyCard(key: Attachment): Card {
  return withFiles(['This links the data’s pseudonyms to people. Keep it apart from the data.'], key);
}

function scoreMeaning({ protocol }: Classroom, outOf: number): string {
  return protocol.grade === 'gain'
    ? 'Each score is a mean gain, in dollars.'
    : `Scores are for taking part, out of ${outOf}. Delegating counts.`;
}

/** For a class with no class list. */
export function plainGradesCard(classroom: Classroom, outOf: number, grades: Attachment): Card {
  return withFiles(
    [
      scoreMeaning(classroom, outOf),
      'Add a class list to get them in your gradebook’s own form.',
      unfinished(classroom),
    ],
    grades,
  );
}

export function gradebookCard(
  classroom: Classroom,
  outOf: number,
  gradebook: Attachment,
  unmatched: { readonly count: number; readonly file: Attachment },
): Card {
  const some = unmatched.count > 0;
  return withFiles(
    [
      scoreMeaning(classroom, outOf),
      'Someone absent has a blank.',
      some && `${counted(unmatched.count, 'person is', 'people are')} not matched to the list: see unmatched.csv.`,
      unfinished(classroom),
    ],
    gradebook,
    ...(some ? [unmatched.file] : []),
  );
}

export function payCard(classroom: Classroom, unpayable: number, files: readonly Attachment[]): Card {
  const missing =
    unpayable > 0 && `${counted(unpayable, 'bonus has', 'bonuses have')} no usable id, so the ledger alone holds them.`;
  return withFiles(
    ['Here is the pay ledger. The Prolific lines hold bonuses only.', missing, unfinished(classroom)],
    ...files,
  );
}
