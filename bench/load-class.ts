/** One class in real time: how much longer its games take than its people's thinking. */
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { think } from '../src/agents/think.js';
import { seedFrom } from '../src/base/random.js';
import { SECOND } from '../src/base/time.js';
import { USE_RATES } from '../src/rehearsal/habits.js';
import type { Store } from '../src/store/store.js';
import { type Table, viewAt } from '../src/table/state.js';
import { type ChatFake, untilSeen } from '../tests/fakes/chat-fake.js';
import { Crowd, humanTimes } from '../tests/fakes/crowd.js';
import type { Person } from '../tests/fakes/crowd-person.js';
import {
  type Bot,
  classTables,
  type Figures,
  type Platform,
  quantile,
  rounded,
  startBot,
  trouble,
  watchPeaks,
  withStore,
} from './load-rig.js';

/** Everyone presses Join within this time. */
const ARRIVAL = 10 * SECOND;
const SEARCHES_SAMPLED = 36;
const BARE_BOT = fileURLToPath(new URL('./load-bare.mjs', import.meta.url));

/** The Delegate is left out, since it waits on purpose for as long as a person might. */
export function crowdOn(fake: ChatFake, speed: number): Crowd {
  return new Crowd(fake, {
    speed,
    think: humanTimes,
    // Only thinking is scaled. The bot gets no faster, so nobody may lose patience sooner.
    patienceMs: 20 * SECOND * speed,
    idleMs: 120 * SECOND * speed,

    uses: (help, kind) => (help === 'delegate' ? 0 : USE_RATES[help][kind]),
  });
}

/** There is a search for every decision. `onStart` is called as the host starts it. */
export async function holdClass(
  crowd: Crowd,
  fake: ChatFake,
  size: number,
  onStart = (): void => {},
  games = 1,
): Promise<Person[]> {
  const host = crowd.add();
  const lobby = await crowd.open(host, `/chips class open modes=all games=${games} advice=unasked`);
  const people = crowd.addMany(size);
  const attending = people.map(async (person, index) => {
    if (fake.platform === 'slack') person.typesIn = 'dm';
    await person.rest((ARRIVAL * index) / size);
    await person.attend(lobby);
  });
  await crowd.untilReady(people);
  onStart();
  await host.type('/chips class start');
  await Promise.all(attending);
  return people;
}

/** Whenever a person acts, the bare bot gets a command at the same instant. */
function mirror(fake: ChatFake, bare: ChatFake): void {
  const user = bare.addUser('Mirror');
  let count = 0;
  for (const method of ['type', 'click', 'select', 'submit']) {
    const act = fake[method].bind(fake);
    fake[method] = (...args: unknown[]) => {
      // They take turns to go first.
      const first = count++ % 2 === 0;
      if (first) void bare.type(user, '/chips');
      const ack = act(...args);
      if (!first) void bare.type(user, '/chips');
      return ack;
    };
  }
}

/** A turn's thinking is its offer's, plus the slower of its answers'. */
function thinkingMs({ id, game }: Table, people: readonly Person[]): number {
  const longest = new Map<string, number>();
  for (const { decisions } of people) {
    for (const { prompt, thoughtMs } of decisions.values()) {
      const phase = `${prompt.turn} ${prompt.kind}`;
      if (prompt.table === id) longest.set(phase, Math.max(longest.get(phase) ?? 0, thoughtMs ?? 0));
    }
  }
  if (game.turns.length < 9) throw new Error(`Table ${id} did not finish.`);
  return [...longest.values()].reduce((sum, ms) => sum + ms, 0);
}

/** Under a backlog the bot thinks less. This repeats a sample of its searches at full effort, and compares. */
function budgetShare(tables: readonly Table[]): number {
  let [spent, full] = [0, 0];
  for (const [index, { game, options }] of tables.slice(0, SEARCHES_SAMPLED).entries()) {
    const decision = game.decisions.find(({ turn, kind }) => kind === 'offer' && turn === index % 9);
    if (!decision?.advice) continue;
    const seed = seedFrom(game.chairs[decision.seat].luck, decision.turn);
    spent += decision.advice.thought.budget;
    full += think({ policy: 'planner', style: options.assistant.style, view: viewAt(game, decision), seed }).budget;
  }
  return rounded(spent / full);
}

function tally(words: readonly string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const word of words) counts[word] = (counts[word] ?? 0) + 1;
  return counts;
}

