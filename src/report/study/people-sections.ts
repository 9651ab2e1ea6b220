/** The results page on who took part. */
import type { Levels } from '../../analysis/study/levels.js';
import type { Balance, Flow, Seated } from '../../analysis/study/participants.js';
import { count } from '../format.js';
import { html, type Markup } from '../markup.js';
import { EFFECT_HEADS, effectCells, figure, type Row, SCORE, SHARE, table, type Unit } from './cells.js';

export function levelRows(levels: Levels, unit: Unit, label = (level: string): string => level): Row[] {
  return Object.entries(levels).map(([level, { mean, effect }]) => [
    label(level),
    figure(mean, unit.level),
    ...effectCells(effect, unit),
  ]);
}

function flowRow([name, { groups, seated, stayed, droppedOut, released, excluded }]: [string, Seated]): Row {
  return [name, groups, seated, stayed, droppedOut, released, excluded];
}

export function flowSection(flow: Flow): Markup {
  const arms = Object.entries(flow.arms);
  const rows = [...arms.map(flowRow), flowRow(['All', flow])];
  return html`<h2>Participants</h2>
    <p>${count(flow.enrolled, 'person', 'people')} enrolled, and ${flow.seated} had a seat.
    A dropout had a seat and was gone at the end. The released were sent home when a partner left. Anyone who declined consent is not counted.</p>
    ${table(['', 'Trios', 'Seated', 'Stayed', 'Dropped out', 'Released', 'Excluded'], [{ title: null, rows }])}
    ${arms.length > 0 && table(['', 'Dropout', ...EFFECT_HEADS], [{ title: null, rows: levelRows(flow.dropout, SHARE) }])}`;
}

export function balanceSection({ quiz, survey }: Balance): Markup | null {
  const groups = [
    { title: 'Quiz answers that were right', levels: quiz, unit: SHARE },
    ...Object.entries(survey).map(([id, levels]) => ({ title: `Survey: ${id}`, levels, unit: SCORE })),
  ]
    .filter(({ levels }) => Object.values(levels).some(({ mean }) => mean.n > 0))
    .map(({ title, levels, unit }) => ({ title, rows: levelRows(levels, unit) }));
  if (groups.length === 0) return null;
  return html`<h2>Balance</h2>
    <p>These were asked before anyone had an arm, so arms should differ only by chance.</p>
    ${table(['', 'Mean', ...EFFECT_HEADS], groups)}`;
}
