import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { COMMANDS } from '../../commands/index.js';
import { findCommand, LONGEST_COMMAND, parseCommand } from '../../src/chat/parse-command.js';
import { commandProblemWords } from '../../src/screens/command-problems.js';

function parse(text: string) {
  const parsed = parseCommand(COMMANDS, text);
  return 'problem' in parsed
    ? commandProblemWords(parsed.problem)
    : { path: parsed.spec.path.join(' '), ...parsed.options };
}

describe('a typed command', () => {
  it.each([
    ['/chips', { path: 'chips help' }],
    ['  /CHIPS  Play Pace=SLOW  bots = 2 ', { path: 'chips play', pace: 'slow', bots: '2' }],
    [
      '/chips play colours:4 mode=Adviser advice=request',
      { path: 'chips play', colors: '4', mode: 'advisor', advice: 'request' },
    ],
    ['/chips offer 3 Red for 2 green', { path: 'chips offer', trade: '3 Red for 2 green' }],
    ['/chips offer trade=3 red for 2 green', { path: 'chips offer', trade: '3 red for 2 green' }],
    [
      '/chips offer 3 :red_circle: for 2 :large_green_circle:',
      { path: 'chips offer', trade: '3 :red_circle: for 2 :large_green_circle:' },
    ],
    ['/delegate GAME', { path: 'delegate', scope: 'game' }],
    ['/delegate scope=off', { path: 'delegate', scope: 'off' }],
    [
      '/chips class open study title=“Week 3: trade”',
      { path: 'chips class open', preset: 'study', title: 'Week 3: trade' },
    ],
    ['/chips class open modes=none, advisor', { path: 'chips class open', modes: 'none, advisor' }],
    ['/chips class open title="Week 3" workshop', { path: 'chips class open', title: 'Week 3', preset: 'workshop' }],
    ['/chips class open title=A case study', { path: 'chips class open', title: 'A case study' }],
    ['/chips class', expect.stringContaining('say one of: open, start')],
    ['/chips play bots=1 bots=2', 'bots is given twice.'],
    ['/chips play constructor=1', expect.stringContaining('There is no option “constructor”')],
    ['/chips play now', expect.stringContaining('I don’t understand “now”')],
  ])('%s', (text, expected) => {
    expect(parse(text)).toEqual(expected);
  });

  it('is refused past the size limit', () => {
    expect(parse(`/chips offer ${'1'.repeat(LONGEST_COMMAND)}`)).toContain('at most 500 characters');
  });

  it('gives a short problem, or options that pass the same checks as a platform’s, whatever is typed', () => {
    const words = COMMANDS.flatMap(({ path, options }) => [
      ...path,
      ...options.flatMap((each) => [`${each.name}=`, ...('choices' in each ? each.choices : [])]),
    ]);
    const piece = fc.oneof(
      fc.constantFrom(...words, ' ', ' ', '"', '=', ':', '2'),
      fc.string({ unit: 'binary', maxLength: 6 }),
    );
    const typed = fc
      .tuple(fc.constantFrom(...COMMANDS), fc.array(piece, { maxLength: 8 }))
      .map(([{ path }, rest]) => `/${path.join(' ')} ${rest.join('')}`);
    const property = fc.property(fc.oneof(typed, fc.string({ unit: 'binary' })), (text) => {
      const parsed = parseCommand(COMMANDS, text);
      if ('problem' in parsed) expect(commandProblemWords(parsed.problem).length).toBeLessThan(700);
      else expect(findCommand(COMMANDS, parsed.spec.path, parsed.options)).toEqual(parsed);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});
