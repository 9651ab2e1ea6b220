/** The arrows of docs/design.md. */
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { describe, expect, it } from 'vitest';

/** What each folder may import, as paths under src. `type:` allows types alone. A folder with no entry fails. */
const ALLOWED: Record<string, string[]> = {
  game: [],
  chat: [],
  agents: ['game'],
  table: ['game', 'agents/thought'],
  classroom: ['game', 'table', 'agents/thought'],
  analysis: ['game', 'agents', 'table', 'classroom'],
  report: ['game', 'analysis', 'type:table'],
  arena: ['game', 'agents'],
  screens: ['chat', 'game', 'type:agents', 'type:table', 'type:classroom', 'type:analysis'],
  store: ['type:agents/model'],
  models: ['type:agents/model', 'agents/llm/reply', 'type:chat'],
  platforms: ['chat'],
  runtime: [
    'game',
    'chat',
    'agents',
    'table',
    'classroom',
    'analysis',
    'report',
    'arena',
    'screens',
    'type:store/store',
  ],
  rehearsal: [
    'game',
    'chat',
    'agents',
    'table',
    'classroom',
    'screens',
    'runtime',
    'store/memory-store',
    'type:store/store',
  ],
  jobs: ['game', 'chat', 'agents', 'runtime', 'store', 'ops'],
  ops: ['game', 'chat', 'runtime', 'store'],
  cli: [''],
};

const PURE = ['game', 'chat', 'agents', 'table', 'classroom', 'analysis', 'screens'];

const SDK_HOMES: [RegExp, string][] = [
  [/^(@prisma|libsql)/, 'store/'],
  [/^(discord\.js|@discordjs)/, 'platforms/discord/'],
  [/^@slack/, 'platforms/slack/'],
  [/^(@google\/genai|openai)/, 'models/'],
];

function breaches(file: string, source: string) {
  const [folder] = file.split('/');
  const statements = source.matchAll(
    /^(?:import|export)( type)?\b[^;'=]*?(?:from )?'([^']+)';|\bimport\('([^']+)'\)/gm,
  );
  const found = [...statements].flatMap(([, typeOnly, named, dynamic]) => {
    const name = named ?? dynamic;
    if (!name.startsWith('.')) {
      const strayed = SDK_HOMES.some(([sdk, home]) => sdk.test(name) && !file.startsWith(home));
      return strayed || (PURE.includes(folder) && name.startsWith('node:') && name !== 'node:crypto') ? [name] : [];
    }
    const target = posix.join(posix.dirname(file), name);
    const own = folder === 'platforms' ? file.split('/', 2).join('/') : folder;
    const fits = (rule: string) =>
      rule.startsWith('type:') ? Boolean(typeOnly) && target.startsWith(rule.slice(5)) : target.startsWith(rule);
    const allowed = target.startsWith(`${own}/`) || ALLOWED[folder]?.some(fits);
    // Agents never see a whole deal.
    return allowed && !(folder === 'agents' && target.startsWith('game/deal')) ? [] : [target];
  });
  const impure = PURE.includes(folder)
    ? source.match(/Date\.now\(|new Date\(\)|Math\.random\(|\bprocess\.|\bfetch\(|randomBytes|randomInt|randomUUID/g)
    : null;
  return [...found, ...(impure ?? [])].map((what) => `${file}: ${what}`);
}

describe('the import rules', () => {
  it('hold for every source file', () => {
    const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
      .map((file) => file.replaceAll('\\', '/'))
      .filter((file) => file.endsWith('.ts') && !file.startsWith('store/generated/'));
    expect(files.length).toBeGreaterThan(200);
    expect(files.flatMap((file) => breaches(file, readFileSync(`src/${file}`, 'utf8')))).toEqual([]);
  });

  it.each([
    ['game/a.ts', "import type { Table } from '../table/state.js';"],
    ['screens/a.ts', "import {\n  dealOf,\n} from '../table/views.js';"],
    ['agents/a.ts', "import type { Deal } from '../game/deal.js';"],
    ['platforms/slack/a.ts', "export { x } from '../discord/api.js';"],
    ['runtime/a.ts', "const sdk = await import('discord.js');"],
    ['table/a.ts', "import { readFile } from 'node:fs';"],
    ['classroom/a.ts', 'const now = Date.now();'],
    ['unlisted/a.ts', "import { x } from '../game/seat.js';"],
  ])('would catch a breach in %s', (file, source) => {
    expect(breaches(file, source)).toHaveLength(1);
  });
});
