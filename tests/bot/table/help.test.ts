import { describe, expect, it, vi } from 'vitest';
import type { Model } from '../../../src/agents/model.js';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { offerWords, percent } from '../../../src/screens/words.js';
import { inlineWorkers, type Workers } from '../../../src/workers/pool.js';
import { Rig, type User } from '../rig.js';

const PATIENT = { timeout: 60_000, interval: 5 };

async function suggestedOffer(user: User) {
  const choice = (await user.pending())?.advice?.thought.choice;
  if (!choice || !('offer' in choice.move) || choice.move.offer === null) throw new Error('No offer was suggested.');
  return { ...choice, offer: choice.move.offer };
}

async function firstMove(rig: Rig) {
  return (await rig.table()).game.decisions[0].made;
}

describe('the Advisor', () => {
  it('puts a move, its gain, its chance and the style on the card, to send as it is', async () => {
    const rig = await Rig.start();
    const [a] = await rig.trio('mode=advisor style=cooperative');
    const { offer, chance } = await suggestedOffer(a);
    expect(a.last).toContain(`Advisor: give ${offerWords(offer)}`);
    expect(a.last).toMatch(/\(\+\$\d\.\d\d, /);
    expect(a.last).toContain(percent(chance ?? 0));
    expect(a.text).toContain('Your assistant is cooperative');
    await a.press('Send Advisor’s offer');
    expect(await firstMove(rig)).toMatchObject({ move: { offer }, actor: 'player' });
  });

  it('lets the suggestion be edited', async () => {
    const rig = await Rig.start();
    const [a] = await rig.trio('mode=advisor');
    const { offer } = await suggestedOffer(a);
    await a.press('Edit it');
    await a.select(1, '1');
    await a.press(/^Send (1|anyway)/);
    expect((await firstMove(rig))?.move).toEqual({ offer: { ...offer, give: { ...offer.give, count: 1 } } });
  });

  it.each(['mode=all', 'mode=advisor advice=request'])('waits to be asked with %s', async (options) => {
    const rig = await Rig.start();
    const [a] = await rig.trio(options);
    expect(a.last).not.toContain('Advisor:');
    await a.press('Ask Advisor');
    expect(a.last).toContain('Advisor: give');
  });

  it('hides the chance where the table says so', async () => {
    const rig = await Rig.start();
    const [a] = await rig.trio('confidence=hidden');
    const reply = await a.type('/chips advise');
    expect(reply).toContain('(+$');
    expect(reply).not.toMatch(/chance|%/);
  });
});

describe('the Coach', () => {
  it('gives a draft’s gain and chance and a better offer, and sends nothing until told', async () => {
    const rig = await Rig.start({ effort: 0.2 });
    const [a] = await rig.trio('mode=coach');
    await a.fill('Type an offer', { trade: '10 green for 1 red' });
    await a.press('Ask Coach');
    expect(a.last).toMatch(/\(-\$4\.\d0, .*% chance\)/);
    expect(a.last).toContain('Better: give');
    expect(await firstMove(rig)).toBeNull();
    await a.press('Send Coach’s offer');
    expect((await firstMove(rig))?.actor).toBe('player');
  });

  it('comments on an answer', async () => {
    const rig = await Rig.start();
    const [a, b] = await rig.trio('mode=coach');
    await a.type('/chips offer 1 red for 10 green');
    expect(await b.type('/chips coach accept')).toMatch(/You lose .*\nBetter: decline\. To profit/s);
    expect(await b.type('/chips coach decline')).toContain('Good choice');
    expect(await b.pending()).not.toBeNull();
  });
});

describe('the Delegate', () => {
  it('takes one decision, at a person’s pace, and says afterwards what it did and why', async () => {
    const rig = await Rig.start();
    const [a, b, c] = await rig.trio('mode=delegate');
    await a.press('Delegate this');
    const { offer } = await suggestedOffer(a);
    await rig.pass(2 * SECOND);
    expect(await firstMove(rig)).toBeNull();
    expect(a.text).not.toContain(offerWords(offer));
    while ((await firstMove(rig)) === null) await rig.pass(SECOND);
    expect(await firstMove(rig)).toMatchObject({ actor: 'delegate', move: { offer } });
    expect(a.text).toContain(`Your Delegate offered ${offerWords(offer)} (+`);
    expect(a.text).toMatch(/% chance\)\.\nOffering /);
    await rig.playOut([a, b, c]);
    expect((await rig.table()).game.decisions.filter(({ made }) => made?.actor === 'delegate')).toHaveLength(1);
  });

  it('takes the next decision when none is pending', async () => {
    const rig = await Rig.start();
    const [a, b] = await rig.trio();
    expect(await b.type('/delegate')).toContain('your next decision');
    await a.press('Pass');
    await rig.pass(90 * SECOND);
    expect((await rig.table()).game.decisions.find(({ turn }) => turn === 1)?.made?.actor).toBe('delegate');
  });

  it('plays the rest of a game with no timeout, until it is taken back', async () => {
    const rig = await Rig.start();
    const [a, b, c] = await rig.trio();
    for (const user of [a, b, c]) await user.type('/delegate game');
    while ((await rig.table()).game.turns.length < 3) await rig.pass(SECOND);
    expect(await a.type('/chips pass')).toContain('Take back control');
    await a.type('/delegate off');
    await a.press('Pass');
    await a.type('/delegate game');
    await rig.pass(15 * MINUTE);
    const { game, end } = await rig.table();
    expect(end?.why).toBe('finished');
    expect(
      game.decisions.filter(({ made }) => !['delegate', 'forced'].includes(made?.actor ?? '')).map(({ turn }) => turn),
    ).toEqual([3]);
  });

  it('shows its move for the veto window, where it can be stopped and edited', async () => {
    const rig = await Rig.start();
    const user = rig.user('Alpha');
    // The Bayesian agent never holds out, so it has an offer to stop.
    await user.type('/chips play bots=2 veto=15 assistant=bayesian level=easy');
    await user.awaitTurn('offer');
    await user.press('Delegate game');
    const { offer } = await suggestedOffer(user);
    expect(user.card('Stop or edit')).toContain(`will give ${offerWords(offer)}`);
    await rig.pass(14 * SECOND);
    await user.press('Stop or edit');
    await rig.pass(20 * SECOND);
    expect(user.card('Type an offer')).toContain('Your draft');
    await user.press('Pass');
    await rig.pass(5 * MINUTE);
    const { id, end, options } = await rig.table();
    expect([end?.why, options.vetoMs]).toEqual(['finished', 15_000]);
    const events = await rig.events(id);
    expect(events.filter(({ type }) => type === 'vetoed')).toHaveLength(1);
    for (const move of events.filter(({ actor }) => actor === 'delegate')) {
      const opened = events.find(({ type, turn }) => type === 'veto_opened' && turn === move.turn);
      expect(move.at - opened.at).toBeGreaterThanOrEqual(15_000);
    }
  });
});

