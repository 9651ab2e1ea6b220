/** Reads each reason as a player would, and checks what it claims against the position. */
import { describe, expect, it } from 'vitest';
import { checkWords } from '../../src/agents/llm/words.js';
import { think } from '../../src/agents/think.js';
import { evaluationOf, STYLES, thoughtSchema } from '../../src/agents/thought.js';
import { playMatch } from '../../src/arena/match.js';
import { proposerGain, responderGain } from '../../src/game/offer.js';
import { holdingsIn } from '../../src/game/view.js';
import { MODEL_NAMES, withTableNames } from '../../src/screens/table/model-words.js';
import { hintLines } from '../../src/screens/table/reads.js';
import { reasonWords } from '../../src/screens/table/reasons.js';
import { ask, trade, wildViews } from '../agents/views.js';
import { sized } from '../size.js';

const names = MODEL_NAMES;
const cents = (dollars) => Math.round(Number(dollars) * 100);
const personsMove = (view, seed) => think(ask('human-like', view, { seed })).choice.move;

async function positions() {
  const views = [];
  const person = { name: 'person', move: (view, seed) => views.push(view) && personsMove(view, seed) };
  for (let game = 0; game < sized(6, 45); game++) await playMatch([person, person, person], 2 + (game % 3), 1, game);
  return [...views, ...Array.from({ length: sized(3, 21) }, (_, seed) => wildViews(seed)).flat()].flatMap(
    (view, seed) => {
      const question = ask('planner', view, { seed, style: STYLES[seed % 3], effort: 0.04, explain: true });
      const canDraft = view.offer === undefined;
      return [question, ...(canDraft ? [{ ...question, consider: [personsMove(view, seed)] }] : [])].map((asked) => {
        const thought = think(asked);
        return { asked, view, thought, words: reasonWords({ view, names, showChance: true }, thought) };
      });
    },
  );
}
const ALL = await positions();

/** How often a seat did a thing with a colour, counted afresh from the public turns. */
function timesThat({ turns, offer, values }, seat, deed, color) {
  const all = [...turns, ...(offer ? [{ offer, partner: 'pending' }] : [])];
  return all.filter(({ offer, partner }, turn) => {
    if (offer === null) return false;
    const able =
      turn % 3 !== seat &&
      holdingsIn({ values, turns: turns.slice(0, turn) })[seat][offer.get.color] >= offer.get.count;
    return {
      'asked for it': turn % 3 === seat && offer.get.color === color,
      'offered it': turn % 3 === seat && offer.give.color === color,
      'bought it': partner === seat && offer.give.color === color,
      'sold it': partner === seat && offer.get.color === color,
      'turned it down': partner === null && able && offer.give.color === color,
      'declined to sell it': partner === null && able && offer.get.color === color,
    }[deed];
  }).length;
}

function contextOf({ view, thought, words }) {
  const named = /Offering (\d+) (\w+) for (\d+) (\w+)/.exec(words);
  const move = named
    ? { offer: trade(Number(named[1]), named[2], Number(named[3]), named[4]) }
    : view.offer
      ? { accept: !thought.choice.move.accept }
      : (thought.explanation.draft?.move ?? { offer: null });
  const rival = evaluationOf(thought, move);
  const [yes, no] = thought.choice.move.accept ? [thought.choice, rival] : [rival, thought.choice];
  const offersLeft = [...Array(9).keys()].filter((turn) => turn > view.turns.length && turn % 3 === view.seat).length;
  const sold = view.offer?.get ?? move.offer?.give;
  return {
    view,
    thought,
    choice: thought.choice,
    rival,
    offer: move.offer,
    yes,
    no,
    offersLeft,
    sold,
    held: holdingsIn(view),
  };
}

const near = (dollars, amount) => Math.abs(cents(dollars) - amount) <= 6;
const isLeast = ({ view: { values }, sold }, count, color) =>
  count * values[color] > sold.count * values[sold.color] &&
  (count - 1) * values[color] <= sold.count * values[sold.color];
const later = ({ choice, rival }) =>
  choice.value - choice.gain * choice.chance - (rival.value - rival.gain * rival.chance);
const price = ({ give, get }) => get.count / give.count;
const MONEY = '\\$(\\d+\\.\\d\\d)';

