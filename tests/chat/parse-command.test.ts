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
    ['/chips class', expect.stringContaining('say one of: open, ')],
    ['/chips play bots=1 bots=2', 'bots is given twice.'],
    ['/chips play constructor=1', expect.stringContaining('There is no option “constructor”')],
    ['/chips play now', expect.stringContaining('I don’t understand “now”')],
    ['/chips offer 3 red => 2 green', { path: 'chips offer', trade: '3 red => 2 green' }],
    ['/chips offer give: 3 red get: 2 green', { path: 'chips offer', trade: 'give: 3 red get: 2 green' }],
    ['/chips class open title=„Woche 3“ colors=4', { path: 'chips class open', title: 'Woche 3', colors: '4' }],
    ['/chips class open title="Week 3 colors=4', expect.stringContaining('quotation mark in title is not closed')],
    ['/chips class open title=Week 3" colors=4', { path: 'chips class open', title: 'Week 3"', colors: '4' }],
    ['/chips class open title=The "Big" Game', { path: 'chips class open', title: 'The "Big" Game' }],
    ['/chips class open title=Trade: week 3!', { path: 'chips class open', title: 'Trade: week 3!' }],
    [
      '/chips class open title=Week 3 offer-seconds=60',
      { path: 'chips class open', title: 'Week 3', offer_seconds: '60' },
    ],
    ['/chips class open title=Week 3 offer-secs=60', expect.stringContaining('There is no option “offer-secs”')],
    ['/chips class open title=Week 3 größe:60', expect.stringContaining('There is no option “größe”')],
    ['/chips class open title= colors=4', expect.stringContaining('title needs a value')],
    ['/chips class open offer-seconds=60', { path: 'chips class open', offer_seconds: '60' }],
    ['/chips class open modes=none,coach,colors=4', { path: 'chips class open', modes: 'none,coach', colors: '4' }],
    ['/chips accept.', { path: 'chips accept' }],
    ['/chips accept?', expect.stringContaining('Did you mean /chips accept?')],
    ['/chips accept nothing', expect.stringContaining('I don’t understand “nothing”')],
    ['/chips Help.', { path: 'chips help' }],
    ['/chips reject', { path: 'chips decline' }],
    ['/chips delegate', { path: 'delegate' }],
    ['/chips delegate game', { path: 'delegate', scope: 'game' }],
    ['/chips pause', expect.stringContaining('Did you mean /chips class pause?')],
    ['/chips play bots=2, mode=coach', { path: 'chips play', bots: '2', mode: 'coach' }],
    ['/chips play bots=1,5', expect.stringContaining('not “1,5”')],
    ['/chips play —bots=2', { path: 'chips play', bots: '2' }],
    ['/chips play bots 2', { path: 'chips play', bots: '2' }],
    ['/chips `play bots=2`', { path: 'chips play', bots: '2' }],
    ['/chips class finish -5', expect.stringContaining('not “-5”')],
    ['/chips class finish .5', expect.stringContaining('not “.5”')],
  ])('%s', (text, expected) => {
    expect(parse(text)).toEqual(expected);
  });

  it('gives the same options however they are named, quoted, ordered and parted', () => {
    const title = fc.constantFrom('Week 3', 'Econ 101: trade', 'L’été, 2', 'A & B (part 2)', '交渉 3');
    const quotes = fc.constantFrom(['', ''], ['"', '"'], ['“', '”'], ['„', '“'], ['« ', ' »'], ['‘', '’'], ["'", "'"]);
    const form = fc.constantFrom('N=V', 'N = V', 'N:V', 'N: V', '--N=V', '—N V', '`N=V`');
    const seconds = fc.constantFrom('offer_seconds', 'offer-seconds', 'OfferSeconds');
    const order = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
    const gap = fc.constantFrom(' ', '  ', ', ', '; ', '\n', '\u00a0');
    const property = fc.property(
      title,
      quotes,
      form,
      seconds,
      order,
      gap,
      (words, [open, close], each, name, at, between) => {
        const pairs = [
          ['title', open + words + close],
          [name, '60'],
          ['Colours', '4'],
        ];
        const typed = at.map((index) => each.replace(/N(.*)V/, `${pairs[index][0]}$1@`).replace('@', pairs[index][1]));
        const expected = { path: 'chips class open', title: words, offer_seconds: '60', colors: '4' };
        expect(parse(`/chips class open ${typed.join(between)}`)).toEqual(expected);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it('names the same course with or without quotation marks in Discord’s option box', () => {
    const parsed = findCommand(COMMANDS, ['chips', 'class', 'open'], { course: '"Econ 101"', title: '"A" and "B"' });
    expect(parsed).toMatchObject({ options: { course: 'Econ 101', title: '"A" and "B"' } });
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
