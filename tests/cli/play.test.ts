import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../store/databases.js';
import { chiptable, sheet } from './binary.js';

describe('with no tokens and no terminal', () => {
  it('says how to connect, plays and prints a game, and stores it for export', () => {
    const folder = scratchFolder();
    const { status, stdout, stderr } = chiptable(folder, ['start', '--or-play']);
    expect(status).toBe(0);
    expect(stderr).toContain('chiptable setup discord');
    expect(stdout).toMatch(/Your private values[\s\S]*Turn 9 of 9[\s\S]*Game over/);
    expect(stdout).not.toMatch(/Game over[\s\S]*Turn 9 of 9/);
    expect(chiptable(folder, ['export', '--out', 'out']).stdout).toBe('Wrote 1 game to out\n');
    const out = join(folder, 'out');
    const [game] = sheet(out, 'games.csv');
    expect(game).toMatchObject({ completed: 'true', had_bot: 'true', colors: '3' });
    expect(sheet(out, 'decisions.csv').map(({ actor }) => actor)).toContain('delegate');

    const values = [0, 1, 2].map((seat) =>
      Object.fromEntries(
        sheet(out, 'valuations.csv').flatMap((row) =>
          Number(row.seat) === seat ? [[row.color, Number(row.value_cents)]] : [],
        ),
      ),
    );
    const turns = sheet(out, 'turns.csv').map((row) => ({
      offer:
        row.give_color === 'NA'
          ? null
          : {
              give: { color: row.give_color, count: Number(row.give_count) },
              get: { color: row.get_color, count: Number(row.get_count) },
            },
      partner: row.partner_seat === 'NA' ? null : Number(row.partner_seat),
    }));
    const score = JSON.parse(chiptable(folder, ['score', '-'], { input: JSON.stringify({ values, turns }) }).stdout);
    expect(score.gains).toEqual(sheet(out, 'players.csv').map((row) => Number(row.gain_cents)));
    expect(score.optimum).toBeCloseTo(Number(game.optimum_cents), 2);
  });
});

describe('chiptable play', () => {
  it('keeps an unfinished game out of the export, and takes it up again', { tags: 'slow' }, () => {
    const folder = scratchFolder();
    const first = chiptable(folder, ['play', '--interactive', 'colors=2', 'level=easy'], {
      input: 'dance\n99\nhelp\n',
    }).stdout;
    expect(first).toMatch(/I don’t know[\s\S]*There is no choice 99[\s\S]*quit +stops/);
    expect(chiptable(folder, ['export', '--out', 'out']).stdout).toContain('0 games');
    expect(sheet(join(folder, 'out'), 'valuations.csv')).toEqual([]);
    const second = chiptable(folder, ['play', '--interactive'], { input: 'delegate game\n' }).stdout;
    expect(second).toContain('left unfinished');
    expect(second).toContain(/red \$\d\.\d\d/.exec(first)?.[0]);
    expect(second).toContain('Game over');
  });
});

describe('bad settings and arguments', () => {
  it.each([
    [['start'], {}, 'No platform is connected'],
    [['start'], { SLACK_BOT_TOKEN: 'xoxb-1' }, 'SLACK_APP_TOKEN is not set'],
    [
      ['play'],
      { DATABASE_URL: 'mysql://user:hunter2@example.invalid/db' },
      'DATABASE_URL must be file:PATH or postgresql://',
    ],
    [['play', 'colors=5'], {}, 'colors must be a whole number from 2 to 4'],
    [['export', '--out', 'out', '--class', 'nope'], {}, 'There is no class "nope"'],
    [['score', '.'], {}, 'Cannot use .: it is a folder'],
    [['backup', 'new/'], {}, 'such as new/monday.db'],
    [['setup', 'teams'], {}, 'discord, slack'],
    [['rehearse', '--players', '0', '--out', 'out'], {}, 'whole number from 1'],
    [['rehearse', '--players', '2', '--preset', 'study', '--out', 'out'], {}, 'at least 3 players'],
  ])('%j with %j gets one clear message', (args, env, words) => {
    const { status, stdout, stderr } = chiptable(scratchFolder(), args, { env });
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toContain(words);
    expect(stderr).not.toMatch(/^\s+at |hunter2/m);
  });
});

it('reports an export that cannot be written', () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'out', 'turns.csv'), { recursive: true });
  const { status, stderr } = chiptable(folder, ['export', '--out', 'out']);
  expect([status, existsSync(join(folder, 'out', 'manifest.json'))]).toEqual([1, false]);
  expect(stderr).toContain('turns.csv: it is a folder, not a file');
});

it('creates no database to export, and never writes a rehearsal and real data over each other', {
  tags: 'slow',
}, () => {
  const folder = scratchFolder();
  const rehearse = (out: string) =>
    chiptable(folder, ['rehearse', '--players', '1', '--preset', 'workshop', '--out', out]);
  expect(chiptable(folder, ['export', '--out', 'real']).stderr).toContain('There is no database');
  expect(existsSync(join(folder, 'data'))).toBe(false);
  expect(rehearse('real')).toMatchObject({ status: 1, stderr: expect.stringContaining('holds real data') });
  expect(rehearse('pilot').status).toBe(0);
  expect(chiptable(folder, ['export', '--out', 'pilot']).stderr).toContain('holds a rehearsal');
});

it('prints its version', () => {
  expect(chiptable(scratchFolder(), ['--version']).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

describe('chiptable setup', () => {
  it('prints the Discord invite link for the token in .env', () => {
    const folder = scratchFolder();
    writeFileSync(
      join(folder, '.env'),
      `DISCORD_TOKEN=${Buffer.from('123456789012345678').toString('base64url')}.made.up\r\n`,
    );
    expect(chiptable(folder, ['setup', 'discord']).stdout).toContain('client_id=123456789012345678');
  });

  it('prints a Slack manifest with both commands, and nothing else, on standard output', () => {
    const { features } = JSON.parse(chiptable(scratchFolder(), ['setup', 'slack']).stdout);
    expect(features.slash_commands.map(({ command }: { command: string }) => command)).toEqual(['/chips', '/delegate']);
  });
});