/** Every claim that a reason can make, with what must then be true. A reason may hold nothing else. */
const CLAIMS = {
  [`Player (.) probably values (\\w+) at ${MONEY} to ${MONEY}: they ([a-z ]+?)( twice| \\d times)?\\.`]: (
    { view, thought },
    letter,
    color,
    low,
    high,
    deed,
    times,
  ) => {
    const seat = 'ABC'.indexOf(letter);
    const read = thought.explanation.reads.find((each) => each.seat === seat && each.color === color);
    const count = times === undefined ? 1 : times === ' twice' ? 2 : Number.parseInt(times, 10);
    return read.low === cents(low) && read.high === cents(high) && timesThat(view, seat, deed, color) === count;
  },
  [`pays just ${MONEY}`]: (at, gain) =>
    proposerGain(at.offer, at.view.values) === cents(gain) && cents(gain) < at.choice.gain,
  [`pays ${MONEY} less`]: (at, gap) => at.choice.gain - proposerGain(at.offer, at.view.values) === cents(gap),
  'gains nothing': (at) => proposerGain(at.offer, at.view.values) === 0,
  'is safer, but': (at) => at.rival.chance > at.choice.chance,
  'is no safer, and': (at) => at.rival.chance <= at.choice.chance,
  'and this is your last offer': (at) => at.offersLeft === 0,
  'and you have only (\\d) more offers?': (at, count) => at.offersLeft === Number(count),
  'would tempt them less|is harder to place': (at) => at.rival.chance < at.choice.chance,
  'leaves them too little': (at) => at.rival.chance < at.choice.chance && price(at.offer) > price(at.choice.move.offer),
  ': (under )?(\\d+)% chance': (at, _, percent) => Math.abs(at.rival.chance * 100 - Number(percent)) <= 1,
  'asks for more than anyone holds': ({ held, view, offer }) =>
    held.every((hand, seat) => seat === view.seat || hand[offer.get.color] < offer.get.count),
  'You don’t hold (\\d+) (\\w+)': (at, count, color) => at.held[at.view.seat][color] < Number(count),
  'may do just as well': (at) => at.choice.value - at.rival.value <= 20,
  'Passing earns nothing, and a refusal costs you nothing': (at) => at.choice.move.offer !== null,
  'Nobody is likely to pay more for your chips than they are worth to you': (at) =>
    [at.choice, ...at.thought.others].every(({ gain, chance }) => gain <= 0 || chance < 0.5),
  'To profit on \\d+ \\w+, you would need (\\d+) (\\w+)': isLeast,
  'One short: you would need (\\d+) (\\w+) to profit': (at, count, color) =>
    isLeast(at, count, color) && at.view.offer.give.count === count - 1,
  'You would need (\\d+) (\\w+) to profit, more than Player (.) holds': (at, count, color, letter) =>
    isLeast(at, count, color) && at.held['ABC'.indexOf(letter)][color] < Number(count),
  [`spends (\\w+) that should earn about ${MONEY} later`]: (at, color, amount) =>
    at.offer.give.color === color && near(amount, later(at)),
  [`leaves you about ${MONEY} less to gain in later turns`]: (at, amount) => near(amount, later(at)),
  [`Kept, your \\d+ \\w+ should earn (more|less) later: about ${MONEY}`]: ({ view, yes, no }, side, amount) =>
    near(amount, yes.gain + no.value - yes.value) &&
    Math.sign(cents(amount) - responderGain(view.offer, view.values)) === (side === 'more' ? 1 : -1),
  'Kept, your \\d+ \\w+ should earn next to nothing later': ({ yes, no }) => yes.gain + no.value - yes.value < 10,
  [`A close call: kept, your \\d+ \\w+ should earn (?:next to nothing|about ${MONEY}) later`]: (at, amount) =>
    at.choice.value - at.rival.value < 10 &&
    Math.abs(cents(amount ?? 0) - Math.max(0, at.yes.gain + at.no.value - at.yes.value)) < 10,
  [`Trading the \\w+ on should earn you about ${MONEY} more`]: ({ yes, no }, amount) =>
    near(amount, yes.value - yes.gain - no.value),
  [`Kept, your \\d+ \\w+ should earn about ${MONEY} later, and the others about ${MONEY} more`]: (
    { yes, no },
    own,
    others,
  ) => near(own, Math.max(0, yes.gain + no.value - yes.value)) && near(others, no.othersValue - yes.othersValue),
  'No turn follows, so chips that you keep earn nothing more': (at) => at.view.turns.length === 8,
  'earns you about the same': (at) => Math.abs(at.rival.value - at.choice.value) <= 10,
  [`earns you about ${MONEY} more`]: (at, amount) => near(amount, at.rival.value - at.choice.value),
  [`but the others about ${MONEY} less`]: (at, amount) => near(amount, at.choice.othersValue - at.rival.othersValue),
};
const SUBJECTS = /Offering \d+ \w+ for \d+ \w+|Yours|Accepting|Declining|Passing|[ ,.]/g;

