import { describe, expect, it } from 'vitest';
import { rankingOf } from '../../src/analysis/debrief/ranking.js';
import { effectsOf } from '../../src/analysis/effects.js';
import { rowsOf } from '../../src/analysis/rows.js';
import { studentSummaryOf } from '../../src/analysis/student-summary.js';
import type { PuzzleResult } from '../../src/classroom/homework-state.js';
import { captionOf } from '../../src/report/bar-layout.js';
import { debriefOf } from '../../src/report/debrief.js';
import { deckOf } from '../../src/report/deck.js';
import { studentPage } from '../../src/report/student-page.js';
import { puzzleDebriefCard } from '../../src/screens/class/homework-desk.js';
import { SCENARIOS } from '../../src/table/scenarios.js';
import {
  unaided,
  withDecisions,
  withNothingToGain,
  withOtherSecrets,
  withVotes,
} from '../analysis/debrief/variants.js';
import { lot, scripted } from '../analysis/scripted-game.js';
import { VENUE } from '../analysis/simulated-class.js';
import { armedClass } from '../analysis/study/armed-class.js';
import { classOf, read } from './read-deck.js';

const lesson = classOf({ players: 47, standIns: 2, earlyEnds: 1, sharedDeals: true });
const workshop = classOf({ players: 6, preset: 'workshop', timeouts: 0.05, sharedDeals: true });
const trio = classOf({ players: 3 });

describe('a lesson’s debrief', () => {
  const page = read(lesson);

  it('tells a story of ten slides that leads with the three findings', () => {
    expect(page.main.map(({ id }) => id).join(' ')).toBe(
      'opening gap market overrides replay zone value offers earnings questions',
    );
  });

  it('names the ideas that the class’s play shows', () => {
    const named = page.main.flatMap(({ ideas = [] }) => ideas.flat()).join(' ');
    for (const idea of [
      'Pareto',
      'Logrolling',
      'Zone of possible',
      'reservation price',
      'BATNA',
      'claiming value',
      'Fixed-pie',
      'Signalling',
      'aversion',
    ])
      expect(named).toContain(idea);
  });

  it('says what the comparison of offers cannot prove', () => {
    expect(page.slide('market').caveat).toContain('You chose when to use help');
  });

  it('sets two tables on one deal side by side', () => {
    const [{ tables, position }] = page.findings.replays;
    expect(tables[0].total).toBeGreaterThan(tables[1].total);
    expect(page.slide('replay').title).toContain(`Table ${tables[0].number} made`);
    expect(page.slide('replay').topic).toBe(`Round ${position}: two tables on the same deal`);
  });

  it('opens a slide for every name that the first release had', () => {
    const released =
      'opening preference earnings uptake filter overrides market spillover privacy tables benchmarks offers fairness regret replay comments questions method';
    for (const { words } of [page, read(workshop), read(trio)])
      for (const name of released.split(' ')) expect(words.split(` id="${name}"`), name).toHaveLength(2);
  });

  it('names no best mode when two read the same, however sure their tiny gap is', () => {
    const rows = Object.entries({ advisor: 0.6, coach: 0.736, delegate: 0.744 }).map(([key, estimate]) => ({
      key,
      figure: { ...page.findings.benchmarks.own, estimate },
    }));
    const earnings = rankingOf(rows, () => ({ ...page.findings.benchmarks.own, p: 0 }));
    const { title, sentence } = deckOf({ ...page.findings, earnings }).main.find(({ id }) => id === 'earnings');
    expect([title, sentence]).toEqual([
      'Which kind of help pays most?',
      expect.stringContaining('74% with the Coach and 74% with the Delegate'),
    ]);
  });

  it('gives one figure for following an Advisor that spoke unasked', () => {
    expect(page.slide('uptake').panels[0].bars.map(({ label }) => label)).toEqual(['Coach', 'Delegate']);
    expect(page.slide('filter').title).toContain(page.bar('filter', 'Sent as it was').value);
  });

  it('gives each bar its own count', () => {
    const votes = (mode) => lesson.classes[0].participants.filter(({ preferred }) => preferred === mode).length;
    expect(page.bar('preference', 'Advisor').detail).toMatch(`${votes('advisor')} of 45 votes`);
    expect(page.bar('preference', 'Coach').detail).toMatch(`${votes('coach')} of 45 votes`);
  });

  it('leaves out a spillover that is too uncertain to say anything, and says why', () => {
    const few = read(classOf({ players: 24, seed: 3, protocol: { modes: ['delegate'] }, useOfAi: 0.7 }));
    const { spillover } = effectsOf(
      rowsOf(classOf({ players: 24, seed: 3, protocol: { modes: ['delegate'] }, useOfAi: 0.7 }).tables),
    ).modes[0];
    expect(spillover.interval.high - spillover.interval.low).toBeGreaterThan(0.18);
    expect(few.ids).not.toContain('spillover');
    expect(few.shown('privacy')).toMatch(/took no help fared\s+It rests on so few players/);
  });

  it('says that nobody could pay for an offer, where nobody could', () => {
    const table = scripted([
      { offer: lot('1 red for 11 green'), partner: null },
      { offer: lot('1 red for 9 green'), partner: null },
    ]);
    expect(read({ ...trio, classes: [], tables: [table] }).shown('replay')).toMatch(
      /11 green\s+nobody could pay.*9 green\s+refused/s,
    );
  });

  it('posts PNGs that say they are simulated, and hold nothing that a host typed', async () => {
    const { headlines } = debriefOf(lesson);
    expect(headlines.map(({ name }) => name)).toEqual(['gap.png', 'market.png', 'overrides.png']);
    for (const { bytes, alt, sentence } of headlines) {
      expect(Buffer.from(bytes).toString('latin1', 1, 4)).toBe('PNG');
      expect(alt.length).toBeLessThan(1000);
      expect(`${alt} ${sentence}`).toMatch(/^Simulated data\..* Simulated data\./);
      expect(alt + sentence).not.toContain(lesson.classes[0].protocol.title);
    }
  });

  it('never calls real data simulated', async () => {
    const [real, marked] = [false, true].map((simulated) => debriefOf({ ...trio, simulated }));
    expect(real.html.slice(real.html.indexOf('<main>')) + real.headlines[0].sentence).not.toMatch(/simulated/i);
    const height = ({ headlines }) => Buffer.from(headlines[0].bytes).readUInt32BE(20);
    expect(height(marked)).toBeGreaterThan(height(real));
  });

  it('holds no pseudonym and no platform id', () => {
    for (const id of [...lesson.classes[0].participants.map(({ person }) => person), VENUE.space, 'class1'])
      expect(page.words).not.toContain(id);
  });

  it('marks bots, stand-ins and early ends', () => {
    expect(page.slide('tables').caveat).toBe('3 games had a bot, 6 games had a stand-in and 1 game ended early.');
    for (const mark of ['bot', 'standIn', 'early']) expect(page.words).toContain(`class="dot ${mark}" title=`);
  });

  it('sets the vote beside the published one', () => {
    const { slide } = read(withVotes(lesson, 'coach'));
    expect(slide('preference').title).toBe('The Coach got the most votes');
    expect(slide('preference').caveat).toContain('You differ from Zhu et al. on Advisor (0% against 44%)');
  });
});

