/** One class of guests in real time. Each is a socket that does what the page does, with no browser around it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../src/base/time.js';
import { untilSeen } from '../tests/fakes/chat-fake.js';
import { keyOn, type ServedTabs } from '../tests/fakes/web/served.js';
import { crowdOn, paceOf } from './load-class.js';
import { type Figures, quantile, rounded, startBot, trouble, withStore } from './load-rig.js';

/** A room takes this long to scan the code and type its names. */
const ARRIVAL = 30 * SECOND;
const FIRST_PAGE = ['/', '/main.js', '/main.css', '/icon.svg', '/session'];

/** What a phone is sent from opening the link until it has a card, headers included. */
async function bytesToFirstCard(tabs: ServedTabs, code: string): Promise<number> {
  const tab = tabs.tabOf(tabs.addUser('Weighed'));
  const asked = [...FIRST_PAGE.map((path) => [path]), ['/entrance', { code }], ['/enter', { code, name: 'Weighed' }]];
  let bytes = 0;
  for (const [path, body] of asked as [string, object?][]) {
    const response = await tab.ask(path, body, { 'accept-encoding': 'gzip' });
    bytes += response.bytes.length + JSON.stringify(response.headers).length;
  }
  tab.on('frame', (frame) => {
    bytes += Buffer.byteLength(frame);
  });
  await tab.connect();
  while (tab.messages.size === 0) await sleep(10);
  const weighed = bytes;
  await tab.type('/chips leave');
  return weighed;
}

export async function measureGuests(size: number, speed: number): Promise<Figures> {
  const bot = await startBot('web', speed);
  const { fake } = bot;
  const tabs = fake as unknown as ServedTabs;
  const [crowd, openedAt] = [crowdOn(fake, speed), Date.now()];
  const host = crowd.add();
  await tabs.host(host.user);
  await host.type('/chips class open modes=all games=1 advice=unasked');
  const code = keyOn(await untilSeen(fake, host.user, (message) => keyOn(message) !== undefined));
  const bytes = await bytesToFirstCard(tabs, code);

  const people = crowd.addMany(size);
  const attending = people.map(async (person, index) => {
    await person.rest((ARRIVAL * index) / size);
    await tabs.join(person.user, code);
    await person.attend(null);
  });
  await crowd.untilReady(people);
  const [startedAt, before] = [Date.now(), tabs.acks.length];
  await host.type('/chips class start');
  await Promise.all(attending);

  const shares = (times: readonly number[]): number[] => [0.5, 0.99, 1].map((share) => quantile(times, share));
  const waits = tabs.acks.map(({ ms }) => ms ?? Number.POSITIVE_INFINITY);
  const moves = people
    .flatMap(({ decisions }) => [...decisions.values()])
    .filter(({ sentAt, confirmedAt }) => sentAt && confirmedAt);
  const figures = {
    'from the first page to the first card, kB': rounded(bytes / 1000, 1),
    'from opening until all are ready, s': Math.round((startedAt - openedAt) / SECOND),
    inputs: waits.length,
    'click until stored, before the start, p50, p99, most, ms': shares(waits.slice(0, before)),
    'click until stored, from the start, p50, p99, most, ms': shares(waits.slice(before)),
    'move until its card confirms it, p50, p99, most, ms': shares(
      moves.map(({ sentAt, confirmedAt }) => confirmedAt - sentAt),
    ),
    'peak memory, MB': bot.megabytes('VmHWM'),
    'CPU of the main thread and of all, s': [bot.cpuSeconds('main'), bot.cpuSeconds('all')],
    ...trouble(bot),
    ...(await withStore(bot, (store) => paceOf(store, people, startedAt, speed))),
  };
  crowd.stop();
  await bot.stop();
  return figures;
}