it('makes only claims that are true of the position', () => {
  const made = new Set();
  for (const position of ALL) {
    let rest = position.words;
    for (const [claim, holds] of Object.entries(CLAIMS)) {
      const found = new RegExp(claim).exec(rest);
      if (found === null) continue;
      made.add(claim);
      expect(holds(contextOf(position), ...found.slice(1)), `${found[0]} in ${JSON.stringify(position)}`).toBe(true);
      rest = rest.replace(found[0], '');
    }
    expect(rest).not.toBe(position.words);
    expect(rest.replace(SUBJECTS, ''), position.words).toBe('');
  }
  expect(made.size).toBeGreaterThan(20);
});

it('says what the chips should fetch whenever it declines a profit', () => {
  const declined = ALL.filter(
    ({ view, thought }) =>
      thought.choice.move.accept === false && thought.others.length > 0 && responderGain(view.offer, view.values) > 0,
  );
  expect(declined.length).toBeGreaterThan(3);
  for (const { words } of declined) expect(words).toMatch(/ept, your .* should earn .*(\$|nothing)/);
});

it('never changes the move or its figures, and is stored whole', () => {
  for (const { asked, thought } of ALL.filter((_, at) => at % 4 === 0)) {
    expect(think({ ...asked, explain: false }).choice).toEqual(thought.choice);
    expect(thoughtSchema.parse(JSON.parse(JSON.stringify(thought)))).toEqual(thought);
  }
});

it('gives no chance where the table hides it, and a hint names no move', () => {
  for (const { view, thought } of ALL) {
    const reader = { view, names, showChance: false };
    expect(reasonWords(reader, thought)).not.toMatch(/%|chance/);
    expect(hintLines(reader, thought.explanation.reads).join(' ')).not.toMatch(
      /\d (green|red|blue|purple)|accept|should|\bpass/i,
    );
  }
});

describe('a model’s rewording of a reason', () => {
  const scriptFor = ({ view, thought, words }) => ({
    view,
    advised: [thought.choice.move],
    draft: null,
    percents: [],
    reason: { words, rival: thought.explanation.reason.rival ?? null },
  });

  it('may say all that the reason does', () => {
    for (const position of ALL.filter(({ asked }) => asked.consider === undefined))
      expect(checkWords(position.words, scriptFor(position)), position.words).toEqual({ value: position.words });
  });

  it.each([
    ['Player B probably values red at $0.70 to $0.90.', 'invented_figure'],
    ['Player C probably values red at $0.70 to $1.00.', 'invented_figure'],
    ['Player B asked for red 3 times.', 'invented_figure'],
    ['You would gain $0.70.', 'invented_figure'],
    ['So offer 4 red for 4 green.', 'illegal'],
  ])('is refused for “%s”', (reworded, outcome) => {
    const words =
      'Player B probably values red at $0.70 to $1.00: they asked for it twice. Offering 4 red for 4 green pays just $1.20.';
    const reason = { words, rival: { offer: trade(4, 'red', 4, 'green') } };
    const view = { seat: 0, values: { green: 50, red: 20 }, turns: [] };
    const script = { view, advised: [{ offer: trade(8, 'red', 10, 'green') }], draft: null, percents: [], reason };
    expect(checkWords(reworded, script)).toMatchObject({ outcome });
  });

  it('is shown with the players’ own names, as plain text', () => {
    expect(withTableNames('Player B outbids player C.', ['Al', '$& Player C', 'Cy'])).toBe('$& Player C outbids Cy.');
  });
});
