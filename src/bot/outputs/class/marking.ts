import { hasEnded } from '../../../analysis/dataset.js';
import { marksOf } from '../../../analysis/marks.js';
import { SECOND } from '../../../base/time.js';
import { unmarkedTables } from '../../../classroom/decision-grade.js';
import type { Classroom } from '../../../classroom/state.js';
import type { Job } from '../../../engine/post.js';
import type { Table } from '../../../table/state.js';
import { appraisalsWanted } from '../../../table/thinking.js';
import type { Services } from '../../context/services.js';

/** After this the job ends with nothing done, and the next sweep starts it again. */
const APPRAISAL_WAIT = 10 * SECOND;

function isJudged(table: Table): boolean {
  return appraisalsWanted(table).length === 0;
}

/** Brings each graded game's marks to its class once all its moves have been judged. A damaged game has none. */
export function markingJobs({ tables, classes }: Services, classroom: Classroom): Job[] {
  return unmarkedTables(classroom).map(({ id }) => ({
    key: `mark:${id}`,
    async run() {
      const table = await tables.until(id, isJudged, APPRAISAL_WAIT);
      if (table !== null && !isJudged(table)) return;
      const marks = table !== null && hasEnded(table) ? marksOf(table) : [];
      await classes.act(classroom.id, { kind: 'tableMarked', table: id, marks });
    },
  }));
}
