import { type CsvValue, toCsv } from '../base/csv.js';
import { wordsOf } from './identity.js';
import { peopleOf, type Roster, type RosterSource } from './roster.js';

export interface GradeItem {
  readonly title: string;
  readonly outOf: number;
}

export interface GradebookFile {
  readonly fileName: string;
  readonly bytes: Uint8Array;
}

function headingFor(source: RosterSource, { title, outOf }: GradeItem): string {
  // Canvas reads "(123)" and Blackboard "|123" as the number of an existing column, which an import would overwrite.
  const plain =
    title
      .replace(/\((\d+)\)/g, '$1')
      .replace(/[|[\]\s]+/g, ' ')
      .trim() || 'Chiptable';
  if (source === 'canvas' || source === 'moodle') return plain;
  return source === 'blackboard' ? `${plain} [Total Pts: ${outOf} Score]` : `${plain} (out of ${outOf})`;
}

/** The roster's identity columns and one score, by row. A row with no score is blank, which no system takes for zero. */
export function gradebook(roster: Roster, scores: ReadonlyMap<number, number>, item: GradeItem): GradebookFile {
  const rows = peopleOf(roster).map(({ row, cells }): CsvValue[] => {
    const score = scores.get(row) ?? Number.NaN;
    return [...cells, Number.isFinite(score) ? Math.round(score * 100) / 100 : ''];
  });
  const points = [...roster.columns.map((_, index) => (index === 0 ? '    Points Possible' : '')), item.outOf];
  const csv = toCsv(
    [...roster.columns, headingFor(roster.source, item)],
    roster.source === 'canvas' ? [points, ...rows] : rows,
  );
  const stem =
    wordsOf(item.title)
      .filter((word) => /^[a-z\d]+$/.test(word))
      .join('-')
      .slice(0, 60) || 'chiptable';
  // Excel needs the byte order mark to show accents.
  return { fileName: `${stem}-grades.csv`, bytes: new TextEncoder().encode(`\ufeff${csv}`) };
}
