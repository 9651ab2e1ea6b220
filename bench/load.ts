// npm run bench:load -- class|flood|memory|history discord|slack [--people N] [--speed N] [--no-overflow]
// npm run bench:load -- class web [--people N] [--speed N]
// docs/load.md has the method and the figures.

import { loadavg } from 'node:os';
import { Argument, Command } from 'commander';
import { measureGuests } from './load-browser.js';
import { measureClass } from './load-class.js';
import { measureFlood } from './load-flood.js';
import { measureHistory } from './load-history.js';
import { measureMemory } from './load-memory.js';
import { type Figures, quantile } from './load-rig.js';

const program = new Command('bench:load')
  .addArgument(new Argument('<run>').choices(['class', 'flood', 'memory', 'history']))
  .addArgument(new Argument('<platform>').choices(['discord', 'slack', 'web']))
  .option('--people <n>', 'a multiple of three', Number, 300)
  .option('--speed <n>', 'divides thinking times and quota windows', Number, 1)
  .option('--classes <n>', 'for memory', Number, 10)
  .option('--rounds <n>', 'for memory: the games that each person plays', Number, 1)
  .option('--games <n>', 'for history', Number, 10_000)
  .option('--no-overflow', 'send Slack’s DMs by chat.postMessage alone')
  .option('--with-web', 'for a class in chat: turn the web server on beside it')
  .parse();
const [run, platform] = program.processedArgs;
const { people, speed, classes, rounds, games, overflow, withWeb } = program.opts();
if (!(people > 0 && people % 3 === 0)) program.error('--people must be a multiple of three.');

if (platform === 'web' && run !== 'class') program.error('The browser has only the class run.');
const settings = { ...(!overflow && { SLACK_OVERFLOW: 'off' }), ...(withWeb && { WEB_PORT: '0' }) };

const RUNS: Readonly<Record<string, () => Promise<Figures>>> = {
  class: () => (platform === 'web' ? measureGuests(people, speed) : measureClass(platform, people, speed, settings)),
  flood: () => measureFlood(platform, people, speed),
  memory: () => measureMemory(platform, people, speed, { classes, rounds }),
  history: () => measureHistory(platform, games),
};

const loads: number[] = [];
setInterval(() => loads.push(loadavg()[0]), 5000);
const figures = await RUNS[run]();
const machine = { 'load average, median and most': [quantile(loads, 0.5), quantile(loads, 1)], node: process.version };
console.log(process.argv.slice(2).join(' '));
for (const [name, value] of Object.entries({ ...figures, ...machine }))
  console.log(`  ${name}: ${JSON.stringify(value)}`);
process.exit(0);
