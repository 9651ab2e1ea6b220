import { describe, expect, it } from 'vitest';
import { explain } from '../../../src/agents/llm/explain.js';
import type { Evaluation, Thought } from '../../../src/agents/thought.js';
import type { Move } from '../../../src/game/offer.js';
import type { SeatView } from '../../../src/game/view.js';
import { scriptedModel } from '../../fakes/models/scripted-model.js';

const offer = { give: { color: 'green', count: 3 }, get: { color: 'red', count: 4 } } as const;
const greedy = { offer: { give: { color: 'green', count: 1 }, get: { color: 'red', count: 8 } } } as const;
const thoughtOf = (choice: Evaluation, ...others: Evaluation[]): Thought => ({
  policy: 'planner',
  style: 'balanced',
  budget: 1,
  choice,
  others,
});
const best = { move: { offer }, gain: 210, chance: 0.648, value: 300, error: 0 };
const weak = { move: greedy, gain: 670, chance: 0.03, value: 200, error: 5 };
const proposing: SeatView = { seat: 0, values: { green: 50, red: 90 }, turns: [] };
const answering: SeatView = { ...proposing, seat: 1, offer };
const declining = thoughtOf({ move: { accept: false }, gain: 0, chance: null, value: 100, error: 0 });

async function say(
  words: string,
  { view = proposing, thought = thoughtOf(best, weak), draft = null as Move | null, showChance = true } = {},
) {
  const result = await explain(scriptedModel([{ words }]), view, thought, { draft, showChance });
  const [call] = result.calls;
  expect(result.words).toBe(call?.outcome === 'ok' ? words : null);
  return call;
}

describe('wording an offer', () => {
  it.each([
    'Offer 3 green for 4 red. You gain $2.10, with a 65% chance that someone accepts.',
    'Try offering three green chips for four red chips, since red is worth $0.90 to you. That earns you 210 cents.',
    'Your 3 green are worth $1.50 and 4 red are worth $3.60. Don’t pass, as one of the other two players may agree!',
    'Red is worth 90 cents to you, so this is a good one. If no one takes it, 8 turns remain.',
  ])('shows "%s"', async (words) => {
    expect((await say(words))?.outcome).toBe('ok');
  });

  it.each([
    'You gain $2.20.',
    'You gain $0.90.',
    'You lose $2.10.',
    'You gain £2.10.',
    'You gain $2.101.',
    'You gain 2.10.',
    'You gain $210.',
    'You gain $3.',
    'You gain two dollars.',
    'You gain about a dollar.',
    'There is a 66% chance.',
    'There is a 3% chance.',
    'There is a 6.65% chance.',
    'It works seventy per cent of the time.',
    'It is taken one time in three.',
    'Red is worth twice as much.',
    'Half of players agree.',
    'Offer 4 green for 3 red.',
    'Offer twenty-three green for 4 red.',
    'You gain ２ chips.',
  ])('refuses the figure in "%s"', async (words) => {
    expect((await say(words))?.outcome).toBe('invented_figure');
  });

  it.each([
    'Offer 4 red for 3 green.',
    'I would pass this turn.',
    'Swap your red for green.',
    'Do not offer 3 green for 4 red.',
  ])('refuses the other move in "%s"', async (words) => {
    expect((await say(words))?.outcome).toBe('illegal');
  });

  it.each([
    '',
    'Well done, @everyone!',
    'Hello <!channel>.',
    'See https://example.com.',
    'See example.com for more.',
    'Type /chips leave.',
    'Good. '.repeat(80),
  ])('refuses the unsafe text "%s"', async (words) => {
    expect((await say(words))?.outcome).toBe('malformed');
  });

  it.each(['There is a 65% chance.', 'It is likely to be accepted.'])(
    'keeps a hidden chance out of the prompt and of "%s"',
    async (words) => {
      const call = await say(words, { showChance: false });
      expect(call?.outcome).toBe('invented_figure');
      expect(call?.prompt).not.toContain('65');
    },
  );

  it('makes one call and leaves the built-in words when the model is late', async () => {
    const result = await explain(scriptedModel([{ words: 'Fine.' }], 9000), proposing, thoughtOf(best), {
      draft: null,
      showChance: true,
    });
    expect(result).toMatchObject({ words: null, calls: [{ purpose: 'explain', outcome: 'late' }] });
  });
});

describe('wording an answer', () => {
  it.each([
    ['Decline this one. Accepting would lose you $2.10.', 'ok'],
    ['Don’t accept. You would pay 4 red for 3 green.', 'ok'],
    ['I’d pass on this, as your red is worth more.', 'ok'],
    ['Decline, though you would gain $2.10.', 'invented_figure'],
    ['Accept this offer.', 'illegal'],
    ['It looks fair, so take it.', 'illegal'],
    ['I recommend accepting.', 'illegal'],
    ['You should not decline.', 'illegal'],
  ])('finds "%s" %s when the planner declines', async (words, outcome) => {
    expect((await say(words, { view: answering, thought: declining }))?.outcome).toBe(outcome);
  });
});

describe('coaching', () => {
  it.each([
    ['Your 1 green for 8 red gains $6.70, but has a 3% chance. Try 3 green for 4 red.', 'ok'],
    ['Your draft is great. Send it!', 'illegal'],
    ['Offer 1 green for 8 red. It beats 3 green for 4 red.', 'illegal'],
    ['Try 3 green for 8 red, or 1 green for 4 red.', 'illegal'],
  ])('finds "%s" %s for a weak draft', async (words, outcome) => {
    expect(await say(words, { draft: greedy })).toMatchObject({ purpose: 'coach', outcome });
  });

  it('lets a draft stand when the search cannot tell it from its own choice', async () => {
    const call = await say('Your draft is great. Send it!', {
      draft: greedy,
      thought: thoughtOf(best, { ...weak, value: 292 }),
    });
    expect(call).toMatchObject({ outcome: 'ok', prompt: expect.stringContaining('as good as') });
  });
});
