/** The results page on what was found, for everyone and after the exclusions. */
import type { Summary } from '../../analysis/bundle/summary.js';
import type { Tested } from '../../analysis/family.js';
import { MEASURES, type Outcome, outcomeName } from '../../analysis/study/plan.js';
import type { MayShow, Sample } from '../../analysis/study/privacy.js';
import type { SampleResults } from '../../analysis/study/results.js';
import type { Mode } from '../../table/options.js';
import { count } from '../format.js';
import { html, type Markup } from '../markup.js';
import { MODE_LABELS } from '../slides/wording.js';
import { EFFECT_HEADS, effectCells, figure, MONEY, pValue, type Row, range, SHARE, SURPLUS, table } from './cells.js';
import { levelRows } from './people-sections.js';

export interface Shown extends SampleResults {
  readonly sample: Sample;
  /** Null where there is only one sample. */
  readonly title: string | null;
  readonly modes: Readonly<Partial<Record<Mode, { readonly group?: Tested }>>>;
}

const WITHHELD = 'withheld';

function armRows(outcome: Outcome, { arms = {}, sample }: Shown, mayShow: MayShow): Row[] {
  const unit = outcome.measure === 'surplus' ? SURPLUS : SHARE;
  const [control = ''] = Object.keys(arms);
  return Object.entries(arms).map(([name, arm]) => {
    const level = arm[outcome.key];
    const start = [arm.control ? `${name} (control)` : name, level?.mean.clusters ?? 0];
    const blank = effectCells(null, unit);
    if (!mayShow(outcome, name, sample)) return [...start, WITHHELD, ...blank];
    const effect = mayShow(outcome, control, sample) ? effectCells(level?.effect, unit) : blank.with(0, WITHHELD);
    return [...start, figure(level?.mean, unit.level), ...effect];
  });
}

export function outcomeSection(outcome: Outcome, samples: readonly Shown[], mayShow: MayShow): Markup {
  const groups = samples.map((shown) => ({ title: shown.title, rows: armRows(outcome, shown, mayShow) }));
  const withholds = groups.some(({ rows }) => rows.some((row) => row.slice(1).includes(WITHHELD)));
  return html`<h2>${outcomeName(outcome)}${outcome.primary && html` <span class="tag">Primary outcome</span>`}</h2>
    <p>${MEASURES[outcome.measure]}${outcome.measure === 'uptake' && ' Differences are in percentage points.'}</p>
    ${table(['', 'Trios', 'Mean', ...EFFECT_HEADS], groups)}
    ${withholds && html`<p><small>A withheld figure could give away one person’s use of AI. It is in summary.json, which is not for the players.</small></p>`}`;
}

function byMode<T>(modes: Readonly<Partial<Record<Mode, T>>>): [string, T][] {
  return Object.entries(modes).map(([mode, value]) => [MODE_LABELS[mode as Mode], value]);
}

export function modesSection({ baseline }: Summary, samples: readonly Shown[]): Markup {
  const row = (label: string, effect: Tested | undefined): Row[] =>
    effect === undefined ? [] : [[label, ...effectCells(effect, SURPLUS)]];
  const groups = samples.map(({ title, modes }) => ({
    title,
    rows: byMode(modes).flatMap(([label, found]) => row(label, found?.group)),
  }));
  return html`<h2>Scaled surplus by mode</h2>
    <p>${MEASURES.surplus} Each mode is set against
    ${baseline === 'published' ? 'the published figure for people without AI' : 'this study’s games without AI'}.</p>
    ${table(['', ...EFFECT_HEADS], groups)}`;
}

function leadSentence({ title, preference: { preferredLeadCents: lead } }: Shown): Markup | null {
  if (lead.estimate === null) return null;
  return html`<p>${title !== null && html`<b>${title}.</b> `}A person’s gain in the mode that they preferred, less that in
    their other modes: <b>${MONEY.change(lead.estimate)}</b> a game (${range(lead, MONEY.change)}; p ${pValue(lead.p)};
    ${count(lead.n, 'person', 'people')}).</p>`;
}

export function preferenceSection(samples: readonly Shown[]): Markup {
  const groups = samples.map(({ title, preference }) => ({
    title,
    rows: byMode(preference.modes).map(([label, { share, gainCents }]) => [
      label,
      ...[figure(share, SHARE.level), range(share, SHARE.level)],
      ...[figure(gainCents, MONEY.level), range(gainCents, MONEY.level)],
    ]),
  }));
  const tests = samples.flatMap((shown) => leadSentence(shown) ?? []);
  return html`<h2>Preference against earnings</h2>
    ${table(['', 'Preferred by', '95% interval', 'Gain a game', '95% interval'], groups)}
    ${tests}
    <p><small>${
      tests.length === 0
        ? 'There is no test, as nobody played both the mode that they preferred and another.'
        : 'People chose after playing, so a lucky game may cause a preference. The test shows a link, not an effect.'
    }</small></p>`;
}

export function orderSection(samples: readonly Shown[], warnings: readonly string[]): Markup {
  const groups = samples.map(({ title, order }) => ({
    title,
    rows: levelRows(order, SURPLUS, (place) => `Game ${place}`),
  }));
  return html`<h2>Order effects</h2>
    <p>Scaled surplus in each game, against the first. ${warnings.join(' ')}</p>
    ${table(['', 'Mean', ...EFFECT_HEADS], groups)}`;
}
