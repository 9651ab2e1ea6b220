import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../store/databases.js';
import { freshClone, ROOT, run } from './checkout.js';
import { playsInBrowser } from './demo.js';

const QUIETLY = ['--no-audit', '--no-fund'];
const GIT_URL = `git+${pathToFileURL(ROOT).href}`;

function expectGame(printed: string) {
  expect(printed).toMatch(/Turn 9/);
  expect(printed).toMatch(/\$\d+\.\d\d/);
}

async function playsAndRehearses(binary: string) {
  const home = scratchFolder();
  expectGame(await run(home, binary, ['play']));
  expect(await run(home, binary, ['export', '--out', 'played'])).toContain('1 ');
  expect(readFileSync(join(home, 'played/turns.csv'), 'utf8').trim().split('\n')).toHaveLength(1 + 9);
  await run(home, binary, ['rehearse', '--players', '6', '--out', 'class']);
  expect(readFileSync(join(home, 'class/games.csv'), 'utf8').trim().split('\n')).toHaveLength(1 + 6);
  expect(readFileSync(join(home, 'class/debrief.html'), 'utf8')).toContain('Simulated');
  await playsInBrowser(binary, home);
}

/** Some modules load only with a token, a key or PostgreSQL, and could lean on a package that only developers have. */
async function loadsEveryModule(installed: string) {
  const modules = readdirSync(join(installed, 'dist'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.js') && !name.startsWith('page') && !name.endsWith(join('cli', 'main.js')))
    .map((name) => pathToFileURL(join(installed, 'dist', name)).href);
  for (const provider of ['sqlite', 'postgresql'])
    expect(modules).toContainEqual(expect.stringContaining(`/generated/${provider}/client.js`));
  const script = join(scratchFolder(), 'load.mjs');
  writeFileSync(script, `for (const url of ${JSON.stringify(modules)}) await import(url);`);
  await run(installed, process.execPath, [script]);
}

describe('what is committed, installed elsewhere', () => {
  it('builds by itself at npm start, and its packed binary plays a game and rehearses a class', async () => {
    const clone = await freshClone();
    expect(existsSync(join(clone, 'dist'))).toBe(false);
    expectGame(await run(clone, 'npm', ['start']));

    writeFileSync(join(clone, 'dist/src/cli/stale.js'), '');
    writeFileSync(join(clone, '.env'), 'LOG_LEVEL=info\n');
    await run(clone, 'npm', ['run', 'build']);
    const [{ filename, files }] = JSON.parse(await run(clone, 'npm', ['pack', '--json', '--foreground-scripts=false']));
    const wanted =
      /^(dist\/page\/.*|dist\/(src|commands)\/.*\.js|prisma\/migrations\/.*|package\.json|README\.md|LICENSE|\.env\.example)$/;
    expect(files.map(({ path }) => path).filter((path) => !wanted.test(path) || path.includes('stale'))).toEqual([]);

    const prefix = scratchFolder();
    await run(prefix, 'npm', ['install', '--global', '--prefix', prefix, ...QUIETLY, join(clone, filename)]);
    await playsAndRehearses(join(prefix, 'bin/chiptable'));
    await loadsEveryModule(join(prefix, 'lib/node_modules/chiptable'));
  });

  it('plays a game and rehearses a class when installed from a git URL', async () => {
    const project = scratchFolder();
    writeFileSync(join(project, 'package.json'), '{"private":true}');
    await run(project, 'npm', ['install', ...QUIETLY, GIT_URL]);
    await playsAndRehearses(join(project, 'node_modules/.bin/chiptable'));
  });

  it('is built when npm packs a git URL', async () => {
    const [{ files }] = JSON.parse(
      await run(scratchFolder(), 'npm', ['pack', '--json', '--foreground-scripts=false', GIT_URL]),
    );
    expect(files.map(({ path }) => path)).toContain('dist/src/cli/main.js');
  });
});
