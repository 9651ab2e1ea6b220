/** Each table's share of the optimum, and the class beside the papers and the agents. */
import type { Findings, TableResult } from '../../analysis/debrief/findings.js';
import type { GameFlag } from '../../analysis/debrief/outcomes.js';
import { PUBLISHED_DF } from '../../analysis/effects.js';
import { PUBLISHED_SURPLUS } from '../../game/published.js';
import { count, listOf, percent } from '../format.js';
import { html, type Markup } from '../markup.js';
import type { Bar, ChartSlide, Slide } from '../slide.js';
import { stageLabel } from './modes.js';
import { capital, FLAG_LABELS, GAMES, intervalNote, moreOrLess, sentences, sideOf, smallSample } from './wording.js';

const FLAGS: readonly GameFlag[] = ['bot', 'standIn', 'early'];
/** A loss, then ten bins of ten points. The last also takes a share above 100%. */
const BINS = Array.from({ length: 11 }, (_, bin) => bin);
/** Student's t for a 95% interval on a published mean of 48 games. */
const PUBLISHED_T = 2.012;

type Scored = TableResult & { readonly share: number };

function binOf(share: number): number {
  return share < 0 ? 0 : Math.min(10, Math.floor(Math.round(share * 100) / 10) + 1);
}

export function flagCounts(tables: readonly TableResult[]): string[] {
  return FLAGS.flatMap((mark) => {
    const marked = tables.filter(({ flags }) => flags.includes(mark)).length;
    return marked === 0 ? [] : [`${count(marked, 'game')} ${FLAG_LABELS[mark]}`];
  });
}

function dotsOf(findings: Findings, scored: readonly Scored[], numbered: boolean): Markup {
  const rows = findings.modes.map((mode) => ({
    label: stageLabel(findings, mode),
    games: scored.filter((each) => each.mode === mode),
  }));
  const roomy = scored.length <= 12;
  const dot = ({ number, share, flags }: Scored): Markup => {
    const tip = [
      number === null ? percent(share) : `Table ${number}: ${percent(share)}`,
      ...flags.map((mark) => FLAG_LABELS[mark]),
    ];
    return html`<i class="dot ${flags[0] ?? ''}" title="${tip.join(', ')}">${numbered ? number : roomy && Math.round(share * 100)}</i>`;
  };
  const alt = rows.map(({ label, games }) => {
    const [first, last] = [games[0], games.at(-1)];
    return `${label}: ${count(games.length, 'game')}${first && last ? `, from ${percent(first.share)} to ${percent(last.share)}` : ''}.`;
  });
  const size = roomy ? 'roomy' : numbered || scored.length <= 24 ? 'large' : scored.length <= 330 ? 'medium' : 'small';
  const legend = FLAGS.filter((mark) => scored.some(({ flags }) => flags[0] === mark));
  return html`<figure class="dots ${size}" role="img" aria-label="Dot plot of each game’s share of the possible gain. ${alt.join(' ')}">
    <h3><span>Each dot is a game${numbered ? ', with its table’s number' : roomy && ', with its share'}</span>
      ${legend.map((mark) => html`<span class="key"><i class="dot ${mark}"></i>${FLAG_LABELS[mark]}</span>`)}</h3>
    ${rows.map(
      ({
        label,
        games,
      }) => html`<div class="strip"><span class="label">${label} <small>${count(games.length, 'game')}</small></span>
        <div class="bins">${BINS.map((bin) => html`<div>${games.filter(({ share }) => binOf(share) === bin).map(dot)}</div>`)}</div></div>`,
    )}
    <div class="strip"><div class="ticks">${BINS.map((bin) => html`<span>${bin === 0 ? 'loss' : `${bin * 10 - 10}%`}</span>`)}</div></div>
  </figure>`;
}

