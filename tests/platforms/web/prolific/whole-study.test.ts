import { expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../../../src/base/time.js';
import { sized } from '../../../size.js';
import type { Guest } from '../web-rig.js';
import { offers, protocolWith, Study, shown } from './study.js';

const FINISHERS = sized(6, 243);
/** Its card tells each player their gain. */
const RATING = { kind: 'scale', id: 'fun', text: 'Was it fun?', low: 'No', high: 'Yes' };
const dollars = (cents: number) => (cents / 100).toFixed(2);

it('gives everyone the right code and pay, through arrivals over time, each way out and restarts', {
  tags: 'slow',
  timeout: sized(120_000, 1_800_000),
}, async () => {
  const study = await Study.started(protocolWith({ trios: FINISHERS / 3 }, { ratings: [RATING] }));
  const { rig, host } = study;
  const owed = new Map<Guest, { code: string | null; approve: boolean; bonus: number }>();
  const owe = (guest: Guest, code: string | null, bonus: number) =>
    owed.set(guest, { code, bonus, approve: code === 'FINISHED' || code === 'PARTNERLEFT' });

  owe(await study.arrive(['No, thank you']), 'NOCONSENT', 0);
  owe(await study.arrive(['I agree', 'Got it', 'Five']), 'FAILEDQUIZ', 25);

  // Waiting pays 12 cents a minute, for five minutes at most.
  const lonely = await study.arrive();
  await rig.pass(5 * MINUTE - 5 * SECOND);
  expect(shown(lonely)).toContain('Waiting room');
  await rig.pass(10 * SECOND);
  owe(lonely, 'UNMATCHED', 100 + 60);

  // One of three misses the check, so nobody is seated until a fourth comes.
  const [first, second, asleep] = [await study.arrive(), await study.arrive(), await study.arrive()];
  for (const guest of [first, second]) await guest.press('I’m here');
  await rig.pass(35 * SECOND);
  expect(await rig.tables()).toEqual([]);
  expect(shown(asleep)).toContain('out of the waiting room');
  owe(asleep, null, 6);
  const quitter = await study.arrive();
  await quitter.press('I’m here');
  await quitter.say('/chips leave');
  await study.playOut([first, second]);
  expect(await rig.tables()).toHaveLength(1);
  for (const guest of [first, second]) owe(guest, 'PARTNERLEFT', 50 + 7);
  owe(quitter, null, 0);

  // The broken trio does not count, so all of these are still needed.
  let gained = 0;
  for (let number = 1; number <= FINISHERS / 3; number += 1) {
    const early = await study.arrive();
    await rig.pass(MINUTE);
    const trio = [early, await study.arrive(), await study.arrive()];
    // A check that runs out while the bot is down is made again.
    const down = number === 1 ? 2 : 0;
    if (down > 0) await study.restart(down * MINUTE);
    for (const guest of trio) await guest.press('I’m here');
    if (number === 2) await study.restart(SECOND);
    if (number === FINISHERS / 3) {
      const spares = [await study.arrive(), await study.arrive(), await study.arrive()];
      expect(spares.some((guest) => offers(guest, 'I’m here'))).toBe(false);
      for (const guest of spares) await guest.press('Leave');
      await spares[0].press('I’m back');
      await rig.pass(30 * SECOND);
      await spares[0].press('Leave');
      for (const guest of spares) owe(guest, null, guest === spares[0] ? 6 : 0);
      owe(await study.arrive(['I agree']), 'UNMATCHED', 100);
    }
    const gains = trio.map((guest) => {
      const byGame = new Map<string, number>();
      guest.on('card', ({ card }) => {
        const [, game, sign, amount] = /^Game (\d) of 2: (\D?)\$([\d.]+) for you/.exec(card.title ?? '') ?? [];
        if (game) byGame.set(game, sign === '+' ? Math.round(Number(amount) * 100) : 0);
      });
      return byGame;
    });
    await study.playOut(trio, number === 1);
    trio.forEach((guest, index) => {
      const mean = Math.round([...gains[index].values()].reduce((sum, gain) => sum + gain, 0) / 2);
      gained += mean;
      owe(guest, 'FINISHED', mean + 12 * (down + (guest === early ? 1 : 0)));
      guest.close();
    });
  }
  expect(gained).toBeGreaterThan(0);
  // They press only what is in front of them, so a timeout means that a prompt was hidden.
  const decisions = (await rig.tables()).flatMap(({ game }) => game.decisions);
  expect(decisions.filter(({ made }) => made?.actor === 'timeout')).toEqual([]);
  await rig.pass(4 * MINUTE);
  await study.restart(MINUTE);

  expect(owed.size).toBe(study.ids.size);
  for (const [guest, { code, approve, bonus }] of owed) {
    if (!guest.isOpen) await guest.connect();
    await guest.catchUp();
    const card = shown(guest);
    expect(/complete\?cc=(\w+)/.exec(card)?.[1] ?? null, card).toBe(code);
    expect(/Bonus: \$([\d.]+)/.exec(card)?.[1] ?? '0.00', card).toBe(dollars(bonus));
    expect(card).toContain(approve ? 'Reward: $4.00' : 'return your submission');
  }
  expect(host.text).toContain(`${FINISHERS / 3} of ${FINISHERS / 3} trios complete`);
  await host.press('Pay');
  const all = [...study.ids].map(([guest, id]) => ({ id, ...owed.get(guest) }));
  expect(host.file('prolific-approve.txt').text.split(',')).toEqual(
    all.flatMap(({ id, approve }) => (approve ? [id] : [])),
  );
  expect(host.file('prolific-bonuses.txt').text).toBe(
    all.map(({ id, bonus }) => (bonus > 0 ? `${id},${dollars(bonus)}\n` : '')).join(''),
  );
  expect((await study.begin(rig.stranger(), 'd'.repeat(24))).text).toContain('has closed');
});
