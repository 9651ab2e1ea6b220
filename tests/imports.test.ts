/** Who may import whom, as docs/design.md describes it. */
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, expect, it } from 'vitest';

const RULES = ['game', 'agents', 'table', 'roster', 'classroom', 'analysis', 'practice'];
const BOT = [...RULES, 'chat', 'screens', 'engine', 'bot/context', 'workers/pool', 'workers/tasks', 'type:store/store'];

/**
 * What each folder may import besides itself and `base`, as paths under src. `type:` allows types alone.
 * The longest entry that fits a file applies to it, and a file with no entry fails.
 */
const ALLOWED: Record<string, string[]> = {
  base: [],
  game: [],
  chat: [],
  roster: [],
  agents: ['game'],
  table: ['game', 'agents/thought'],
  classroom: ['game', 'table', 'roster', 'agents/thought'],
  analysis: ['game', 'agents', 'table', 'classroom'],
  practice: ['game', 'agents', 'table', 'analysis', 'arena/match'],
  report: ['game', 'analysis', 'type:table'],
  'report/study': ['game', 'analysis', 'report', 'type:table', 'type:classroom'],
  arena: ['game', 'agents'],
  screens: ['chat', 'game', ...RULES.map((folder) => `type:${folder}`)],
  engine: ['chat', 'type:store/store'],
  workers: [...RULES, 'report', 'arena', 'type:chat'],
  'workers/remote': ['game', 'agents', 'practice/puzzle', 'workers', 'store', 'ops'],
  bot: [...BOT, 'bot'],
  'bot/context': BOT,
  'bot/outputs': BOT,
  'bot/inputs': [...BOT, 'bot/outputs'],
  commands: [...RULES, 'chat', 'screens', 'bot/inputs'],
  store: ['type:agents/model'],
  models: ['type:agents/model', 'agents/llm/reply'],
  'platforms/discord': ['chat'],
  'platforms/slack': ['chat'],
  'platforms/terminal': ['chat'],
  'platforms/web': ['chat', 'screens/guests/refusals'],
  // The page works out an offer's gain as it is tapped, by the game's own rule and in the cards' own words.
  'platforms/web/page': [
    ...['chat', 'game/chips', 'game/offer', 'platforms/web/wire', 'platforms/web/screen'],
    ...['screens/words', 'screens/guests/page-words', 'screens/guests/refusals', 'screens/ids/guest-ids'],
  ],
  rehearsal: [...BOT, 'bot', 'store/memory-store'],
  ops: ['game', 'chat', 'type:bot', 'type:workers', 'store'],
  cli: [''],
};

