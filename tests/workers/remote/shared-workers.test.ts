import { setTimeout as sleep } from 'node:timers/promises';
import { unzipSync } from 'fflate';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { Question } from '../../../src/agents/thought.js';
import { STANDARD_RULES } from '../../../src/game/rule-set.js';
import { inlineWorkers, type Workers } from '../../../src/workers/pool.js';
import { Queue } from '../../../src/workers/remote/queue.js';
import { HEARTBEAT_CHANNEL } from '../../../src/workers/remote/registry.js';
import { runWorker } from '../../../src/workers/remote/run-worker.js';
import { SharedWorkers } from '../../../src/workers/remote/shared-workers.js';
import { runTask } from '../../../src/workers/tasks.js';
import { simulatedClass } from '../../analysis/simulated-class.js';
import { needs } from '../../needs.js';
import { until } from '../../ops/service.js';
import { postgres, postgresRows } from '../../store/databases.js';
import { flakyLink } from '../../store/postgresql/flaky-link.js';

const view = { seat: 0, values: { green: 50, red: 90 }, turns: [] } as const;
const question: Question = { policy: 'planner', style: 'balanced', view, seed: 7, effort: 0.01 };
const FOR_EVER = { now: 1e6, later: 1e6, report: 1e6, silence: 1e6 };
const ALERT = { ...FOR_EVER, silence: 2000 };
const thought = () => runTask({ name: 'think', input: question });

/** Workers that note what they are asked. */
function noting(run: Workers['run'] = inlineWorkers().run, backlog = 0) {
  const asked: string[] = [];
  const noted: Workers['run'] = (name, input, urgency) => {
    asked.push(`${name}:${urgency}`);
    return run(name, input, urgency);
  };
  return { asked, run: noted, backlog: () => backlog, close: async () => {} };
}