describe('a delegated turn', () => {
  it('can be handed back after a veto, and keeps the rest of the game delegated', async () => {
    const rig = await Rig.start();
    const [a] = await rig.trio('veto=20');
    await a.type('/delegate game');
    await a.press('Stop or edit');
    await a.press('Delegate this');
    await rig.pass(92 * SECOND);
    expect((await firstMove(rig))?.actor).toBe('delegate');
    expect((await rig.table()).game.chairs[0].delegate).toBe('game');
  });

  it('ends by the player’s own deadline, veto or not, since a longer wait would give it away', async () => {
    const rig = await Rig.start();
    expect(await rig.user('Host').type('/chips play veto=60')).toContain('veto can be at most 22');
    const [a] = await rig.trio('veto=20');
    await rig.pass(85 * SECOND);
    await a.press('Delegate this');
    expect(a.card('Stop or edit')).toContain('until 09:01:30');
    await rig.pass(5 * SECOND);
    expect((await firstMove(rig))?.actor).toBe('delegate');
  });

  it('gives only the time that is left when it is taken back', async () => {
    const rig = await Rig.start();
    const [a, b] = await rig.trio('veto=20');
    await b.type('/delegate game');
    await a.press('Pass');
    await rig.pass(15 * SECOND);
    await b.type('/delegate off');
    expect(b.card('Type an offer')).toContain('By 09:01:30');
  });
});

describe('a table’s mode', () => {
  it.each([
    ['advisor', '/delegate', 'no Delegate. You can use the Advisor'],
    ['coach', '/chips advise', 'no Advisor. You can use the Coach'],
    ['delegate', '/chips coach pass', 'no Coach. You can use the Delegate'],
    ['none', '/chips advise', 'It is played with no AI'],
  ])('%s politely refuses %s', async (mode, command, words) => {
    const rig = await Rig.start();
    const [a] = await rig.trio(`mode=${mode}`);
    expect(await a.type(command)).toContain(words);
  });
});

