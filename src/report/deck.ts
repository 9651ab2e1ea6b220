import type { Findings } from '../analysis/debrief/findings.js';
import { withTerms } from './glossary.js';
import type { ChartSlide, Slide } from './slide.js';
import { marketSlide } from './slides/authorship.js';
import { fairnessSlide, offersSlide, regretSlide } from './slides/bargaining.js';
import { appendixSlide, methodSlide, openingSlide } from './slides/covers.js';
import { commentsSlide, questionsSlide } from './slides/discussion.js';
import { gapSlide } from './slides/gap.js';
import { earningsSlide, preferenceSlide } from './slides/modes.js';
import { overrideSlide } from './slides/overrides.js';
import { privacySlide } from './slides/privacy.js';
import { replaySlides } from './slides/replay.js';
import { benchmarkSlide, tablesSlide } from './slides/standing.js';
import { filterSlide, spilloverSlide, uptakeSlide } from './slides/use-of-help.js';
import { valueSlide } from './slides/value.js';
import { zoneSlide } from './slides/zone.js';

const MOST_HEADLINES = 3;

/** A link to any of these always opens a slide. These are the ones that a class may not have. */
const LINKED_NAMES = [
  ...['preference', 'earnings', 'uptake', 'filter', 'overrides', 'market', 'spillover', 'privacy', 'tables'],
  ...['benchmarks', 'offers', 'fairness', 'regret', 'replay', 'comments', 'questions', 'method'],
];

export interface Deck {
  /** About ten slides, for 15 minutes. */
  readonly main: readonly Slide[];
  readonly appendix: readonly Slide[];
  /** The slides to post in chat. */
  readonly headlines: readonly ChartSlide[];
}

function present<T>(...items: readonly (T | null | false | undefined)[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}

/** First what the class showed, then how it came about, then the questions that it leaves open. */
export function deckOf(findings: Findings): Deck {
  if (findings.tables.length === 0) return { main: [openingSlide(findings, [])], appendix: [], headlines: [] };
  const { smallTeam, change, omissions } = findings;
  const [earnings, zone, offers] = [earningsSlide(findings), zoneSlide(findings), offersSlide(findings)];
  const [replay, ...otherReplays] = replaySlides(findings);
  const privacy = privacySlide(findings);
  const shown = present(gapSlide(findings), change && earnings, marketSlide(findings), overrideSlide(findings));
  const told = present<Slide>(
    ...shown,
    replay,
    zone,
    valueSlide(findings),
    offers,
    !change && earnings,
    smallTeam && privacy,
  );
  const main = [openingSlide(findings, told), ...told, questionsSlide(told)];
  const rest = present<Slide>(
    ...otherReplays,
    ...[preferenceSlide, uptakeSlide, filterSlide, spilloverSlide, tablesSlide, benchmarkSlide].map((make) =>
      make(findings),
    ),
    ...[fairnessSlide, regretSlide, commentsSlide].map((make) => make(findings)),
    !smallTeam && privacy,
    methodSlide(findings),
  );
  const absent = LINKED_NAMES.filter(
    (name) => ![...main, ...rest].some(({ id }) => id === name) && !omissions.some(({ topic }) => topic === name),
  );
  const slides = withTerms([...main, appendixSlide(rest, absent), ...rest]);
  return {
    main: slides.slice(0, main.length),
    appendix: slides.slice(main.length),
    headlines: present(...shown, zone, offers).slice(0, MOST_HEADLINES),
  };
}
