/**
 * A bot to be killed a thousand times. It has the store, lock, engine and SDKs of `chiptable start`, but its clock runs
 * fast so that Delegates move soon, and it thinks little, on its own thread, and draws no charts.
 */
import { COMMANDS } from '../../commands/index.js';
import { SteadyClock } from '../../src/base/clock.js';
import { cryptoRandom } from '../../src/base/crypto-random.js';
import { Bot } from '../../src/bot/bot.js';
import { openLog } from '../../src/cli/log.js';
import { parseSettings } from '../../src/cli/settings.js';
import { portsFor } from '../../src/cli/wiring.js';
import { holdBotLock } from '../../src/store/bot-lock.js';
import { openStore } from '../../src/store/open-store.js';
import { inlineWorkers } from '../../src/workers/pool.js';
import { CLOCK_SPEED, quickTime } from './quick-time.js';

const now = () => quickTime(Number(process.env.CLOCK_EPOCH));
const clock = new SteadyClock(now, {
  now,
  at(time, callback) {
    const timer = setTimeout(callback, (time - now()) / CLOCK_SPEED);
    return () => clearTimeout(timer);
  },
});
const settings = parseSettings(process.env);
const log = openLog('info');
await holdBotLock(settings.DATABASE_URL, {});
const store = await openStore(settings.DATABASE_URL);
const cheaply = { workers: inlineWorkers(), model: null, effort: 0.01, charts: false, throttle: false };
const world = { ...cheaply, store, clock, log, random: cryptoRandom, hosts: [] };
await new Bot(world, await portsFor(settings, log), COMMANDS).start();
log.info({}, 'Chiptable is ready');
