import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { COLORS } from '../../src/game/chips.js';
import { MOST_ASKED } from '../../src/game/rules.js';
import { answerButtonId, parseClassId } from '../../src/screens/ids/class-ids.js';
import { moveButtonId, parseTableId } from '../../src/screens/ids/table-ids.js';
import { parseMove, parseOffer } from '../../src/screens/typed-move.js';
import { offerWords, plainOffer } from '../../src/screens/words.js';

const lot = fc.record(
  { color: fc.constantFrom(...COLORS), count: fc.integer({ min: 1, max: MOST_ASKED }) },
  { noNullPrototype: true },
);
const offer = fc.record({ give: lot, get: lot }, { noNullPrototype: true });
const SEEDED = { seed: 1, numRuns: 2000 };

describe('a typed offer', () => {
  it.each([
    '3 red for 2 green',
    ' 3 RED  FOR 2 Green. ',
    '3r for 2g',
    'give 3 reds get 2 green chips',
    'I offer three red chips for two of your green',
    '3 🔴 → 2 🟢',
    '3 :red_circle: for 2 :large_green_circle:',
    '3 :red_circle: for 2 :green_circle:',
    'your 2 green for my 3 red',
    '2 of your green for 3 of my red',
    '2 green of yours for 3 red of mine',
    'get 2 green for 3 red',
    'I want 2 green for 3 red',
    'I’d like 2 green in return for 3 red, thanks!',
    'I’d like to trade 3 red for 2 green',
    'give me 2 green and I’ll give you 3 red',
    'you give 2 green, you get 3 red',
    'buy 2 green for 3 red',
    'Give 3 red. Get 2 green.',
    'get: 2 green give: 3 red',
    'give: 3 red get: 2 green',
    'give=3 red get=2 green',
    'give 3 red to get 2 green',
    '3 red => 2 green',
    '3 red —> 2 green',
    '3 red->2 green',
    '3 red ➡️ 2 green',
    '3 red for 2 green please',
    '3 red in exchange for 2 green',
    '3r 2g',
    '3r2g',
    '3x red for 2x green',
    '3 red to 2 green',
    'I’ll give 3 red for 2 green',
    'trade 3 red for 2 green',
    'how about 3 red for 2 green?',
    '“3 red for 2 green”',
    '`3 red for 2 green`',
    '３ red for ２ green',
  ])('reads "%s"', (text) => {
    expect(parseOffer(text)).toEqual({
      offer: { give: { color: 'red', count: 3 }, get: { color: 'green', count: 2 } },
    });
  });

  it.each([
    ['-3 red for 2 green', 'not -3'],
    ['2.5 red for 2 green', 'not 2.5'],
    ['1,000 red for 2 green', 'not 1,000'],
    ['3 red and 1 blue for 2 green', 'one colour for one other'],
    ['3 red for .5 green', 'not .5'],
    ['3 red for ,5 green', 'not ,5'],
    ['3 red for . 5 green', 'what you give, then what you get'],
    ['3 red for 1/2 green', '“/”'],
    ['3 red for 1-2 green', 'not -2'],
    ['3 red for 2½ green', '“½”'],
    ['3² red for 2 green', '“²”'],
    ['3 red for $2 green', '“$”'],
    ['3 red for 50% green', '“%”'],
    ['3 red for >2 green', '“>”'],
    ['3 red <- 2 green', '“<”'],
    ['3 red for twenty one green', 'what you give, then what you get'],
    ['3 red for 2 green each', '“each”'],
    ['not 3 red for 2 green', '“not”'],
    ['3 red for 2 green or blue', '“or”'],
    ['3 red blue for 2 green', 'one colour for one other'],
    ['3 pink for 2 green', '“pink” is not a colour'],
    ['give 3 red and 2 green', 'what you give, then what you get'],
    ['give 3 red 2 green', 'what you give, then what you get'],
    ['take 3 red for 2 green', '“take”'],
    ['my 3 red for my 2 green', 'which chips you give'],
    ['give your 3 red for 2 green', 'which chips you give'],
    ['red for green', 'what you give, then what you get'],
    ['3 red for 2 green'.repeat(20), 'too long'],
  ])('never guesses at "%s"', (text, words) => {
    expect(parseOffer(text)).toEqual({ problem: expect.stringContaining(words) });
  });

  it('reads "a" as one', () => {
    expect(parseOffer('a red for a green')).toEqual(parseOffer('1 red for 1 green'));
  });

  it('follows the words that say whose chips are whose, in either order', () => {
    const mine = fc.constantFrom('my #', 'give #', 'I’ll give you #', 'you get #', '# of mine', 'sell #');
    const yours = fc.constantFrom('your #', 'get #', 'I want #', 'give me #', '# from you', 'buy #');
    const link = fc.constantFrom(' for ', ', ', ' and ', ' => ', ' in exchange for ');
    const written = (form, { count, color }) => form.replace('#', `${count} ${color}`);
    const property = fc.property(offer, mine, yours, link, fc.boolean(), (each, give, get, joint, reversed) => {
      const sides = [written(give, each.give), written(get, each.get)];
      expect(parseOffer((reversed ? sides.toReversed() : sides).join(joint))).toEqual({ offer: each });
    });
    fc.assert(property, SEEDED);
  });

  it('is refused with any word, sign or number added that could change its meaning', () => {
    const extra = fc.oneof(
      fc.constantFrom(...'no not or more less each half all per at + - / * % $ < > ~ ( ) = & # @ 👎 не 不'.split(' ')),
      fc.nat(20).map(String),
    );
    const property = fc.property(offer, extra, fc.nat(5), (each, word, at) => {
      expect(parseOffer(plainOffer(each).split(' ').toSpliced(at, 0, word).join(' '))).toHaveProperty('problem');
    });
    fc.assert(property, SEEDED);
  });

  it('reads back any offer as the cards write it', () => {
    const property = fc.property(offer, (each) => {
      for (const text of [plainOffer(each), offerWords(each)]) expect(parseOffer(text)).toEqual({ offer: each });
    });
    fc.assert(property, SEEDED);
  });

  it('gives a problem or whole counts in range, whatever is typed', () => {
    const piece = fc.oneof(
      fc.constantFrom(...COLORS, 'for', '3', '0', '1e3', '-', '.', 'infinity', 'ten'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    const near = fc.tuple(piece, piece, piece, piece).map(([a, b, c, d]) => `${a} ${b} for ${c} ${d}`);
    const property = fc.property(fc.oneof(near, fc.string({ unit: 'binary' })), (text) => {
      const parsed = parseMove(text);
      if ('problem' in parsed) expect(parsed.problem.length).toBeLessThan(200);
      else if ('offer' in parsed.move) {
        for (const { count } of Object.values(parsed.move.offer ?? {}))
          expect(Number.isInteger(count) && count >= 1 && count <= MOST_ASKED).toBe(true);
      }
    });
    fc.assert(property, SEEDED);
  });
});

describe('a button’s id', () => {
  it('carries any move, and fits every platform', () => {
    const move = fc.oneof(fc.record({ offer: fc.option(offer) }), fc.record({ accept: fc.boolean() }));
    const property = fc.property(move, fc.nat(8), (each, turn) => {
      const id = moveButtonId('c0123456789ab-1200', turn, 'follow', each);
      expect(id.length).toBeLessThanOrEqual(100);
      expect(parseTableId(id)).toEqual({ table: 'c0123456789ab-1200', verb: 'follow', turn, move: { ...each } });
    });
    fc.assert(property, SEEDED);
  });

  it('carries the longest answer', () => {
    const answer = {
      stage: 'rating',
      table: 'c0123456789ab-1200',
      question: 'q'.repeat(30),
      value: 'written',
    } as const;
    const id = answerButtonId('c0123456789ab', answer);
    expect(id.length).toBeLessThanOrEqual(100);
    expect(parseClassId(id)).toEqual({ classroom: 'c0123456789ab', kind: 'answer', answer });
  });

  it('is refused, or names a well-formed stream and turn, however it is mangled', () => {
    const part = fc.oneof(
      fc.constantFrom('t', 'c', 'abc', 'send', 'join', 'quiz', 'prefer', '3', '9', 'pass', '', '__proto__'),
      fc.string({ unit: 'binary', maxLength: 4 }),
    );
    const property = fc.property(fc.constantFrom('t', 'c'), fc.array(part, { maxLength: 6 }), (head, parts) => {
      const id = [head, ...parts].join(':');
      const [table, classroom] = [parseTableId(id), parseClassId(id)];
      expect(table?.table ?? classroom?.classroom ?? 'none').toMatch(/^[a-z0-9-]+$/);
      expect(table && 'turn' in table ? table.turn : 0).toBeLessThan(9);
    });
    fc.assert(property, SEEDED);
  });
});
