/** Each table's share of the optimum, and the class beside the papers and the agents. */
import type { Findings, TableResult } from '../../analysis/debrief/findings.js';
import type { GameFlag } from '../../analysis/debrief/outcomes.js';
import { PUBLISHED_DF } from '../../analysis/effects.js';
import { PUBLISHED_SURPLUS } from '../../game/published.js';
import { count, listOf, percent } from '../format.js';
import { QIAN } from '../glossary.js';
import { html, type Markup } from '../markup.js';
import type { Bar, ChartSlide, Slide } from '../slide.js';
import { stageLabel } from './modes.js';
import {
  capital,
  earlyEndsLeftOut,
  FLAG_LABELS,
  GAMES,
  pointsBetween,
  sentences,
  smallSample,
  WITH_BOTS,
} from './wording.js';

const FLAGS: readonly GameFlag[] = ['bot', 'standIn', 'early'];
/** A loss, then ten bins of ten points. The last also takes a share above 100%. */
const BINS = Array.from({ length: 11 }, (_, bin) => bin);
/** Student's t for a 95% interval on a published mean of 48 games. */
const PUBLISHED_T = 2.012;

type Scored = TableResult & { readonly share: number };

/** By the rounded figure, which is the one that a dot shows. */
function binOf(share: number): number {
  return Math.max(0, Math.min(10, Math.floor(Math.round(share * 100) / 10) + 1));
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
  const from = (least: number): number => scored.filter(({ share }) => binOf(share) >= binOf(least)).length;
  const marked = flagCounts(tables);
  const barren = tables.length - scored.length;
  const range =
    percent(worst.share) === percent(best.share)
      ? percent(best.share)
      : `from ${percent(worst.share)} to ${percent(best.share)}`;
  return {
    id: 'tables',
    topic: 'How did each table do?',
    title: `${findings.clusters === 1 ? 'Your table' : 'Tables'} won ${range} of the possible gain`,
    figure: dotsOf(findings, scored, best.number !== null && findings.clusters > 1 && scored.length <= 66),
    sentence:
      scored.length === 1
        ? `That left ${percent(Math.max(0, pointsBetween(1, best.share) / 100))} of the possible gain on the table.`
        : `${from(0.5)} of ${count(scored.length, 'game')} won 50% or more, and ${from(0.9) || 'none'} won 90% or more.`,
    caveat: sentences(
      marked.length > 0 && `${capital(listOf(marked))}.`,
      barren > 0 && `${count(barren, 'deal')} had nothing to gain, and so no dot.`,
    ),
    note: 'Each column runs from the figure at its left. The last runs to 100% and beyond.',
    speakerNotes: ['Point at a dot to see its share. Luck moves a single game a long way, so this is no league table.'],
  };
}

export function benchmarkSlide(findings: Findings): ChartSlide | null {
  const { benchmarks, colors, sharedDeals, alone } = findings;
  const { own, bayesian, planner, unfinished } = benchmarks;
  if (own.estimate === null || unfinished || colors === null) return null;
  const published = Object.entries(PUBLISHED_SURPLUS).map(([name, row]): Bar => {
    const { mean, error } = row[colors];
    const interval = { low: mean - PUBLISHED_T * error, high: mean + PUBLISHED_T * error };
    return {
      label: name === 'Bayesian' ? 'Bayesian agents' : name,
      figure: { n: PUBLISHED_DF + 1, estimate: mean, interval },
      tone: 'quiet',
    };
  });
  const replayed: Bar[] = [
    { label: 'Planners, on your deals', figure: planner },
    { label: 'Bayesian, on your deals', figure: bayesian },
  ];
  const bars: Bar[] = [{ label: 'You', figure: own, tone: 'lead' }, ...(planner.n > 0 ? replayed : []), ...published];
  return {
    id: 'benchmarks',
    topic: 'How do you compare with others?',
    title: `You won ${percent(own.estimate)}. People in ${QIAN} won ${percent(PUBLISHED_SURPLUS.People[colors].mean)}`,
    panels: [
      {
        title: 'Share of the possible gain, by who played',
        unit: 'share',
        noun: GAMES,
        bars: bars.toSorted((a, b) => (b.figure?.estimate ?? 0) - (a.figure?.estimate ?? 0)),
      },
    ],
    sentence: `The grey bars are from ${QIAN}, where people had no AI. GPT-4o and Gemini are language models.`,
    caveat: sentences(
      `Their deals were ${sharedDeals ? 'random and yours were chosen' : 'not yours'}, so a gap between you proves little.`,
      smallSample(own),
    ),
    note: sentences(alone && WITH_BOTS, earlyEndsLeftOut(findings)),
    speakerNotes: [
      `The published figures are for ${colors} kinds of good, as you had. A “refined” model drafted three offers and then picked one.`,
    ],
  };
}