describe('a small team’s debrief', () => {
  it('has the planners on its deals, before and after, and each deal replayed, and numbers no table', () => {
    const { slide, bar, words, ids } = read(workshop);
    expect(ids.slice(1, 4)).toEqual(['gap', 'earnings', 'replay']);
    expect(ids).toContain('replay-2');
    expect(bar('earnings', 'Before: no AI').reference).toMatch(/^planners \d+%/);
    expect(slide('earnings').caveat).toContain('practice, and another deal');
    const marks = ['Before: no AI', 'After: with AI'].map((label) => bar('earnings', label).reference.split(' ')[1]);
    expect(slide('earnings').sentence).toContain(`planners won ${marks.join(', then ')}.`);
    expect(slide('gap').caveat).toContain('only 2 tables');
    expect(slide('privacy').title).toContain('private card');
    expect(words).not.toMatch(/Table \d/);
    expect(bar('gap', 'You').range).toBeNull();
  });
});

describe('the debrief of games that people played alone', () => {
  const protocol = { modes: ['advisor' as const, 'none' as const], order: 'fixed' as const };
  const each = [1, 2, 3].map((seed) => classOf({ players: 1, seed, protocol }));
  const { slide, shown, words } = read({ ...each[0], tables: each.flatMap(({ tables }) => tables) });

  it('counts people, and says whose result “you” is', () => {
    expect(shown('method')).toContain('rest on your 3 people');
    expect(shown('gap')).toContain('one person and two bots');
    expect(slide('replay').caveat).toMatch(/had bots in seats [AB] and [BC]/);
    expect(words).not.toMatch(/trio|games had a bot/);
  });

  it('takes no trade between two bots for the class’s own logrolling', () => {
    const findings = read(trio).findings;
    const ideasWith = (bots) => {
      const replays = findings.replays.map((each) => ({
        ...each,
        tables: each.tables.map((table) => ({ ...table, bots })),
      }));
      return deckOf({ ...findings, replays }).main.find(({ id }) => id === 'replay').ideas;
    };
    expect(ideasWith([])).toHaveLength(1);
    expect(ideasWith([0, 1, 2])).toEqual([]);
  });

  it('numbers no table, as each is one student', () => {
    expect(words).not.toMatch(/Table \d|table’s number/);
  });

  it('does not ask which help is best when there was one', () => {
    expect(slide('earnings').title).toBe('Does help pay?');
  });
});