export function tablesSlide(findings: Findings): Slide | null {
  const { tables } = findings;
  const scored = tables.filter((each): each is Scored => each.share !== null).sort((a, b) => a.share - b.share);
  const [worst, best] = [scored[0], scored.at(-1)];
  if (worst === undefined || best === undefined) return null;
  const over = (least: number): number => scored.filter(({ share }) => share > least).length;
  const marked = flagCounts(tables);
  const barren = tables.length - scored.length;
  const range =
    percent(worst.share) === percent(best.share)
      ? percent(best.share)
      : `from ${percent(worst.share)} to ${percent(best.share)}`;
  return {
    id: 'tables',
    topic: 'How did each table do?',
    title: `${findings.clusters === 1 ? 'Your table' : 'Tables'} won ${range} of what was possible`,
    body: dotsOf(findings, scored, best.number !== null && scored.length <= 66),
    sentence:
      scored.length === 1
        ? `That left ${percent(Math.max(0, 1 - best.share))} of the possible gain on the table.`
        : `${over(0.5)} of ${count(scored.length, 'game')} won more than half of the possible gain, and ${over(0.9) || 'none'} won more than 90%.`,
    caveat: sentences(
      marked.length > 0 && `${capital(listOf(marked))}.`,
      barren > 0 && `${count(barren, 'deal')} had nothing to gain, and so no dot.`,
    ),
    note: 'The possible gain is the most that a table could win by sharing out its chips with nobody worse off. The last column runs to 100% and beyond.',
  };
}

export function benchmarkSlide(findings: Findings): ChartSlide | null {
  const { benchmarks, colors, change, earnings } = findings;
  const { own, bayesian, planner, overPeople, plannerLead } = benchmarks;
  if (own.estimate === null) return null;
  const published = Object.entries(PUBLISHED_SURPLUS).map(([name, row]): Bar => {
    const { mean, error } = row[colors];
    const interval = { low: mean - PUBLISHED_T * error, high: mean + PUBLISHED_T * error };
    return {
      label: `Paper: ${name === 'People' ? 'people' : name}`,
      figure: { n: PUBLISHED_DF + 1, estimate: mean, interval },
      tone: 'quiet',
    };
  });
  const replayed: Bar[] = [
    { label: 'Planner, on your deals', figure: planner },
    { label: 'Bayesian, on your deals', figure: bayesian },
  ];
  const stages = earnings.rows.map(({ figure }, at) => ({ label: at === 0 ? 'You, before' : 'You, after', figure }));
  const yours = (change?.estimate ?? null) === null ? [{ label: 'You', figure: own }] : stages;
  const bars = [
    ...yours.map((bar): Bar => ({ ...bar, tone: 'lead' })),
    ...(planner.n > 0 ? replayed : []),
    ...published,
  ];
  const won = yours.map(({ figure }) => percent(figure.estimate ?? 0)).join(', then ');
  const people = PUBLISHED_SURPLUS.People[colors];
  const lead = plannerLead.estimate;
  return {
    id: 'benchmarks',
    topic: 'How do you compare?',
    title: `You won ${won}. People in the paper won ${percent(people.mean)}`,
    body: [
      {
        title: 'Share of the possible gain, by who played',
        unit: 'share',
        noun: GAMES,
        bars: bars.toSorted((a, b) => (b.figure?.estimate ?? 0) - (a.figure?.estimate ?? 0)),
      },
    ],
    sentence:
      lead === null
        ? 'The agents have not replayed your deals yet, so only the paper’s figures are beside yours.'
        : `On your own deals, three planners won ${moreOrLess(lead)} than you${yours.length > 1 ? ' overall' : ''} ${intervalNote(plannerLead, GAMES)}.`,
    caveat:
      smallSample(own) ||
      (sideOf(overPeople) === null ? 'Any gap between you and the paper’s people could be chance.' : ''),
    note: `The planner looks ahead; the Bayesian agent does not. Paper figures are for ${colors} colours, and its people had no AI.`,
  };
}
