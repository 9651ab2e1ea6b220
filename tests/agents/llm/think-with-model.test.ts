import { describe, expect, it } from 'vitest';
import { thinkWithModel } from '../../../src/agents/llm/think-with-model.js';
import type { Model, ModelThought } from '../../../src/agents/model.js';
import { think } from '../../../src/agents/think.js';
import type { Question } from '../../../src/agents/thought.js';
import type { Offer } from '../../../src/game/offer.js';
import { openModel } from '../../../src/models/open-model.js';
import { startFakeGemini } from '../../fakes/models/fake-gemini.js';
import { FAKE_WORDS } from '../../fakes/models/fake-model-server.js';
import { startFakeOpenAi } from '../../fakes/models/fake-openai.js';
import { scriptedModel } from '../../fakes/models/scripted-model.js';

const trade = (give: unknown, giveColor: string, get: unknown, getColor: string) =>
  ({ give: { color: giveColor, count: give }, get: { color: getColor, count: get } }) as Offer;
const offer = trade(3, 'green', 4, 'red');
const values = { green: 50, red: 90 };
const proposing: Question = { policy: 'bayesian', style: 'balanced', seed: 1, view: { seat: 0, values, turns: [] } };
const answering = (asked: Offer): Question => ({ ...proposing, view: { seat: 1, values, turns: [], offer: asked } });
const search = async (question: Question) => think(question);
const outcomes = ({ calls }: ModelThought) => calls.map(({ outcome }) => outcome);
const reason = 'Red is worth more to you.';

describe('the out-of-box agent', () => {
  it('makes the model’s move, with the search’s gain and chance for it', async () => {
    const result = await thinkWithModel(scriptedModel([{ reason, offer }]), 'llm', proposing, search);
    expect(result.thought).toMatchObject({
      policy: 'llm',
      choice: { move: { offer }, gain: 210, chance: expect.any(Number) },
    });
    expect(result.thought.others.map(({ move }) => move)).toContainEqual(think(proposing).choice.move);
    expect(result.words).toBe(reason);
    const logged = {
      purpose: 'move',
      model: 'scripted',
      outcome: 'ok',
      latencyMs: 100,
      inputTokens: 10,
      outputTokens: 5,
    };
    expect(result.calls).toMatchObject([{ ...logged, reply: JSON.stringify({ reason, offer }) }]);
  });

  it('still evaluates the player’s draft', async () => {
    const draft = { offer: trade(1, 'red', 7, 'green') };
    const { thought } = await thinkWithModel(
      scriptedModel([{ reason, offer }]),
      'llm',
      { ...proposing, consider: [draft] },
      search,
    );
    expect(thought.others).toContainEqual(expect.objectContaining({ move: draft, gain: 260 }));
  });

  it('tells the model its values, the holdings, the history and its gain, with seats as letters', async () => {
    const model = scriptedModel([{ reason, accept: true }]);
    const view = { seat: 2, values, turns: [{ offer, partner: 1 }], offer: trade(2, 'red', 1, 'green') } as const;
    await thinkWithModel(model, 'llm', { ...proposing, view }, search);
    expect(model.requests[0]?.prompt.split('\n').slice(0, 9)).toEqual([
      'You play seat C. Your value for each chip: green $0.50, red $0.90.',
      'This is turn 2 of 9. Turns left after it: 7.',
      'A holds 7 green, 14 red.',
      'B holds 13 green, 6 red.',
      'C holds 10 green, 10 red.',
      'Turn 1: A offered 3 green for 4 red. B traded.',
      '',
      'B offers to give you 2 red in return for 1 green.',
      'At your values, accepting gains $1.30. Accept or decline.',
    ]);
  });

  it.each([
    ['a count as text', { reason, offer: trade('3', 'green', 4, 'red') }, proposing, 'malformed'],
    ['99 chips given', { reason, offer: trade(99, 'green', 4, 'red') }, proposing, 'malformed'],
    ['99 chips asked', { reason, offer: trade(1, 'green', 99, 'red') }, proposing, 'malformed'],
    ['an unknown colour', { reason, offer: trade(3, 'gold', 4, 'red') }, proposing, 'malformed'],
    ['a colour not in play', { reason, offer: trade(3, 'blue', 4, 'red') }, proposing, 'malformed'],
    ['nothing', '', proposing, 'malformed'],
    ['an answer when an offer is due', { reason, accept: true }, proposing, 'malformed'],
    ['chips it does not hold', { reason, offer: trade(11, 'green', 4, 'red') }, proposing, 'illegal'],
    ['one colour for itself', { reason, offer: trade(1, 'red', 4, 'red') }, proposing, 'illegal'],
    ['a forbidden pass', { reason, offer: null }, { ...proposing, mustOffer: true }, 'illegal'],
    ['accepting without the chips', { reason, accept: true }, answering(trade(9, 'red', 11, 'green')), 'illegal'],
  ])('retries %s twice, then lets the search choose', async (_what, reply, question, outcome) => {
    const result = await thinkWithModel(scriptedModel([reply]), 'llm', question, search);
    expect(outcomes(result)).toEqual([outcome, outcome, outcome]);
    expect(result).toMatchObject({ thought: think(question), words: null });
  });

  it.each(['blocked', 'throttled', 'capped', 'late'] as const)('does not retry a call that was %s', async (fails) => {
    const result = await thinkWithModel(scriptedModel([{ fails }]), 'llm', proposing, search);
    expect([outcomes(result), result.thought.policy]).toEqual([[fails], 'bayesian']);
  });

  it('says what was wrong when it retries, and takes the mended move', async () => {
    const model = scriptedModel([
      { fails: 'unavailable' },
      { reason, offer: trade(11, 'green', 4, 'red') },
      { reason, offer },
    ]);
    const result = await thinkWithModel(model, 'llm', proposing, search);
    expect([outcomes(result), result.thought.choice.move]).toEqual([['unavailable', 'illegal', 'ok'], { offer }]);
    expect(result.calls[2]?.prompt).toContain('offers 11 green but holds 10');
  });

  it('shares one deadline among its retries', async () => {
    const model = scriptedModel(['oops'], 400);
    const result = await thinkWithModel(model, 'llm', proposing, search, { deadlineMs: 1000 });
    expect(model.requests.map(({ deadlineMs }) => deadlineMs)).toEqual([1000, 600, 200]);
    expect(outcomes(result)).toEqual(['malformed', 'malformed', 'late']);
  });

  it('keeps a legal move and drops a reason that invents a figure', async () => {
    const result = await thinkWithModel(
      scriptedModel([{ reason: 'You gain $9.00.', offer }]),
      'llm',
      proposing,
      search,
    );
    expect([outcomes(result), result.words, result.thought.choice.move]).toEqual([
      ['invented_figure'],
      null,
      { offer },
    ]);
  });

  it('reads JSON that a local model put in a code fence after its thinking', async () => {
    const reply = `<think>Hmm.</think>\n\`\`\`json\n${JSON.stringify({ reason, offer: null })}\n\`\`\``;
    expect((await thinkWithModel(scriptedModel([reply]), 'llm', proposing, search)).thought.choice.move).toEqual({
      offer: null,
    });
  });

  it('still moves when both the model and the search throw', async () => {
    const broken = () => Promise.reject(new Error('gone'));
    const result = await thinkWithModel(
      { name: 'broken', complete: broken },
      'llm',
      { ...proposing, policy: 'planner' },
      broken,
    );
    expect(result.thought).toEqual(think(proposing));
  });
});

