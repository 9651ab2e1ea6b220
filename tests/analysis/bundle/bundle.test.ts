import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bundleOf } from '../../../src/analysis/bundle/bundle.js';
import { COMMENT } from '../../../src/classroom/questions.js';
import { STANDARD_RULES } from '../../../src/game/rule-set.js';
import { scoreGame } from '../../../src/game/score.js';
import { needs } from '../../needs.js';
import { sized } from '../../size.js';
import { compareWithR, runR, writeBundle } from '../r-agreement.js';
import { type ClassPlan, casualGame, simulatedClass, VENUE } from '../simulated-class.js';

function opened({ dataset, logs }: ReturnType<typeof simulatedClass>, classBundle = true) {
  const files = bundleOf(dataset, logs, { classBundle });
  const text = (name: string) => files.find((file) => file.name === name).text;
  const rows = (name: string): Record<string, string>[] => parse(text(`${name}.csv`), { columns: true });
  const folder = () => {
    const path = writeBundle(files);
    onTestFinished(() => rmSync(path, { recursive: true }));
    return path;
  };
  return { dataset, files, text, rows, folder };
}

const bundled = (plan: ClassPlan) => opened(simulatedClass(plan));
const study = bundled({ players: 243, preset: 'study' });
const unruly = bundled({
  players: 23,
  standIns: 1,
  earlyEnds: 2,
  timeouts: 0.03,
  protocol: { modes: ['none', 'advisor', 'all'], vetoSeconds: 10 },
});
const HOSTILE = '=HYPERLINK("x"), \\"; 你好\n@everyone\u0000';
const hostile = bundled({ players: 3, preset: 'study', comment: HOSTILE });

it('has 243 games, 2,187 turns and 6,561 decisions for 81 trios, as its manifest says', () => {
  const { formatVersion, rowCounts, classes } = JSON.parse(study.text('manifest.json'));
  expect(formatVersion).toBe(1);
  expect(rowCounts).toMatchObject({
    'games.csv': 243,
    'turns.csv': 2187,
    'decisions.csv': 6561,
    'participants.csv': 243,
  });
  for (const [name, count] of Object.entries(rowCounts)) {
    const found = name.endsWith('.csv') ? study.rows(name.slice(0, -4)) : study.text(name).trim().split('\n');
    expect(found.length, name).toBe(count);
  }
  const [{ protocol, protocolHash }] = study.dataset.classes;
  expect(classes).toMatchObject([{ protocol, protocolHash }]);
});

it.each([
  ['games', 'game_id group_id position mode colors total_gain_cents optimum_cents scaled_surplus completed had_bot'],
  ['players', 'game_id seat participant_id is_bot gain_cents'],
  ['valuations', 'game_id seat color value_cents'],
  ['turns', 'game_id turn proposer_seat give_color give_count get_color get_count partner_seat'],
  ['decisions', 'game_id turn seat kind actor help_used draft suggestion final delivery_ms response_ms'],
])('keeps the columns of %s.csv that scripts depend on', (name, columns) => {
  expect(Object.keys(hostile.rows(name)[0])).toEqual(expect.arrayContaining(columns.split(' ')));
});

it('explains every column once, under its file in the codebook', () => {
  for (const { name, text } of hostile.files.filter((file) => file.name.endsWith('.csv'))) {
    const section = hostile.text('codebook.md').split(`## ${name}`)[1].split('\n## ')[0];
    const header = text.split('\n')[0].split(',');
    expect([...section.matchAll(/^\| `([a-z_]+)` \| \w+ \| [^|]+ \|$/gm)].map((match) => match[1])).toEqual(header);
    expect(new Set(header).size).toBe(header.length);
  }
});

it('lets every game be scored again from valuations.csv and turns.csv', () => {
  const [valuations, turns, players] = ['valuations', 'turns', 'players'].map(unruly.rows);
  for (const game of unruly.rows('games')) {
    const own = (rows) => rows.filter((row) => row.game_id === game.game_id);
    const deal = [{}, {}, {}] as const;
    for (const row of own(valuations)) deal[row.seat][row.color] = Number(row.value_cents);
    const side = (row, name) => ({ color: row[`${name}_color`], count: Number(row[`${name}_count`]) });
    const played = own(turns).map((row) => ({
      offer: row.give_color === 'NA' ? null : { give: side(row, 'give'), get: side(row, 'get') },
      partner: row.partner_seat === 'NA' ? null : Number(row.partner_seat),
    }));
    const gains = own(players).map((row) => Number(row.gain_cents));
    expect(scoreGame(deal, played, STANDARD_RULES)).toEqual({
      gains,
      optimum: Number(game.optimum_cents),
      scaledSurplus: Number(game.scaled_surplus),
    });
  }
});

it('marks bots, early ends, vetoes, absences and the trio that had an empty seat', () => {
  const [games, players, decisions] = ['games', 'players', 'decisions'].map(unruly.rows);
  const count = (rows, column) => rows.filter((row) => row[column] === 'true').length;
  expect([count(games, 'had_bot'), count(games, 'completed'), count(players, 'away_left')]).toEqual([3, 22, 3]);
  const trio = games.filter((row) => row.group_id === 'class1-g1');
  expect(count(trio, 'group_had_empty_seat')).toBe(3);
  expect(count(games, 'group_had_empty_seat')).toBeLessThan(games.length);
  expect(count(decisions, 'vetoed')).toBeGreaterThan(0);
  expect(decisions).toHaveLength(3 * unruly.rows('turns').length);
});