function gate() {
  let open: () => void;
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

async function start({ patience = FOR_EVER, local = noting(), url = '' } = {}) {
  const address = url || (await postgres.freshUrl());
  const lines: string[] = [];
  const write = (fields, message) => void lines.push(`${message} ${JSON.stringify(fields)}`);
  const log = { debug: write, info: write, warn: write, error: write };
  const bot = await SharedWorkers.open(address, local, log, patience);
  onTestFinished(() => bot.close());
  const jobs = async () => (await postgresRows(address, 'SELECT id FROM chiptable_jobs.jobs')).length;
  const hire = async (worker: Workers, through = address) => {
    const running = await runWorker(through, worker, 1, log);
    onTestFinished(() => running.end());
    await until(() => bot.registry.threads > 0);
    return running;
  };
  return { bot, local, lines, log, jobs, hire, url: address };
}

describe.runIf(needs('postgres', 'shared workers'))('a bot with workers', () => {
  it('thinks for itself when there is none, or only one of another version', async () => {
    const { bot, local, lines, url } = await start();
    const beat = JSON.stringify({ id: 'old', version: '0.0.1', threads: 4 });
    await until(async () => {
      await postgresRows(url, `NOTIFY ${HEARTBEAT_CHANNEL}, 'no JSON'; NOTIFY ${HEARTBEAT_CHANNEL}, '${beat}'`);
      return lines.some((line) => line.includes('gets no work'));
    });
    expect(await bot.run('think', question, 'now')).toEqual(await thought());
    expect([local.asked, bot.finishedBy]).toEqual([['think:now'], { worker: 0, bot: 0 }]);
  });

  it('gets from a worker what it would have made itself, bytes and all, but reads rosters at home', async () => {
    const { bot, local, jobs, hire } = await start();
    await hire(noting());
    const { dataset, logs } = simulatedClass({ players: 3, preset: 'study', comment: 'NUL \0, half a pair \ud83d' });
    const deal = [view.values, { green: 50, red: 20 }, { green: 50, red: 50 }] as const;
    const tasks = [
      { name: 'think', input: question },
      { name: 'replay', input: { deal, policy: 'bayesian', seed: 1, effort: 1 } },
      { name: 'chart', input: { deal, turns: [{ offer: null, partner: null }], rules: STANDARD_RULES } },
      { name: 'debrief', input: dataset },
    ] as const;
    const plain = (value) =>
      JSON.stringify(value, function (key, item) {
        return this[key] instanceof Uint8Array ? Buffer.from(this[key]).toString('hex') : item;
      });
    for (const task of tasks)
      expect(JSON.parse(plain(await bot.run(task.name, task.input, 'report')))).toEqual(
        JSON.parse(plain(await runTask(task))),
      );
    const zip = await bot.run('archive', { dataset, logs }, 'report');
    expect(Object.keys(unzipSync(zip))).toContain('games.csv');
    await bot.run('roster', { bytes: Buffer.from('Name\nPlayer One\n'), name: 'list.csv' }, 'report');
    expect([local.asked, bot.finishedBy]).toEqual([['roster:report'], { worker: 5, bot: 0 }]);
    await until(async () => (await jobs()) === 0);
  });

  it('has a search done while a worker is stuck on other work, and a report before work for reviews', async () => {
    const stuck = gate();
    const worker = noting(async (name, input, urgency) => {
      if (urgency !== 'now') await stuck.opened;
      return runTask({ name, input });
    });
    const { bot, jobs, hire } = await start({ local: noting(undefined, 100) });
    await hire(worker);
    const slow = [bot.run('think', question, 'later')];
    await until(() => worker.asked.length === 1);
    slow.push(bot.run('think', question, 'later'), bot.run('think', question, 'report'));
    await until(async () => (await jobs()) === 3);
    expect(bot.backlog('later')).toBe(1);
    await bot.run('think', question, 'now');
    stuck.open();
    await Promise.all(slow);
    expect(worker.asked).toEqual(['think:later', 'think:now', 'think:report', 'think:later']);
  });

  it('uses its own idle threads when the workers’ are taken', async () => {
    const { bot, local, hire } = await start();
    await hire(noting());
    await Promise.all([bot.run('think', question, 'now'), bot.run('think', question, 'now')]);
    expect([local.asked.length, bot.finishedBy.worker]).toEqual([1, 1]);
  });

  it('does a slow worker’s search itself, removes the job, and hands out no search for a while', async () => {
    const stuck = gate();
    const worker = noting(() => stuck.opened.then(thought) as never);
    const { bot, jobs, hire } = await start({ patience: { ...FOR_EVER, now: 500 } });
    await hire(worker);
    onTestFinished(stuck.open);
    expect(await bot.run('think', question, 'now')).toEqual(await thought());
    await bot.run('think', question, 'now');
    expect(bot.finishedBy).toEqual({ worker: 0, bot: 1 });
    await until(async () => (await jobs()) === 0);
  });

  it('takes back the job of a worker that is cut off, and uses it again once it returns', async () => {
    const stuck = gate();
    const worker = noting(() => stuck.opened.then(thought) as never);
    const { bot, jobs, hire, url } = await start({ patience: ALERT });
    const link = await flakyLink(url);
    const running = await hire(worker, link.url);
    const answer = bot.run('think', question, 'later');
    await until(() => worker.asked.length === 1);
    link.setDown(true);
    expect(await answer).toEqual(await thought());
    await until(async () => (await jobs()) === 0 && !running.isOnline());

    // Its job ends while the link is still down.
    stuck.open();
    await sleep(100);
    link.setDown(false);
    await until(async () => (await bot.run('think', question, 'now')) && bot.finishedBy.worker > 0);
  });

  it('thinks for itself while it cannot reach the queue, and finds its workers again afterwards', async () => {
    const url = await postgres.freshUrl();
    const link = await flakyLink(url);
    const { bot, hire } = await start({ url: link.url, patience: ALERT });
    await hire(noting(), url);
    link.setDown(true);
    expect(await bot.run('think', question, 'now')).toEqual(await thought());
    await until(() => bot.registry.threads === 0);
    link.setDown(false);
    await until(async () => (await bot.run('think', question, 'now')) && bot.finishedBy.worker > 0);
  });

  it.each([
    ['fails', () => Promise.reject(new Error(`Cannot weigh ${JSON.stringify(view)}`))],
    ['answers nonsense', async () => ({ choice: view })],
  ])('does the task itself when a worker %s, and logs none of it', async (_, run) => {
    const { bot, lines, jobs, hire } = await start();
    await hire(noting(run as never));
    expect(await bot.run('think', question, 'now')).toEqual(await thought());
    expect(bot.finishedBy).toEqual({ worker: 0, bot: 1 });
    expect(lines.join('\n')).toMatch(/A worker (failed|sent)/);
    expect(lines.join('\n')).not.toMatch(/green|values/);
    await until(async () => (await jobs()) === 0);
  });

  it('removes the jobs that a dead bot left, and otherwise only old ones', async () => {
    const url = await postgres.freshUrl();
    const queue = await Queue.open(url, { debug() {}, info() {}, warn() {}, error() {} });
    onTestFinished(() => queue.close());
    const old = await queue.add('left', {});
    const young = await queue.add('left', {});
    const age = `created_at = now() - interval '2 minutes', locked_at = now(), locked_by = 'a dead worker'`;
    await postgresRows(url, `UPDATE chiptable_jobs._private_jobs SET ${age} WHERE id = ${old}`);
    await queue.clear(60);
    expect(await postgresRows(url, 'SELECT id FROM chiptable_jobs.jobs')).toEqual([{ id: young }]);
    expect(await (await start({ url })).jobs()).toBe(0);
  });
});