/** These take time, chance and models as arguments, and do no I/O. */
const PURE = [...RULES, 'chat', 'screens'];
const IMPURE_MODULES = /^(node:(?!crypto$)|base\/(clock|crypto-random)$)/;
const IMPURE_CALLS = /Date\.now\(|new Date\(\)|Math\.random\(|\bprocess\.|\bfetch\(|randomBytes|randomInt|randomUUID/g;

const SDK_HOMES: [RegExp, string][] = [
  [/^(@prisma|libsql)/, 'store/'],
  [/^(discord\.js|@discordjs)/, 'platforms/discord/'],
  [/^@slack/, 'platforms/slack/'],
  [/^(@google\/genai|openai)/, 'models/'],
];

/** `src/game/rules.ts` is `game/rules`, and `commands/index.ts` is `commands/index`. */
const moduleAt = (path: string) => path.replace(/^src\//, '').replace(/\.[jt]sx?$/, '');

function importsOf(path: string, source: string) {
  const statements = source.matchAll(
    /^(?:import|export)( type)?\b[^;'=]*?(?:from )?'([^']+)';|\bimport\('([^']+)'\)/gm,
  );
  return [...statements].map(([, typeOnly, named, dynamic]) => {
    const name = named ?? dynamic;
    const ours = name.startsWith('.');
    return { ours, typeOnly: Boolean(typeOnly), name: ours ? moduleAt(posix.join(posix.dirname(path), name)) : name };
  });
}

function breaches(path: string, source: string) {
  const file = moduleAt(path);
  const [folder = 'unlisted'] = Object.keys(ALLOWED)
    .filter((each) => file.startsWith(`${each}/`))
    .sort((a, b) => b.length - a.length);
  const pure = PURE.includes(folder);
  const forbidden = importsOf(path, source).filter(({ ours, typeOnly, name }) => {
    if (pure && IMPURE_MODULES.test(name)) return true;
    if (!ours) return SDK_HOMES.some(([sdk, home]) => sdk.test(name) && !file.startsWith(home));
    // Agents never see a whole deal.
    if (folder === 'agents' && name === 'game/deal') return true;
    const fits = (rule: string) => name.startsWith(typeOnly ? rule.replace('type:', '') : rule);
    return !(ALLOWED[folder] && ['base/', `${folder}/`, ...ALLOWED[folder]].some(fits));
  });
  const calls = (pure && source.match(IMPURE_CALLS)) || [];
  return [...forbidden.map(({ name }) => name), ...calls].map((what) => `${path}: ${what}`);
}

/** Each circle of imports, those of types included. */
function circles(sources: Map<string, string>) {
  const graph = new Map([...sources].map(([path, source]) => [moduleAt(path), importsOf(path, source)]));
  const [found, done] = [[], new Set()];
  const visit = (file: string, trail: string[]) => {
    if (trail.includes(file)) found.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    else if (!done.has(file)) {
      for (const { ours, name } of graph.get(file) ?? []) if (ours) visit(name, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return found;
}

describe('the import rules', () => {
  const sources = new Map(
    ['src', 'commands']
      .flatMap((root) => readdirSync(root, { recursive: true }).map((file) => `${root}/${file}`.replaceAll('\\', '/')))
      .filter((path) => /\.tsx?$/.test(path) && !path.startsWith('src/store/generated/'))
      .map((path) => [path, readFileSync(path, 'utf8')]),
  );

  it('hold for every source file', () => {
    expect([...sources.keys()]).toEqual(expect.arrayContaining(['src/game/rules.ts', 'commands/index.ts']));
    expect([...sources].flatMap(([path, source]) => breaches(path, source))).toEqual([]);
  });

  it('allow no circle', () => {
    expect(circles(sources)).toEqual([]);
  });

  it('would catch a circle, even one of types', () => {
    const ring = new Map([
      ['src/game/a.ts', "import { b } from './b.js';"],
      ['src/game/b.ts', "import type { A } from './a.js';"],
    ]);
    expect(circles(ring)).toEqual(['game/a > game/b > game/a']);
  });

  it.each([
    ['src/base/a.ts', "import type { Seat } from '../game/seat.js';"],
    ['src/game/a.ts', "import type { Table } from '../table/state.js';"],
    ['src/engine/a.ts', "import type { Table } from '../table/state.js';"],
    ['src/screens/a.ts', "import {\n  dealOf,\n} from '../table/views.js';"],
    ['src/agents/a.ts', "import type { Deal } from '../game/deal.js';"],
    ['src/platforms/slack/a.ts', "export { x } from '../discord/api.js';"],
    ['src/bot/a.ts', "const sdk = await import('discord.js');"],
    ['src/bot/outputs/a.ts', "import { Caller } from '../inputs/caller.js';"],
    ['commands/a.ts', "import { openStore } from '../src/store/open-store.js';"],
    ['src/table/a.ts', "import { readFile } from 'node:fs';"],
    ['src/table/a.ts', "import { systemClock } from '../base/clock.js';"],
    ['src/classroom/a.ts', 'const now = Date.now();'],
    ['src/unlisted/a.ts', "import { x } from '../game/seat.js';"],
  ])('would catch a breach in %s', (path, source) => {
    expect(breaches(path, source)).toHaveLength(1);
  });
});