it('holds no channel, space or secret seed, and nothing of a table that has not ended', () => {
  const { dataset, logs } = simulatedClass({ players: 3 });
  const events = { ...logs.events, stillLive: casualGame(1, ['someoneLive']).events };
  const all = opened({ dataset, logs: { ...logs, events } })
    .files.map(({ text }) => text)
    .join();
  const seeds = dataset.tables.flatMap(({ game }) => game.chairs.map(({ luck }) => String(luck)));
  for (const secret of [VENUE.space, ...Object.values(VENUE.place), ...seeds, 'stillLive', 'someoneLive']) {
    expect(all.includes(secret), secret).toBe(false);
  }
});

it('keeps hostile answers as text, and identifying ones out', () => {
  const comment = hostile.rows('surveys').find((row) => row.question === 'comment');
  expect(comment.answer).toBe(`'${HOSTILE.replace('\u0000', '\uFFFD')}`);
  const closing = [{ ...COMMENT, identifying: true }];
  const { files } = bundled({ players: 3, protocol: { closing }, comment: 'PROLIFIC123' });
  expect(files.filter(({ text }) => text.includes('PROLIFIC123'))).toEqual([]);
});

it('says in every file of data that the people were simulated', () => {
  const marks = ['games', 'players', 'valuations', 'turns', 'decisions', 'participants', 'surveys'].map(
    (name) => hostile.rows(name)[0].simulated,
  );
  const documents = [
    hostile.text('manifest.json'),
    hostile.text('summary.json'),
    hostile.text('events.jsonl').split('\n')[0],
  ];
  expect(new Set([...marks, ...documents.map((text) => String(JSON.parse(text).simulated))])).toEqual(
    new Set(['true']),
  );
});

it('exports casual games, each its own group, with their model calls', () => {
  const { table, events } = casualGame(1, ['a']);
  const call = { purpose: 'move', model: 'm', prompt: 'p', reply: '-2+3', outcome: 'malformed', latencyMs: 5 } as const;
  const calls = [{ ...call, inputTokens: null, outputTokens: 1, turn: 0, seat: 1, at: 0 }];
  const dataset = { tables: [table], classes: [], simulated: false, madeAt: 0 };
  const { rows, files } = opened(
    { dataset, logs: { events: { [table.id]: events }, modelCalls: { [table.id]: calls } } },
    false,
  );
  expect(rows('games')).toMatchObject([{ group_id: table.id, class_id: 'NA', position: '1', simulated: 'false' }]);
  expect(rows('participants')).toMatchObject([{ participant_id: 'a', games: '1', status: 'NA' }]);
  expect(rows('model_calls')).toMatchObject([
    { turn: '1', reply: "'-2+3", input_tokens: 'NA', at: '1970-01-01T00:00:00.000Z' },
  ]);
  expect(files.map(({ name }) => name)).not.toContain('summary.json');
});

describe.runIf(needs('r', 'analysis.R'))('analysis.R', () => {
  it('agrees with summary.json to three decimals on a study of 243, and fits the mixed model', { tags: 'slow' }, () => {
    const { disagreements, compared, printed } = compareWithR(study.folder());
    expect(disagreements).toEqual([]);
    expect(compared).toBeGreaterThan(300);
    // In a balanced design the mixed model's coefficients are the plain means.
    const effect = JSON.parse(study.text('summary.json')).modes.delegate.group.estimate;
    expect(Number(printed.match(/^modedelegate +(\S+)/m)[1])).toBeCloseTo(effect, 2);
  });

  it('agrees against a no-AI arm with uneven groups, and the comparison notices a wrong figure', () => {
    const folder = unruly.folder();
    const summary = JSON.parse(readFileSync(join(folder, 'summary.json'), 'utf8'));
    summary.modes.all.group.error += 0.001;
    writeFileSync(join(folder, 'summary.json'), JSON.stringify(summary));
    expect(compareWithR(folder).disagreements).toEqual([expect.stringContaining('modes.all.group error')]);
  });

  const tiny: ClassPlan[] = [
    { players: 0 },
    { players: 6, preset: 'workshop' },
    { players: 1 },
    { players: 9, useOfAi: 0, protocol: { modes: ['coach'], colors: 2 } },
  ];

  it.each(sized(tiny.slice(0, 2), tiny))('agrees with no warning on a tiny class: %j', { tags: 'slow' }, (plan) => {
    expect(compareWithR(bundled(plan).folder()).disagreements).toEqual([]);
  });

  it('reads hostile text whole, and runs from another folder in the C locale', { tags: 'slow' }, () => {
    const folder = hostile.folder();
    const { output } = runR(
      folder,
      'cat(nrow(surveys), nchar(surveys$answer[surveys$question == "comment"]), anyNA(games$ended_at))',
    );
    expect(output).toBe(`${hostile.rows('surveys').length} ${`${HOSTILE.length + 1} `.repeat(3)}FALSE`);
    const run = spawnSync('Rscript', [join(folder, 'analysis.R')], {
      encoding: 'utf8',
      env: { ...process.env, LC_ALL: 'C' },
    });
    expect(run).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('3 of 3 games analysed') });
  });
});