export async function paceOf(
  store: Store,
  people: readonly Person[],
  startedAt: number,
  speed: number,
): Promise<Figures> {
  const tables = await classTables(store);
  const played = tables.map((table) => table.end.at - startedAt);
  const thought = tables.map((table) => thinkingMs(table, people) / speed);
  const decisions = tables.flatMap(({ game }) => game.decisions);
  const waits = decisions.flatMap(({ delivery, openedAt }) => (delivery ? [delivery.at - openedAt] : []));
  return {
    'slowest game, s': Math.round(Math.max(...played) / SECOND),
    'slowest thinking, s': Math.round(Math.max(...thought) / SECOND),
    'slowest game / slowest thinking': rounded(Math.max(...played) / Math.max(...thought), 3),
    'worst table / its own thinking': rounded(Math.max(...played.map((ms, index) => ms / thought[index])), 3),
    'wait for a card p50, p99, most, ms': [0.5, 0.99, 1].map((share) => quantile(waits, share)),
    'cards by how their player heard of them': tally(decisions.flatMap(({ delivery }) => delivery?.route ?? [])),
    timeouts: decisions.filter(({ made }) => made?.actor === 'timeout').length,
    'asked for a card that had not come': people.reduce((sum, { complaints }) => sum + complaints, 0),
    'share of the full search budget': budgetShare(tables),
  };
}

function acknowledgements(bot: Bot, bare: Bot): Figures {
  const [ours, theirs] = [bot, bare].map(({ fake }) => fake.acks.map(({ ms }) => ms ?? Number.POSITIVE_INFINITY));
  return {
    inputs: ours.length,
    'ack p50, p99, most, ms': [0.5, 0.99, 1].map((share) => quantile(ours, share)),
    'bare ack p50, p99, most, ms': [0.5, 0.99, 1].map((share) => quantile(theirs, share)),
    'ack p99 / bare (at least 10 ms)': rounded(quantile(ours, 0.99) / Math.max(10, quantile(theirs, 0.99))),
  };
}

export async function reports(bot: Bot, host: Person): Promise<Figures> {
  const seconds: number[] = [];
  for (const [command, ending] of Object.entries({ debrief: '.html', export: '.zip' })) {
    const began = performance.now();
    if (!(await host.type(`/chips class ${command}`))) throw new Error(`The ${command} was not acknowledged.`);
    await untilSeen(bot.fake, host.user, ({ files }) => files.some(({ name }) => name.endsWith(ending)));
    seconds.push(rounded((performance.now() - began) / SECOND, 1));
  }
  return { 'debrief and export, s': seconds, 'peak memory with them, MB': bot.megabytes('VmHWM') };
}

export async function measureClass(
  platform: Platform,
  size: number,
  speed: number,
  settings: object,
): Promise<Figures> {
  const [bot, bare] = await Promise.all([
    startBot(platform, speed, settings),
    startBot(platform, speed, {}, [BARE_BOT]),
  ]);
  const { fake } = bot;
  mirror(fake, bare.fake);
  const peaks = watchPeaks(bot, speed);
  const [crowd, openedAt] = [crowdOn(fake, speed), Date.now()];
  let [startedAt, before] = [0, new Map<string, number>()];
  const people = await holdClass(crowd, fake, size, () => {
    [startedAt, before] = [Date.now(), new Map(fake.calls)];
  });
  // The last reviews and the class's end.
  await sleep(15 * SECOND);
  const turns = (size / 3) * 9;
  const calls = [...fake.calls].map(([route, count]) => [route, rounded((count - (before.get(route) ?? 0)) / turns)]);
  const figures = {
    'from opening until all are ready, s': Math.round((startedAt - openedAt) / SECOND),
    ...acknowledgements(bot, bare),
    'peak memory, MB': bot.megabytes('VmHWM'),
    'CPU of the main thread and of all, s': [bot.cpuSeconds('main'), bot.cpuSeconds('all')],
    'calls a turn, from the start to the reviews': Object.fromEntries(calls.filter(([, count]) => count !== 0)),
    ...peaks(),
    ...(await reports(bot, crowd.people[0])),
    ...trouble(bot),
    // Last, as it blocks this process for so long that the bot takes the fake's socket for dead.
    ...(await withStore(bot, (store) => paceOf(store, people, startedAt, speed))),
  };
  crowd.stop();
  await Promise.all([bot.stop(), bare.stop()]);
  return figures;
}
