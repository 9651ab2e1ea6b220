import { describe, expect, it } from 'vitest';
import { decisionRowsOf } from '../../../src/analysis/decisions.js';
import { gameRowOf } from '../../../src/analysis/games.js';
import { reviewOf } from '../../../src/analysis/review.js';
import { buttonsOf } from '../../../src/chat/plain-text.js';
import { Rig } from '../rig.js';

const rowsOfButtons = ({ card }) => card.blocks.filter(({ kind }) => kind === 'buttons').length;
const wordsIn = (text) => text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;

async function solo(options = '', world = {}) {
  const rig = await Rig.start(world);
  const user = rig.user('Alpha');
  await user.type(`/chips play bots=2 ${options}`);
  await user.awaitTurn('offer');
  const logged = async (type) => (await rig.events((await rig.table()).id)).filter((event) => event.type === type);
  return { rig, user, logged };
}

describe('why', () => {
  it('takes a place in a row that the card has, gives the longer account, and is logged once', async () => {
    const { user, logged } = await solo();
    expect(await user.type('/chips why')).toContain('nothing to explain yet');
    const rows = rowsOfButtons(user.need('Ask Advisor').message);
    await user.press('Ask Advisor');
    expect(rowsOfButtons(user.need('Why?').message)).toBe(rows);
    const account = await user.press('Why?');
    expect(account.match(/: you \$.*, the others \$/g)).toHaveLength(4);
    expect(account).toContain('no clue yet to the values of Bot B and Bot C.');
    expect(account).toMatch(/^(Logrolling|Zone of|C\w+ value|BATNA)/m);
    expect(await user.type('/chips why')).toBe(account);
    expect(await logged('why_asked')).toHaveLength(1);
    await user.press('Pass');
    await user.awaitTurn('offer');
    await user.press('Ask Advisor');
    expect((await user.press('Why?')).match(/probably values\n• red at \$/g)).toHaveLength(2);
  });

  it('keeps a Delegate’s move to itself until it is made, and still answers once the game is over', async () => {
    const rig = await Rig.start();
    const users = await rig.trio();
    await users[0].type('/delegate game');
    expect((await users[0].pending()).advice).not.toBeNull();
    expect(await users[0].type('/chips why')).toContain('nothing to explain yet');
    await rig.playOut(users.slice(1));
    expect(await users[0].type('/chips why')).toMatch(/^Turn \d: why/);
  });

  it('gives no chance where the table hides it', async () => {
    const { user } = await solo('mode=advisor confidence=hidden');
    expect(user.card('Why?') + (await user.press('Why?'))).not.toMatch(/%|chance/);
  });
});

describe('a hint', () => {
  it('names no move, and is recorded as help with no suggestion', async () => {
    const { rig, user } = await solo('mode=hint');
    const { turn } = await user.pending();
    expect(await user.type('/chips advise')).toContain('this table has no Advisor');
    await user.press('Hint');
    const { card } = user.need('Type an offer').message;
    expect(user.card('Type an offer')).toMatch(/Hint: .*\nYou have 2 more offers\./s);
    expect(buttonsOf(card).map(({ label }) => label)).toEqual(['Type an offer', 'Pass', 'More']);
    await rig.playOut([user]);
    const helped = decisionRowsOf(gameRowOf(await rig.table())).filter(({ help }) => help !== 'none');
    expect(helped).toMatchObject([{ turn, help: 'hint', assisted: true, suggestion: null }]);
  });

  it('comes unasked where the table says so', async () => {
    const { user } = await solo('mode=hint advice=unasked');
    expect(user.card('Pass')).toContain('Hint: ');
  });

  it('has no button on the usual card, but is under More and can be typed', async () => {
    const { user, logged } = await solo();
    expect(user.find('Hint')).toBeNull();
    expect(await user.press('More')).toContain('who holds what');
    expect(user.find('Hint')).not.toBeNull();
    expect(await user.type('/chips hint')).toContain('Hint: ');
    expect(await logged('hint_asked')).toHaveLength(1);
  });

  it.each(['mode=advisor', 'mode=none', 'explain=off'])('is refused with %s', async (options) => {
    const { user } = await solo(options);
    expect(await user.type('/chips hint')).toContain('this table has no Hints');
  });
});

it('keeps the fixed wording, and gives no reads, with explain off', async () => {
  const { user, logged } = await solo('mode=advisor explain=off', { effort: 0.2 });
  expect(user.card('Pass')).toMatch(
    /who holds what.*You would gain .* The chance that someone accepts is .*Your gain so far/s,
  );
  expect(user.find('Why?')).toBeNull();
  expect(await user.type('/chips why')).toContain('no advice with reasons');
  expect(JSON.stringify(await logged('thought'))).not.toContain('reads');
});

it('has the Advisor, the Coach and the review agree on a move', async () => {
  const { rig, user } = await solo('style=cooperative', { effort: 0.2 });
  const { turn, seat } = await user.pending();
  await user.type('/chips coach 10 green for 1 red');
  const { coaching } = await user.pending();
  await user.type('/chips advise');
  expect((await user.pending()).advice.thought.choice).toEqual(coaching[0].advice.thought.choice);
  await user.press('Send Coach’s offer');
  await rig.playOut([user]);
  const { judgement } = reviewOf(await rig.table(), seat).moves.find((move) => move.turn === turn);
  expect(judgement).toMatchObject({ grade: 'best', loss: 0 });
});

it('has a model reword the planner’s reason, and shows the players’ names in its words', async () => {
  const model = {
    name: 'echo',
    async complete({ prompt }) {
      const words = `In short: ${/naming players as it does: (.*)/.exec(prompt)[1]}`;
      return { text: JSON.stringify({ words }), failure: null, latencyMs: 0, inputTokens: null, outputTokens: null };
    },
  };
  const { user } = await solo('mode=advisor', { model });
  const cards = [];
  for (let offer = 0; offer < 3; offer++) {
    await user.awaitTurn('offer');
    cards.push(user.card('Pass'));
    await user.press('Pass');
  }
  for (const card of cards) expect(card).toContain('In short: ');
  expect(cards.join()).toMatch(/In short: Bot . probably values/);
});

it('teaches each rule once in a first game, and then gives an answer in under 55 words, the offer first', async () => {
  const rig = await Rig.start();
  const user = rig.user('Alpha');
  const lessons = new Set();
  rig.chat.listen(({ ref, reader, card }) => reader && JSON.stringify(card).includes('📖') && lessons.add(ref));
  await user.type('/chips play bots=2');
  await rig.playOut([user]);
  expect(lessons.size).toBe(3);
  await user.press('Rematch');
  await user.awaitTurn('answer');
  expect(lessons.size).toBe(3);
  const labels = buttonsOf(user.need('Accept').message.card).map(({ label }) => label);
  expect(user.card('Accept')).toMatch(/Your answer\nBot . offers .*\nYou (gain|lose|break)/);
  expect(wordsIn([user.card('Accept'), ...labels].join(' '))).toBeLessThan(55);
});