function modelSaying(reply: () => Promise<string>): Model {
  return {
    name: 'test-model',
    complete: async () => ({ text: await reply(), failure: null, latencyMs: 1, inputTokens: 2, outputTokens: 3 }),
  };
}

describe('with a model', () => {
  it('shows built-in words at once, and the model’s when they come', async () => {
    let speak = (_: string) => {};
    const rig = await Rig.start({ model: modelSaying(() => new Promise((resolve) => (speak = resolve))) });
    const [a] = await rig.trio();
    const asked = a.press('Ask Advisor');
    await vi.waitUntil(() => a.last.includes('Advisor: give'), PATIENT);
    speak(JSON.stringify({ words: 'This trade suits you well.' }));
    await asked;
    expect(a.last).toContain('This trade suits you well.');
    const calls = await rig.world.store.modelCalls.list((await rig.table()).id);
    expect(calls).toMatchObject([{ model: 'test-model', outcome: 'ok', turn: 0, seat: 0, outputTokens: 3 }]);
  });

  it.each([
    ['"3" as text', { offer: { give: { color: 'red', count: '3' }, get: { color: 'green', count: 1 } } }],
    ['99 chips', { offer: { give: { color: 'red', count: 99 }, get: { color: 'green', count: 1 } } }],
    ['an unknown colour', { offer: { give: { color: 'pink', count: 1 }, get: { color: 'green', count: 1 } } }],
    ['nothing', undefined],
  ])('makes one legal move when the model gives %s, and logs the fallback', async (_, reply) => {
    const rig = await Rig.start({
      model: modelSaying(async () => (reply ? JSON.stringify({ reason: 'Because.', ...reply }) : '')),
    });
    const [a] = await rig.trio('assistant=llm');
    await a.type('/delegate');
    while ((await firstMove(rig)) === null) await rig.pass(SECOND);
    const { id, game } = await rig.table();
    expect(game.decisions[0]).toMatchObject({
      made: { actor: 'delegate' },
      advice: { thought: { policy: 'planner' } },
    });
    expect((await rig.events(id)).filter(({ type }) => type === 'moved')).toHaveLength(1);
    const outcomes = (await rig.world.store.modelCalls.list(id)).map(({ outcome }) => outcome);
    expect(outcomes.length).toBeGreaterThan(0);
    expect(outcomes).not.toContain('ok');
  });

  it('drops a reply that comes after the player took the decision back', async () => {
    let speak: ((text: string) => void) | undefined;
    const rig = await Rig.start({ model: modelSaying(() => new Promise((resolve) => (speak = resolve))) });
    const [a] = await rig.trio('assistant=llm');
    const steps = [a.type('/delegate')];
    await vi.waitUntil(() => speak, PATIENT);
    steps.push(a.type('/delegate off'), a.type('/chips pass'));
    await vi.waitUntil(() => firstMove(rig), PATIENT);
    speak?.(
      JSON.stringify({
        reason: 'Because.',
        offer: { give: { color: 'green', count: 1 }, get: { color: 'red', count: 9 } },
      }),
    );
    await Promise.all(steps);
    const events = await rig.events((await rig.table()).id);
    expect(events.filter(({ type }) => type === 'moved' || type === 'thought')).toMatchObject([
      { actor: 'player', move: { offer: null } },
    ]);
  });
});

describe('the search budget', () => {
  async function budgetWith(backlog: number) {
    const workers: Workers = { ...inlineWorkers(), backlog: () => backlog };
    const rig = await Rig.start({ workers, effort: 0.5 });
    const [a] = await rig.trio('mode=advisor');
    return (await a.pending())?.advice?.thought.budget ?? 0;
  }

  it('shrinks under a backlog, and is logged with the decision', async () => {
    const [calm, busy] = [await budgetWith(0), await budgetWith(40)];
    expect(busy).toBeGreaterThan(0);
    expect(busy).toBeLessThan(calm / 4);
  });

  it('falls to the Bayesian agent, and says so, when the workers fail', async () => {
    const inline = inlineWorkers();
    const workers: Workers = {
      ...inline,
      run: (name, input, urgency) =>
        urgency === 'now' ? Promise.reject(new Error('Lost.')) : inline.run(name, input, urgency),
    };
    const rig = await Rig.start({ workers });
    const [a] = await rig.trio('mode=advisor');
    expect((await a.pending())?.advice?.thought.policy).toBe('bayesian');
    expect(rig.errors.splice(0)).toEqual([expect.stringContaining('A search failed')]);
  });
});
