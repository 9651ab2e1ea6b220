import type { Findings } from '../analysis/debrief/findings.js';
import type { ChartSlide, Slide } from './slide.js';
import { fairnessSlide, offersSlide, regretSlide } from './slides/bargaining.js';
import { methodSlide, openingSlide } from './slides/covers.js';
import { commentsSlide, questionsSlide } from './slides/discussion.js';
import { filterSlide, overrideSlide } from './slides/filter.js';
import { earningsSlide, preferenceSlide } from './slides/modes.js';
import { privacySlide } from './slides/privacy.js';
import { marketSlide, spilloverSlide, uptakeSlide } from './slides/reach.js';
import { replaySlide } from './slides/replay.js';
import { benchmarkSlide, tablesSlide } from './slides/standing.js';

const MOST_HEADLINES = 3;

export interface Deck {
  readonly slides: readonly Slide[];
  /** The slides to post in chat. */
  readonly headlines: readonly ChartSlide[];
}

function present<T>(...items: readonly (T | null)[]): T[] {
  return items.filter((item) => item !== null);
}

/** The story first (what you preferred, what paid, what overriding cost), then how you bargained. */
export function deckOf(findings: Findings): Deck {
  if (findings.tables.length === 0) return { slides: [openingSlide(findings, [])], headlines: [] };
  const { helps, adviceUnasked, change } = findings;
  const [preference, earnings, benchmarks] = [
    preferenceSlide(findings),
    earningsSlide(findings),
    benchmarkSlide(findings),
  ];
  const [offers, fairness, override] = [offersSlide(findings), fairnessSlide(findings), overrideSlide(findings)];
  const advises = helps.some((help) => help !== 'delegate');
  const onUse = [
    { name: 'uptake', applies: true, slide: uptakeSlide(findings) },
    { name: 'filter', applies: advises, slide: filterSlide(findings) },
    { name: 'overrides', applies: advises, slide: override },
    { name: 'market', applies: true, slide: marketSlide(findings) },
    {
      name: 'spillover',
      applies: !adviceUnasked || findings.modes.some((mode) => mode === 'coach' || mode === 'delegate'),
      slide: spilloverSlide(findings),
    },
  ] as const;
  const missing = onUse.filter(({ applies, slide }) => applies && slide === null).map(({ name }) => name);
  const modes = change === null ? [preference, earnings] : [earnings, preference];
  const results = present<Slide>(
    ...modes,
    ...onUse.map(({ slide }) => slide),
    helps.length > 0 && missing.length > 0 ? privacySlide(missing) : null,
    ...[tablesSlide(findings), benchmarks, offers, fairness, regretSlide(findings), replaySlide(findings)],
    commentsSlide(findings),
  );
  const agenda = present<Slide>(...modes, override, benchmarks, offers).slice(0, 3);
  return {
    slides: [openingSlide(findings, agenda), ...results, questionsSlide(findings), methodSlide(findings)],
    headlines: present(earnings ?? preference, override, benchmarks, change && preference, offers, fairness).slice(
      0,
      MOST_HEADLINES,
    ),
  };
}
