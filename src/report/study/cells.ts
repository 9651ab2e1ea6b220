/** How the results page writes a figure. */

import type { Estimate } from '../../analysis/estimate.js';
import type { Tested } from '../../analysis/family.js';
import { dollars, percent, points, signedDollars } from '../format.js';
import { html, type Markup } from '../markup.js';

export interface Unit {
  readonly level: (value: number) => string;
  readonly change: (value: number) => string;
}

function decimals(places: number): Unit {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  const write = (signDisplay: 'negative' | 'exceptZero') => (value: number) =>
    value.toLocaleString('en-GB', { ...digits, signDisplay }).replace('-', '−');
  return { level: write('negative'), change: write('exceptZero') };
}

export const SURPLUS = decimals(3);
export const SCORE = decimals(2);
export const SHARE: Unit = { level: percent, change: points };
export const MONEY: Unit = { level: dollars, change: signedDollars };

const MISSING = '–';
export const EFFECT_HEADS = ['Difference', '95% interval', 'p', 'Holm’s p'];

export function figure(found: Estimate | undefined, write: Unit['level']): string {
  return found === undefined || found.estimate === null ? MISSING : write(found.estimate);
}

export function range({ interval }: Estimate, write: Unit['level']): string {
  return interval === null ? MISSING : `${write(interval.low)} to ${write(interval.high)}`;
}

export function pValue(p: number | null): string {
  return p === null ? MISSING : p < 0.001 ? '<0.001' : p.toFixed(3);
}

/** The cells under `EFFECT_HEADS`. */
export function effectCells(effect: Tested | null | undefined, { change }: Unit): string[] {
  if (!effect) return EFFECT_HEADS.map(() => '');
  return [figure(effect, change), range(effect, change), pValue(effect.p), pValue(effect.pHolm)];
}

export type Row = readonly (string | number)[];

export interface RowGroup {
  readonly title: string | null;
  readonly rows: readonly Row[];
}

/** A row's first cell is its heading. */
export function table(heads: readonly string[], groups: readonly RowGroup[]): Markup {
  const bodies = groups.map(
    ({ title, rows }) => html`<tbody>
      ${title !== null && html`<tr><th class="group" scope="rowgroup" colspan="${heads.length}">${title}</th></tr>`}
      ${rows.map(([name = '', ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
    </tbody>`,
  );
  return html`<div class="table" tabindex="0"><table>
    <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>${bodies}
  </table></div>`;
}
