/** The cards that carry the host's files of names: the key, the grades and the pay. */

import type { Attachment, Card } from '../../chat/card.js';
import type { Protocol } from '../../classroom/protocol.js';
import type { Classroom } from '../../classroom/state.js';
import type { RosterSource } from '../../roster/roster.js';
import { counted } from '../words.js';
import { type Checks, claimsWarning } from './class-list.js';
import { unfinished, withFiles } from './handout.js';

export const NO_PAY = 'This class’s protocol has no pay.';

export function keyCard(key: Attachment): Card {
  return withFiles(['This links the data’s pseudonyms to people. Keep it apart from the data.'], key);
}

/** For the grades that have a ceiling. `outOf` may carry a reason, such as "100, as a new Moodle item is". */
function marksMeaning(grade: Exclude<Protocol['grade'], 'gain'>, outOf: string): string {
  return grade === 'participation'
    ? `Scores are for taking part, out of ${outOf}. Delegating counts.`
    : `Scores are for the quality of decisions in games with no AI, out of ${outOf}. Each student can see how theirs was reached.`;
}

function scoreMeaning({ protocol: { grade } }: Classroom, outOf: number): string {
  return grade === 'gain' ? 'Each score is a mean gain, in dollars.' : marksMeaning(grade, String(outOf));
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

/** How to get a gradebook into the system that the class list came from. */
export function importSteps(source: RosterSource, outOf: number): string | false {
  switch (source) {
    case 'canvas':
      return 'In Canvas: Grades, Import, and add the column as a new assignment.';
    case 'moodle':
      return 'In Moodle: Grades, Import, CSV file. Map users by email address, and the score to “New grade item”.';
    case 'blackboard':
      return `In Blackboard: Grade Center, Work Offline, Upload. Then edit the new column to a score out of ${outOf}.`;
    case 'brightspace':
      return `In Brightspace: Grades, Import. Let it create a new numeric item, out of ${outOf}.`;
    case 'sakai':
      return 'In Sakai: Gradebook, Import / Export, and select the new item.';
    case 'slack':
    case 'table':
    case 'list':
      return false;
  }
}

export function gradebookCard(
  classroom: Classroom,
  { source, outOf, file }: { readonly source: RosterSource; readonly outOf: number; readonly file: Attachment },
  unmatched: { readonly count: number; readonly file: Attachment },
  checks: Checks,
): Card {
  const some = unmatched.count > 0;
  const moodleMeaning =
    classroom.protocol.grade === 'gain'
      ? `Each score is a mean gain, as a percentage of $${outOf}, since a new Moodle item is out of 100.`
      : marksMeaning(classroom.protocol.grade, '100, as a new Moodle item is');
  return withFiles(
    [
      source === 'moodle' ? moodleMeaning : scoreMeaning(classroom, outOf),
      `Someone absent has a ${source === 'moodle' ? 'dash' : 'blank'}.`,
      importSteps(source, outOf),
      claimsWarning(checks),
      some && `${counted(unmatched.count, 'person is', 'people are')} not matched to the list: see unmatched.csv.`,
      unfinished(classroom),
    ],
    file,
    ...(some ? [unmatched.file] : []),
  );
}

export function payCard(classroom: Classroom, unpayable: number, files: readonly Attachment[]): Card {
  const missing =
    unpayable > 0 &&
    `${counted(unpayable, 'bonus has', 'bonuses have')} no Prolific id of 24 characters, or one that was given twice, so the ledger alone holds them.`;
  return withFiles(
    ['Here is the pay ledger. The Prolific lines hold bonuses only.', missing, unfinished(classroom)],
    ...files,
  );
}
