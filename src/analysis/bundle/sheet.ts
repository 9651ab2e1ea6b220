/** A column is defined once. Its CSV cells, its line in the codebook and its type in R all come from that. */
import { type CsvValue, toCsv } from '../../base/csv.js';
import type { Dataset, Logs } from '../dataset.js';
import type { Rows } from '../rows.js';

export interface Source extends Rows {
  readonly dataset: Dataset;
  readonly logs: Logs;
}

export type ColumnType = 'text' | 'integer' | 'number' | 'boolean' | 'time';

export interface ColumnNote {
  readonly name: string;
  readonly type: ColumnType;
  readonly meaning: string;
}

export interface Column<T> extends ColumnNote {
  readonly cell: (row: T) => CsvValue;
}

export interface Sheet {
  readonly file: string;
  readonly about: string;
  readonly columns: readonly ColumnNote[];
  write(source: Source): { readonly text: string; readonly rows: number };
}

type Maker<V> = <T>(name: string, meaning: string, value: (row: T) => V | null | undefined) => Column<T>;

function maker<V>(type: ColumnType, format: (value: V) => CsvValue): Maker<V> {
  return (name, meaning, value) => ({
    name,
    type,
    meaning,
    cell: (row) => {
      const found = value(row);
      return found === null || found === undefined ? null : format(found);
    },
  });
}

export function isoTime(epochMs: number): string {
  return new Date(epochMs).toISOString();
}

/** R warns at a NUL and on Windows stops at a Ctrl-Z. Tabs and line breaks stay. */
const CONTROL = /[^\P{Cc}\t\n\r]/gu;

export const text = maker<string>('text', (value) => value.replace(CONTROL, '\uFFFD'));
export const integer = maker<number>('integer', Math.round);
export const number = maker<number>('number', (value) => value);
export const flag = maker<boolean>('boolean', (value) => value);
export const time = maker<number>('time', isoTime);

export function sheet<T>(
  file: string,
  about: string,
  rowsOf: (source: Source) => readonly T[],
  columns: readonly Column<T>[],
): Sheet {
  const simulated: ColumnNote = { name: 'simulated', type: 'boolean', meaning: 'The people were simulated.' };
  const header = [...columns, simulated].map(({ name }) => name);
  return {
    file,
    about,
    columns: [...columns, simulated],
    write: (source) => {
      const rows = rowsOf(source).map((row) => [...columns.map(({ cell }) => cell(row)), source.dataset.simulated]);
      return { text: toCsv(header, rows), rows: rows.length };
    },
  };
}