describe('the debrief of a study with arms', () => {
  const { dataset } = armedClass(['plain', 'veto'], { players: 6, protocol: { modes: ['delegate'] } });

  it('says on every slide, and with the charts, that it pools them, and names none', () => {
    const { words, slides, slide } = read(dataset);
    expect(slide('opening').caveat).toContain('Every figure pools them');
    expect(words.match(/2 arms pooled/g)).toHaveLength(slides.length);
    expect(debriefOf(dataset).headlines[0].sentence).toContain('Every figure pools them');
    expect(words).not.toContain('veto');
    expect(read(trio).words).not.toContain('pool');
  });

  it('sets no published figure against arms with different numbers of colours', () => {
    const other = classOf({ players: 3, seed: 2, protocol: { modes: ['delegate'], colors: 2 } });
    const { ids, bar } = read({ ...dataset, tables: [...dataset.tables, ...other.tables] });
    expect(ids).not.toContain('benchmarks');
    expect(bar('offers', 'One for one').reference).toBeNull();
  });
});

describe('a class that was cut short', () => {
  const page = read(classOf({ players: 15, earlyEnds: 2, protocol: { modes: ['coach', 'delegate'] } }));

  it('says how many games each average leaves out', () => {
    expect(page.bar('gap', 'You').figure.n).toBe(8);
    for (const id of ['gap', 'value', 'earnings', 'benchmarks'])
      expect(page.slide(id).note, id).toContain('2 games that ended early are left out.');
  });

  it('says who counts towards a number that the class seems to have', () => {
    const { shown } = read({ ...lesson, tables: lesson.tables.slice(0, 6) });
    expect(shown('opening')).toContain('18 people');
    expect(shown('privacy')).toContain('at least 9 people who played with the same kind of help');
  });

  it('prints no interval that runs past all of the possible gain', () => {
    const figure = { n: 3, estimate: 0.88, interval: { low: 0.63, high: 1.13 } };
    expect(captionOf({ label: 'You', figure }, page.slide('gap').panels[0]).range).toBe('63% to 100%');
  });
});

describe('a story’s goods in a replay of two tables', () => {
  const told = (scenario) =>
    read({
      ...workshop,
      classes: [{ ...workshop.classes[0], protocol: { ...workshop.classes[0].protocol, scenario } }],
    }).shown('replay');

  it('go by a word that tells them apart, under their full names', () => {
    expect(told(SCENARIOS.lab)).toMatch(/engineer weeks.*\d engineer\s/s);
    expect(told(SCENARIOS.lab)).not.toMatch(/\d engineer week/);
    const named = (...names) => told({ ...SCENARIOS.lab, goods: names.map((name) => ({ one: name, many: name })) });
    expect(named('big rooms', 'big desks', 'small desks')).toMatch(/\d big desks/);
    expect(named('Budget', 'Laboratoriumsstunden', 'Wochen')).toMatch(/Laboratoriumsstunden.*\d Laborat…/s);
  });
});

it('a puzzle homework’s results name a theme to go over only if a puzzle was missed', () => {
  const card = (solved) => JSON.stringify(puzzleDebriefCard('Drill', [{ theme: 'size', solved } as PuzzleResult], 1));
  expect(card(false)).toContain('go over');
  expect(card(true)).not.toContain('go over');
});

it('a student’s page folds away the move that their review asks them to find', () => {
  const played = trio.tables.map((table) => ({ table, seat: 0 as const }));
  const summary = studentSummaryOf('Week 1', played);
  const [open, folded] = studentPage(summary).split(/<\/?details>/);
  expect(open).toContain(`Retry turn ${summary.costliest.move.turn + 1}`);
  expect(open).not.toContain('The planner:');
  expect(folded).toContain('The planner:');
});

