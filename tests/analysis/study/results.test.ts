import { rmSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { holm } from '../../../src/analysis/estimate.js';
import { rowsOf } from '../../../src/analysis/rows.js';
import { bundleFiles } from '../../../src/workers/bundle.js';
import { needs } from '../../needs.js';
import { compareWithR, writeBundle } from '../r-agreement.js';
import { simulatedClass } from '../simulated-class.js';
import { armedClass } from './armed-class.js';

async function opened({ dataset, logs }: ReturnType<typeof simulatedClass>) {
  const files = await bundleFiles(dataset, logs, true);
  const text = (name: string) => files.find((file) => file.name === name)?.text;
  const page = text('results.html');
  const section = (title: string) => page.split('<h2>').find((part) => part.startsWith(title));
  return { files, text, page, section, summary: JSON.parse(text('summary.json')), rows: rowsOf(dataset.tables) };
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const exclusions = { absentMoves: 5 };
const study = await opened(
  armedClass(
    ['plain', 'veto', 'group'],
    { players: 54, standIns: 2, earlyEnds: 1 },
    { title: '<b>Mine</b>', exclusions, primaryOutcome: { measure: 'surplus', games: 'last' } },
  ),
);

describe('a study with arms', () => {
  const { summary, rows, section, page } = study;
  const surplus = (keep: (game: (typeof rows.games)[number]) => boolean) =>
    mean(rows.games.filter((game) => game.completed && keep(game)).map((game) => game.scaledSurplus));

  it('counts who was seated, dropped out and was excluded, by arm', () => {
    expect(summary.flow).toMatchObject({ enrolled: 54, groups: 18, stayed: 52, droppedOut: 2, excluded: 2 });
    expect(summary.flow.arms.veto).toEqual({
      groups: 6,
      seated: 18,
      stayed: 17,
      droppedOut: 1,
      released: 0,
      excluded: 1,
    });
    expect(summary.flow.dropout.group.effect.estimate).toBeCloseTo(-1 / 18, 9);
  });

  it('sets each arm against the first, with and without the exclusions', () => {
    const gap = (keep) => surplus((g) => g.arm === 'veto' && keep(g)) - surplus((g) => g.arm === 'plain' && keep(g));
    expect(summary.arms.plain).toMatchObject({ control: true, games: 18, surplus: { effect: null } });
    expect(summary.arms.veto.surplus.effect.estimate).toBeCloseTo(gap(Boolean), 9);
    expect(summary.arms.veto.lastSurplus.effect.estimate).toBeCloseTo(
      gap((game) => game.position === 3),
      9,
    );
    expect(summary.afterExclusions.analysedGames).toBe(summary.analysedGames - 6);
    expect(summary.afterExclusions.arms.veto.surplus.effect.estimate).toBeCloseTo(
      gap((game) => !game.hadStandIn),
      9,
    );
  });

  it('corrects the primary outcome across the arms, and the others together', () => {
    for (const keys of [['lastSurplus'], ['surplus', 'uptake']]) {
      const family = keys.flatMap((key) => ['veto', 'group'].map((arm) => summary.arms[arm][key].effect));
      expect(family.map(({ pHolm }) => pHolm)).toEqual(holm(family.map(({ p }) => p)));
    }
  });

  it('shows those figures on its page, with the host’s title as text', () => {
    const primary = section('Scaled surplus in the last game');
    expect(primary).toContain('Primary outcome');
    for (const { arms } of [summary, summary.afterExclusions])
      expect(primary).toContain(`<td>${arms.veto.lastSurplus.mean.estimate.toFixed(3)}</td>`);
    for (const title of ['Participants', 'Balance', 'Preference', 'Order']) expect(section(title)).toContain('<td>');
    expect(page).toContain('Simulated data');
    expect(page).not.toMatch(/<b>Mine|NaN|undefined|null|p1x\d/);
  });

  it('keeps from its page an uptake that would give away that of an excluded trio', () => {
    const [everyone, after] = section('Uptake').split('After exclusions');
    expect(everyone).not.toContain('withheld');
    expect(after).toMatch(/veto<\/th><td>5<\/td><td>withheld/);
    // Nobody was excluded from this arm, but its difference from the control would give the control's away.
    expect(after).toMatch(/group<\/th><td>6<\/td><td>\d+%<\/td><td>withheld/);
  });

  it('has each new field in its codebook', () => {
    const { flow, arms, preference, balance } = summary;
    const part = study.text('codebook.md').split('### In a study')[1];
    for (const key of [flow, arms.veto, preference, balance, preference.modes.coach].flatMap(Object.keys))
      expect(part).toContain(key);
  });
});

it('does not count someone whose partner left as a dropout', async () => {
  const played = armedClass(['a', 'b'], { players: 3, standIns: 1 });
  played.dataset.classes[0].participants[1].status = 'released';
  expect((await opened(played)).summary.flow).toMatchObject({ stayed: 1, droppedOut: 1, released: 1 });
});

it('keeps the uptake of a small arm off the page', async () => {
  const { section } = await opened(armedClass(['a', 'b'], { players: 12 }));
  expect(section('Uptake')).toContain('withheld');
  expect(section('Uptake')).not.toMatch(/<td>\d+%/);
});

it('gives a study with no arms its preference and its modes, and a lesson neither', async () => {
  const played = simulatedClass({ players: 12, preset: 'study', appraised: false });
  const { summary, rows, section } = await opened(played);
  expect(summary).not.toHaveProperty('arms');
  expect(section('Scaled surplus by mode')).toContain('Delegate');
  const leads = played.dataset.classes[0].participants
    .filter(({ preferred }) => preferred !== 'none')
    .map(({ person, preferred }) => {
      const own = rows.seats.filter((seat) => seat.person === person);
      const gain = (liked) => mean(own.filter(({ game }) => (game.mode === preferred) === liked).map((s) => s.gain));
      return gain(true) - gain(false);
    });
  expect(summary.preference.preferredLeadCents.estimate).toBeCloseTo(mean(leads), 6);

  const lesson = simulatedClass({ players: 3 });
  const files = await bundleFiles(lesson.dataset, lesson.logs, true);
  expect(files.map(({ name }) => name)).not.toContain('results.html');
  expect(JSON.parse(files.find(({ name }) => name === 'summary.json').text)).not.toHaveProperty('preference');
});

describe.runIf(needs('r', 'a study’s analysis.R'))('analysis.R', { tags: 'slow' }, () => {
  function compared({ files }: typeof study) {
    const folder = writeBundle(files);
    onTestFinished(() => rmSync(folder, { recursive: true }));
    return compareWithR(folder);
  }

  it('agrees to three decimals on every figure of a study with arms and exclusions', () => {
    const found = compared(study);
    expect(found.disagreements).toEqual([]);
    expect(found.printed).toContain('afterExclusions.arms.veto.lastSurplus.effect');
  });

  it('agrees on a last game in a chosen mode, which is no part of the test of preference', async () => {
    const played = armedClass(['a', 'b'], { players: 12 });
    const lastOf = (table) => table.classLink.position === 3;
    const earlier = played.dataset.tables.filter((table) => !lastOf(table));
    const last = played.dataset.tables.filter(lastOf).map((t) => ({ ...t, options: { ...t.options, mode: 'chosen' } }));
    const withTables = (tables) => opened({ ...played, dataset: { ...played.dataset, tables } });
    const [whole, part] = [await withTables([...earlier, ...last]), await withTables(earlier)];
    expect(whole.summary.preference).toEqual(part.summary.preference);
    expect(compared(whole).disagreements).toEqual([]);
  });

  it.each([
    { players: 0 },
    { players: 3, standIns: 1 },
    { players: 15, standIns: 1, sharedDeals: true, protocol: { modes: ['advisor', 'none'], order: 'fixed' } },
  ] as const)('agrees with no warning on a small or odd study: %j', async (plan) => {
    const changes = { exclusions, primaryOutcome: { measure: 'uptake', games: 'last' } } as const;
    expect(compared(await opened(armedClass(['a', 'b'], plan, changes))).disagreements).toEqual([]);
  });
});