describe('the refined agent', () => {
  const offers = [trade(11, 'green', 9, 'red'), trade(2, 'green', 2, 'red'), offer];

  it('drafts three offers and picks among the legal ones', async () => {
    const model = scriptedModel([
      { thinking: '', offers },
      { reason, pick: 3 },
      { reason, pick: 2 },
    ]);
    const { thought, calls } = await thinkWithModel(model, 'llm-refined', proposing, search);
    expect(calls.map(({ purpose, outcome }) => `${purpose} ${outcome}`)).toEqual([
      'draft ok',
      'select illegal',
      'select ok',
    ]);
    expect(calls[1]?.prompt).not.toContain('11 green');
    expect(thought).toMatchObject({ policy: 'llm-refined', choice: { move: { offer } } });
  });

  it('falls back when the second call fails', async () => {
    const result = await thinkWithModel(
      scriptedModel([{ thinking: '', offers }, { fails: 'throttled' }]),
      'llm-refined',
      proposing,
      search,
    );
    expect([outcomes(result), result.thought]).toEqual([['ok', 'throttled'], think(proposing)]);
  });
});

it('makes the search’s move as the hybrid, whatever the model says', async () => {
  const result = await thinkWithModel(scriptedModel([{ words: 'You should pass.' }]), 'hybrid', proposing, search);
  expect([result.thought, result.words, outcomes(result)]).toEqual([think(proposing), null, ['illegal']]);
});

describe.each([
  ['Gemini', startFakeGemini],
  ['OpenAI', startFakeOpenAi],
])('through the real %s SDK', (_name, start) => {
  it.each(['llm', 'llm-refined', 'hybrid'] as const)(
    '%s offers and answers with schemas that the service takes',
    async (policy) => {
      const fake = await start();
      for (const question of [proposing, answering(offer)]) {
        const result = await thinkWithModel(openModel(fake.settings) as Model, policy, question, search, {
          deadlineMs: 100_000,
        });
        expect([result.thought.policy, result.words]).toEqual([policy, FAKE_WORDS]);
      }
      expect(fake.requests).toHaveLength(policy === 'llm-refined' ? 3 : 2);
      await fake.close();
    },
  );
});
