import { expect, it } from 'vitest';
import { parseLineup } from '../../src/arena/lineup.js';

it('reads policies, styles and a command that holds commas', () => {
  expect(parseLineup('Planner:cooperative, exec:./mine --weights 1,2,planner.json, llm')).toEqual([
    { kind: 'search', name: 'planner:cooperative', policy: 'planner', style: 'cooperative' },
    { kind: 'exec', name: 'exec:./mine --weights 1,2,planner.json', command: './mine --weights 1,2,planner.json' },
    { kind: 'model', name: 'llm', policy: 'llm', style: 'balanced' },
  ]);
});

it('fills every seat from one name', () => {
  expect(parseLineup('human-like').map(({ name }) => name)).toEqual(['human-like', 'human-like', 'human-like']);
});

it.each([
  ['planner,planner,planner,planner', 'These are 4'],
  ['planner,,planner', 'There is no policy ""'],
  ['planner:kind', 'There is no style "kind"'],
  ['bayesian:balanced', 'Only planner and hybrid have styles'],
  ['exec: ', 'exec: needs a command'],
  ['exec:./mine,baysian,planner', 'These are 2: "exec:./mine,baysian", "planner"'],
])('refuses %s', (text, message) => {
  expect(() => parseLineup(text)).toThrow(message);
});
