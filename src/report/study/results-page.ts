/** A study's results on one printable page. Every figure is one of `summary.json`. */
import type { Summary } from '../../analysis/bundle/summary.js';
import type { Caveat } from '../../analysis/caveats.js';
import type { Dataset } from '../../analysis/dataset.js';
import type { Rows } from '../../analysis/rows.js';
import { outcomesOf } from '../../analysis/study/plan.js';
import { privacyOf } from '../../analysis/study/privacy.js';
import { type StudyResults, studyProtocol } from '../../analysis/study/results.js';
import { htmlDocument } from '../document.js';
import { count } from '../format.js';
import { html } from '../markup.js';
import { PALETTE } from '../palette.js';
import { PAGE_STYLE } from '../styles/page.js';
import { modesSection, orderSection, outcomeSection, preferenceSection, type Shown } from './effect-sections.js';
import { balanceSection, flowSection } from './people-sections.js';

const STYLE = `${PAGE_STYLE}
body { max-width: 46rem; }
h2 { margin: 1.8rem 0 0.3rem; break-after: avoid; }
ul { padding-left: 1.2rem; }
.tag, .simulated {
  padding: 0.1rem 0.6rem; border-radius: 1rem; background: ${PALETTE.light}; color: ${PALETTE.ink};
  font-size: 0.8rem; font-weight: 700; white-space: nowrap; vertical-align: middle;
}
.simulated { background: ${PALETTE.warm}; }
.table { margin: 0.6rem 0; overflow-x: auto; break-inside: avoid; }
table { white-space: nowrap; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 0 0.2rem 0.8rem; }
th.group { padding-top: 0.5rem; font-size: 0.85rem; font-weight: 700; }
@media print { body { font-size: 10pt; } }
`;

/** These weaken a comparison of modes, and leave one of arms alone. */
const ABOUT_MODES: readonly Caveat['kind'][] = ['publishedBase', 'fixedOrder', 'unevenOrder'];

function samplesOf(summary: Summary & StudyResults): Shown[] {
  const { afterExclusions: after, analysedGames, flow } = summary;
  if (after === null || flow.excluded === 0) return [{ ...summary, sample: 'everyone', title: null }];
  return [
    { ...summary, sample: 'everyone', title: `Everyone, ${count(analysedGames, 'game')}` },
    { ...after, sample: 'afterExclusions', title: `After exclusions, ${count(after.analysedGames, 'game')}` },
  ];
}

function isOfStudy(summary: Summary): summary is Summary & StudyResults {
  return summary.flow !== undefined;
}

/** Null for a class that is not a study. */
export function resultsPage(dataset: Dataset, rows: Rows, summary: Summary): string | null {
  const protocol = studyProtocol(dataset);
  if (protocol === null || !isOfStudy(summary)) return null;
  const { arms, flow, balance, afterExclusions } = summary;
  const samples = samplesOf(summary);
  const mayShow = privacyOf(protocol, dataset, rows);
  const hashes = [...new Set(dataset.classes.flatMap(({ protocolHash }) => protocolHash ?? []))];
  const caveats = summary.caveats.filter(({ kind }) => arms === undefined || !ABOUT_MODES.includes(kind));
  const confounded = summary.caveats.some(({ kind }) => kind === 'fixedOrder' || kind === 'unevenOrder');
  const body = html`<main>
    <h1><bdi>${protocol.title}</bdi>: results ${summary.simulated && html`<span class="simulated">Simulated data</span>`}</h1>
    <p>${count(dataset.classes.length, 'run')}, with ${summary.analysedGames} of ${count(summary.games, 'game')} analysed.
    ${afterExclusions === null ? 'The protocol has no exclusion rules.' : flow.excluded === 0 && 'The protocol’s rules excluded nobody.'}</p>
    ${hashes.map((hash) => html`<p><small>Protocol SHA-256: ${hash}</small></p>`)}
    ${flowSection(flow)}
    ${arms === undefined ? modesSection(summary, samples) : outcomesOf(protocol).map((outcome) => outcomeSection(outcome, samples, mayShow))}
    ${preferenceSection(samples)}
    ${protocol.modes.length > 1 && orderSection(samples, confounded ? ['The modes differ by game too, so this mixes the two.'] : [])}
    ${balance !== undefined && balanceSection(balance)}
    <h2>How to read this</h2>
    <ul>
      <li>${summary.assumptions.sample} ${summary.assumptions.intervals}</li>
      <li>Holm’s p allows for the other tests of its table and sample${arms !== undefined && ', and outcomes that are not primary are corrected together'}.
      Intervals are not corrected. A dash is a figure that the data cannot give.</li>
      ${caveats.map(({ text }) => html`<li>${text}</li>`)}
      <li>analysis.R works out these figures again from the CSV files.</li>
    </ul>
  </main>`;
  return htmlDocument({ title: `${protocol.title}: results`, style: STYLE, body });
}
