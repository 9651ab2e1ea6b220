import { expect, it, onTestFinished } from 'vitest';
import { SECOND } from '../../../src/base/time.js';
import { selectsOf } from '../../../src/chat/plain-text.js';
import { textOf } from '../../bot/rig.js';
import { WebRig } from './web-rig.js';

async function walkIn() {
  const rig = new WebRig({ walkIns: true });
  await rig.boot();
  onTestFinished(() => rig.stop());
  const guest = await rig.arrive('/seat', {});
  const playOut = async () => {
    for (let guard = 0; (await rig.table()).end === null; guard += 1) {
      if (guard > 200) throw new Error('The game does not end.');
      const label = ['Pass', 'Decline'].find((each) => guest.find(each));
      if (label) await guest.press(label);
      await rig.pass(2 * SECOND);
    }
    await rig.pass(10 * SECOND);
  };
  return { rig, guest, playOut };
}

it('builds a retry’s offer in the story’s words, on a card that never takes the current one’s place', async () => {
  const { guest, playOut } = await walkIn();
  await guest.say('/chips play bots=2 scenario=lab mode=none');
  await guest.say('/chips offer 9 lab days for 1 budget point');
  await guest.press('Send anyway');
  await playOut();
  expect(guest.text).not.toContain('Player');
  const { ref: current } = guest.current;
  await guest.press('Retry turn 1');
  const { ref, card } = [...guest.messages.values()].findLast(({ origin }) => origin === 'reply');
  const [{ builder }] = selectsOf(card);
  const draft = (trade: string) => guest.request({ type: 'submit', ref, id: builder.id, answers: { trade } });
  expect(await draft('99 green for 1 red')).toContain('you hold');
  await draft('2 green for 3 red');
  await guest.press(/^Try 2 budget points for 3 engineer weeks/);
  const solution = textOf(guest.messages.get(ref).card);
  expect(solution.split('\n')[1]).toContain('2 budget points for 3 engineer weeks');
  expect(solution).not.toMatch(/\b(green|red|blue|chips)\b/i);
  expect(guest.current.ref).toBe(current);
});

it('plays the daily deal with no word of DMs, and keeps its line to share on screen', async () => {
  const { guest, playOut } = await walkIn();
  await guest.say('/chips daily');
  expect(await guest.press('Play today’s deal')).toBe('');
  await playOut();
  expect(await guest.press('Share')).toMatch(/^Copy this to share it\nChiptable daily/);
});
