/** What the class preferred, and what paid. */
import type { Findings } from '../../analysis/debrief/findings.js';
import { STUDY } from '../../analysis/debrief/papers.js';
import { PUBLISHED_BASE } from '../../analysis/effects.js';
import type { Estimate } from '../../analysis/estimate.js';
import type { Mode } from '../../table/options.js';
import { count, listOf, percent } from '../format.js';
import type { ChartSlide, Panel } from '../slide.js';
import {
  capital,
  differencesFromPaper,
  estimateFor,
  GAMES,
  hasFigure,
  intervalNote,
  MODE_LABELS,
  MODE_PHRASES,
  moreOrLess,
  phrases,
  sentences,
  sideOf,
  smallSample,
} from './wording.js';

function preferencePanel({ preference, helps }: Findings): Panel {
  const bars = preference.rows.map(({ key, figure }) => ({
    label: MODE_LABELS[key],
    figure,
    // The paper's shares are of a choice among all three.
    paper: helps.length === 3 ? STUDY.preferred[key] : undefined,
    tone: preference.leaders.includes(key) ? ('lead' as const) : ('plain' as const),
  }));
  return { title: 'Share who preferred each mode', unit: 'share', noun: ['vote', 'votes'], bars };
}

export function stageLabel({ change }: Findings, mode: Mode): string {
  if (change === null) return MODE_LABELS[mode];
  return mode === 'none' ? 'Before: no AI' : `After: ${mode === 'all' ? 'with AI' : MODE_LABELS[mode]}`;
}

/** The paper on modes had four colours. With none of its modes to compare, people with no AI match the class's colours. */
function papersSurplus({ modes, colors }: Findings, mode: Mode): number | undefined {
  if (mode === 'all') return undefined;
  return modes.some(isOneHelp) ? STUDY.surplus[mode] : PUBLISHED_BASE[colors].mean;
}

function isOneHelp(mode: Mode): boolean {
  return mode !== 'all' && mode !== 'none';
}

function earningsPanel(findings: Findings): Panel {
  const { rows, leaders } = findings.earnings;
  const bars = rows.map(({ key, figure }) => ({
    label: stageLabel(findings, key),
    figure,
    paper: papersSurplus(findings, key),
    tone: leaders.includes(key) ? ('lead' as const) : ('plain' as const),
  }));
  return { title: 'Share of the possible gain that tables won', unit: 'share', noun: GAMES, bars };
}

export function preferenceSlide(findings: Findings): ChartSlide | null {
  const { rows, leaders, settled } = findings.preference;
  const [first] = leaders;
  const top = rows.find(({ key }) => key === first)?.figure;
  if (findings.helps.length === 0 || first === undefined || top === undefined) return null;
  const panel = preferencePanel(findings);
  const votes = `${Math.round((top.estimate ?? 0) * top.n)} of ${count(top.n, 'person', 'people')}`;
  const comparable = findings.helps.length === 3;
  const agrees = leaders.includes('advisor');
  return {
    id: 'preference',
    topic: 'What did you prefer?',
    title: leaders.length > 1 ? 'No mode was the favourite' : `You preferred ${MODE_PHRASES[first]}`,
    body: [panel],
    sentence: sentences(
      leaders.length > 1
        ? `${capital(phrases(leaders))} tied, with ${votes} each.`
        : `${votes} chose ${MODE_PHRASES[first]}.`,
      comparable &&
        (agrees ? 'The Advisor led in the paper too.' : 'That goes against the paper, where the Advisor led.'),
    ),
    caveat: sentences(
      smallSample(top) ||
        (!settled && leaders.length === 1 && 'This class is too small to settle it: that lead could be chance.'),
      differencesFromPaper([panel]),
    ),
    note: 'The Advisor suggests a move, the Coach comments on yours, and the Delegate moves for you. One assistant stood behind all three.',
  };
}

type Story = Pick<ChartSlide, 'title' | 'sentence' | 'caveat'>;

function beforeAndAfter({ earnings }: Findings, change: Estimate): Story {
  const [before, after] = earnings.rows.map(({ figure }) => Math.round((figure.estimate ?? 0) * 100) / 100) as [
    number,
    number,
  ];
  const way = after > before ? 'more' : after < before ? 'less' : 'the same';
  return {
    title: `With AI on hand, you won ${way}`,
    sentence: sentences(
      `You won ${percent(before)} of the possible gain before, and ${percent(after)} after:`,
      `${moreOrLess(after - before)} ${intervalNote(change, GAMES)}.`,
    ),
    caveat: sentences(
      sideOf(change) === null && 'This group is too small to settle it: the change could be chance.',
      'The second game also had practice, and a new deal.',
    ),
  };
}

function compared({ earnings, preference, oneOrder, helps }: Findings): Story {
  const known = earnings.rows.filter(({ figure }) => figure.estimate !== null);
  const [best = 'none'] = earnings.leaders;
  const share = (mode: Mode): string => percent(estimateFor(known, mode) ?? 0);
  if (known.length === 1) {
    return {
      title: `With ${MODE_PHRASES[best]}, you won ${share(best)} of what was possible`,
      sentence: 'Only one mode has results, so there is nothing to rank.',
      caveat: smallSample(known[0]?.figure ?? null),
    };
  }
  const [liked] = preference.leaders.length === 1 && helps.length > 0 ? preference.leaders : [];
  const paid = `${capital(phrases(earnings.leaders))} paid most`;
  const title =
    liked === undefined || estimateFor(known, liked) === null
      ? paid
      : earnings.leaders.includes(liked)
        ? `You preferred ${MODE_PHRASES[liked]}, and it paid most`
        : `You preferred ${MODE_PHRASES[liked]}. ${paid}`;
  const others = known.filter(({ key }) => key !== best).map(({ key }) => `${share(key)} with ${MODE_PHRASES[key]}`);
  const inPaper = earnings.leaders.includes('delegate')
    ? 'The Delegate led in the paper too.'
    : 'That goes against the paper, where the Delegate led.';
  return {
    title: earnings.leaders.length === known.length ? 'Every mode paid the same' : title,
    sentence: sentences(
      `Tables won ${share(best)} of the possible gain with ${MODE_PHRASES[best]}, against ${listOf(others)}.`,
      estimateFor(known, 'delegate') !== null && inPaper,
    ),
    caveat: sentences(
      !earnings.settled && 'This class is too small to settle it: the ranking could be chance.',
      oneOrder && 'Everyone met the modes in one order, so practice counts too.',
    ),
  };
}

export function earningsSlide(findings: Findings): ChartSlide | null {
  const { change, colors, helps, modes, unfinished } = findings;
  const panel = earningsPanel(findings);
  if (!hasFigure([panel])) return null;
  const votes = preferencePanel(findings);
  const paired = change !== null && change.estimate !== null;
  const story = paired ? beforeAndAfter(findings, change) : compared(findings);
  const polled = hasFigure([votes]);
  return {
    id: 'earnings',
    topic: paired ? 'Before and after' : 'What paid?',
    ...story,
    caveat: sentences(
      unfinished.length > 0 && `Every game with ${phrases(unfinished)} ended early, with fewer turns to gain in.`,
      story.caveat,
    ),
    body: polled && modes.length > 1 && !paired ? [votes, panel] : [panel],
    note: sentences(
      helps.length > 0 && 'A game counts under its mode whether or not anyone used the help.',
      colors !== 4 &&
        modes.some(isOneHelp) &&
        `The paper had four colours to your ${colors === 2 ? 'two' : 'three'}, and another assistant.`,
      !polled && helps.length > 0 && 'Nobody answered the poll on preferred mode.',
    ),
  };
}