describe('the reason for a figure that is left out', () => {
  const twelve = classOf({ players: 12 });
  const hosted = { ...twelve, classes: [{ ...twelve.classes[0], hosts: ['p1x1', 'p1x4'] }] };

  it.each([
    ['a class too small for gains', twelve, /offers earned.*needs at least 18 people/s],
    ['hosts who played', hosted, /asked for help.*A host played/s],
    [
      'a large class that took no help',
      withDecisions(lesson, unaided),
      /asked for help.*Too few people fall on one side/s,
    ],
    [
      'moves not yet judged',
      classOf({ players: 24, appraised: false, protocol: { modes: ['advisor'], assistant: 'bayesian' } }),
      /overriding cost\s+The moves have not been judged/,
    ],
  ])('is the true one for %s', (_, dataset, reason) => {
    expect(read(dataset).shown('privacy')).toMatch(reason);
  });
});

describe('secrecy', () => {
  it.each([
    ['one trio', trio],
    ['a workshop of six', workshop],
    ['a lesson of eight', classOf({ players: 8, seed: 2, standIns: 1, timeouts: 0.05 })],
  ])('gives %s the same page whoever used the AI, timed out or answered unseen', (_, dataset) => {
    const page = read(dataset);
    expect(page.ids).toContain('privacy');
    expect(withOtherSecrets(dataset)).not.toEqual(dataset);
    expect(read(withOtherSecrets(dataset)).html).toBe(page.html);
    expect(read(withDecisions(dataset, unaided)).html).toBe(page.html);
  });

  it('says the same of a large class where nobody took help as of one where everybody did', () => {
    const [nobody, everybody] = [withDecisions(lesson, unaided), withOtherSecrets(lesson)].map(read);
    expect(nobody.ids).toEqual(everybody.ids);
    expect(nobody.ids).not.toContain('uptake');
    expect(nobody.slide('privacy')).toEqual(everybody.slide('privacy'));
  });

  it('quotes no answer to a question that asks who someone is', () => {
    const closing = (identifying) => [
      { kind: 'text' as const, id: 'note', text: 'Anything?', aboutAi: false, identifying },
    ];
    const page = (identifying) =>
      read(classOf({ players: 9, comment: 'ID-12345', protocol: { modes: ['none'], closing: closing(identifying) } }))
        .html;
    expect(page(false)).toContain('ID-12345');
    expect(page(true)).not.toContain('ID-12345');
  });
});

describe('a thin class', () => {
  const passes = scripted(Array(9).fill({ offer: null, partner: null }));

  it.each([
    ['one table', trio, 'One table gives no interval'],
    ['one person', classOf({ players: 1 }), 'one person and two bots in each'],
    ['one mode', classOf({ players: 9, protocol: { modes: ['delegate'], colors: 2 } }), 'Planners won'],
    ['no AI at all', classOf({ players: 6, protocol: { modes: ['none'] } }), 'Planners won'],
    ['no poll answers', withVotes(trio, null), 'Which kind of help pays most?'],
    ['a zero optimum', withNothingToGain(trio), 'of your offers were one for one'],
    ['no appraisals or replays', classOf({ players: 12, appraised: false }), 'have not played your deals'],
    [
      'only a game cut short',
      classOf({ players: 3, earlyEnds: 1, protocol: { modes: ['coach'] } }),
      'Every game ended early',
    ],
    [
      'a workshop that ran out of time',
      classOf({ players: 6, preset: 'workshop', earlyEnds: 2 }),
      'Every game with a choice of help ended early',
    ],
    ['only a workshop’s first game', { ...workshop, tables: workshop.tables.slice(0, 2) }, 'Planners won'],
    ['nothing but passes', { ...trio, classes: [], tables: [passes] }, 'Your table made $0.00'],
  ])('with %s still gets a sensible page', (_, dataset, saying) => {
    const { words, headlines } = read(dataset);
    expect(words).toContain(saying);
    expect(words).not.toMatch(/NaN|undefined|null|Infinity|−0%|\b1 (games|points|people|offers|trios|tables)/);
    expect(headlines.length).toBeGreaterThanOrEqual(1);
  });

  it('with no ended game gets one slide that says so, and no pictures', async () => {
    const { html, headlines } = debriefOf({ ...trio, tables: [] });
    expect(html).toContain('No game has ended yet');
    expect(headlines).toEqual([]);
  });
});
