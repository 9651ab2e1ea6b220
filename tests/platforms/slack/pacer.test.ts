import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Pacer } from '../../../src/platforms/slack/pacer.js';

it('posts a prompt in a channel whose tidying is stuck behind the workspace’s backlog', async () => {
  // Two slots a window, one of them open to background posts.
  const pacer = new Pacer({ limits: { postsPerMinute: 6 } });
  onTestFinished(() => pacer.close());
  const made: string[] = [];
  const post = (key: string, direct: boolean, priority: 'prompt' | 'tidy', done = Promise.resolve(true)) => {
    const call = () => made.push(`${priority} ${key}`) && done;
    pacer.post({ key, direct }, priority, call).catch(() => {});
  };
  post('review', true, 'tidy', new Promise(() => {}));
  await vi.waitUntil(() => made.length === 1, 30_000);
  for (let count = 0; count < 5; count += 1) post('channel', false, 'tidy');
  // Lets the tidying take whatever slots it can.
  await sleep(300);
  post('channel', false, 'prompt');
  await vi.waitUntil(() => made.length === 2, 30_000);
  expect(made).toEqual(['tidy review', 'prompt channel']);
});
