import { expect, it } from 'vitest';
import { decisionRowsOf } from '../../src/analysis/decisions.js';
import { gameRowOf } from '../../src/analysis/games.js';
import { rowsOf } from '../../src/analysis/rows.js';
import { answered, lot, scripted, thoughtOf } from './scripted-game.js';
import { simulatedClass } from './simulated-class.js';

const sent = { offer: lot('3 green for 4 red') };
const advice = (move) => ({ thought: thoughtOf([move, 100]), words: null, wording: false });
const firstRow = (decision, options = {}) =>
  decisionRowsOf(gameRowOf(scripted([{ offer: sent.offer, partner: 1, decisions: { 0: decision } }], options)))[0];

it.each([
  ['3 green for 4 red', 'followed'],
  ['9 green for 10 red', 'edited'],
  ['3 red for 4 green', 'ignored'],
])('takes advice of %s to be %s', (suggested, reaction) => {
  const row = firstRow({ adviceAsked: true, advice: advice({ offer: lot(suggested) }) });
  expect(row).toMatchObject({ help: 'advisor', assisted: true, reaction });
});

it('tells unasked advice from advice asked for, and credits it only when it is followed', () => {
  const unasked = (move) => firstRow({ advice: advice(move) }, { mode: 'advisor', advice: 'unasked' });
  expect(unasked(sent)).toMatchObject({ help: 'advisor_unasked', assisted: true });
  expect(unasked({ offer: null })).toMatchObject({ help: 'advisor_unasked', assisted: false });
});

it('counts no help that never reached the player', () => {
  expect(firstRow({ adviceAsked: true }).help).toBe('none');
  // A delegation that was taken back leaves a thought that nobody saw.
  expect(firstRow({ advice: advice(sent) })).toMatchObject({ help: 'none', suggestion: null });
});

it('takes a coached draft that goes out unchanged as the Coach being ignored', () => {
  const row = firstRow({ coaching: [{ draft: sent, advice: advice({ offer: lot('9 green for 10 red') }) }] });
  expect(row).toMatchObject({ help: 'coach', draft: sent, reaction: 'ignored', keptDraft: true });
});

it('records what a player did after a veto', () => {
  const row = firstRow({ vetoed: true, advice: advice({ offer: lot('9 green for 10 red') }) });
  expect(row).toMatchObject({ actor: 'player', help: 'delegate', reaction: 'edited' });
});

it('gives both sides’ gains at their own values', () => {
  const rows = decisionRowsOf(gameRowOf(scripted([{ ...sent, partner: 1, decisions: { 2: answered(false) } }])));
  expect(
    rows.map(({ proposerGain, responderGain, mutual, traded, jointGain }) => [
      proposerGain,
      responderGain,
      mutual,
      traded,
      jointGain,
    ]),
  ).toEqual([
    [210, 70, true, true, 280],
    [210, 70, true, true, 280],
    [210, -50, false, false, 280],
  ]);
});

it('never counts a timeout, a stand-in or a bot as choosing help', () => {
  const { decisions } = rowsOf(simulatedClass({ players: 14, standIns: 1, timeouts: 0.1 }).dataset.tables);
  for (const actor of ['timeout', 'stand_in', 'bot', 'forced']) {
    const kinds = decisions
      .filter((row) => row.actor === actor)
      .map(({ chosen, help, assisted }) => `${chosen} ${help} ${assisted}`);
    expect([...new Set(kinds)], actor).toEqual(['false none false']);
  }
});
