import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buttonsOf, selectsOf } from '../../../src/chat/plain-text.js';
import { PRESETS } from '../../../src/classroom/presets.js';
import { amendProtocol, protocolText, readProtocol } from '../../../src/classroom/protocol-file.js';
import { COLORS } from '../../../src/game/chips.js';
import { withTableNames } from '../../../src/screens/table/model-words.js';
import { briefOf } from '../../../src/screens/table/story.js';
import { parseOffer } from '../../../src/screens/typed-move.js';
import { offerWords, plainOffer } from '../../../src/screens/words.js';
import { SCENARIOS } from '../../../src/table/scenarios.js';
import { trade } from '../../agents/views.js';
import { answerAll, Lesson } from '../class/class-rig.js';
import { Rig, textOf } from '../rig.js';

const LAB = { scenario: SCENARIOS.lab };
const good = (one, many = `${one}s`) => ({ one, many });
const AWKWARD = {
  title: '<b>@everyone</b>',
  story: 'A *story* with <script>alert(1)</script> in it.',
  goods: [good('Red wine'), good('cup for two', 'cups for two'), good('R&D <i>hour')],
};
/** A colour's name, or "chip", anywhere but in a command. */
const CHIP_WORDS = /\b(green|red|blue|purple|colours?)\b|(?<!\/)\bchips?\b/i;

/** Every version of every card, with its buttons and choices. */
function listenTo(rig) {
  const seen = [];
  rig.chat.listen(({ card }) => {
    const choices = selectsOf(card).flatMap((select) => select.choices);
    seen.push([textOf(card), card.summary, ...[...buttonsOf(card), ...choices].map(({ label }) => label)].join('\n'));
  });
  return seen;
}

it.each(['on', 'off'])(
  'uses the story’s words on every card of a game, with explain %s',
  { tags: 'slow' },
  async (explain) => {
    const rig = await Rig.start();
    const seen = listenTo(rig);
    const users = await rig.trio(`scenario=lab explain=${explain}`);
    const [first] = users;
    expect(await first.type('/chips offer 3 unicorns for 2 budget')).toContain(
      'They are budget points, engineer weeks',
    );
    expect(await first.type('/chips offer 11 lab days for 2 budget')).toContain('can’t give 11 🔵 lab days');
    await first.fill('Type an offer', { trade: '1 lab day for 2 engineer weeks' });
    expect(first.find(/^Send (anyway|1 lab day for 2 engineer weeks)/)).not.toBeNull();
    for (const user of users) await user.type('/chips rules');
    await users[2].type('/delegate game');
    while ((await rig.table()).end === null) {
      for (const user of users.slice(0, 2)) {
        const kind = (await user.pending())?.kind;
        if (kind === undefined) continue;
        const move = kind === 'offer' ? 'offer 1 budget for 1 lab' : 'accept';
        for (const asked of ['hint', 'advise', `coach ${move.replace('offer ', '')}`, 'why', move])
          await user.type(`/chips ${asked}`);
        if (await user.pending()) await user.press(kind === 'offer' ? 'Pass' : 'Decline');
      }
      await rig.pass(5000);
    }
    const retrying = users.find((user) => user.find(/^Retry/));
    await retrying.press(/^Retry/);
    await retrying.press('Show the answer');
    expect(seen.length).toBeGreaterThan(100);
    expect(seen.filter((card) => CHIP_WORDS.test(card))).toEqual([]);
    for (const [seat, user] of users.entries())
      expect(user.text).toContain(
        `Your brief: ${briefOf(SCENARIOS.lab, (await rig.table()).game.chairs[seat].values)}`,
      );
    expect(rig.publicText).not.toContain('brief');
  },
);

it('tells a host’s own story to a class, and keeps their text as text in the debrief', { tags: 'slow' }, async () => {
  const scenario = { ...AWKWARD, goods: [good('locker'), ...AWKWARD.goods.slice(1)] };
  const lesson = await Lesson.open(0, 'workshop', { preset: 'workshop', title: 'Offsite', modes: ['none'], scenario });
  const seen = listenTo(lesson.rig);
  for (let count = 0; count < 3; count++) await answerAll(await lesson.arrive());
  await lesson.host.type('/chips class start');
  await lesson.playOut();
  await lesson.students[0].press('My page');
  await lesson.host.type('/chips class debrief');
  expect(seen.join()).toContain('You give 2 lockers and get 2 cups for two');
  expect(seen.filter((card) => CHIP_WORDS.test(card))).toEqual([]);
  for (const page of [lesson.host.file(/debrief.*html/).text, lesson.students[0].file('my-page.html').text]) {
    expect(page).toContain('cup for two');
    expect(page).not.toMatch(/<i>hour|<script>alert/);
    expect(page.replace(/<(style|script)>.*?<\/\1>|<[^>]*>/gs, ' ')).not.toMatch(
      /\b(green|red|blue)\b|(?<!\/)\bchips?\b/,
    );
  }
});

describe('a typed offer in a story', () => {
  it('reads back as it is shown, for our stories and for awkward names', () => {
    const lot = fc.tuple(fc.integer({ min: 1, max: 30 }), fc.constantFrom(...COLORS.slice(0, 3)));
    const property = fc.property(
      fc.constantFrom(...Object.values(SCENARIOS), AWKWARD),
      lot,
      lot,
      (scenario, give, get) => {
        const offer = trade(...give, ...get);
        for (const typed of [plainOffer(offer, { scenario }), offerWords(offer, { scenario }), plainOffer(offer)])
          expect(parseOffer(typed, { scenario }), typed).toEqual({ offer });
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it.each(['3 lab for 2 budget', 'your 2 points for 3 of my Lab Days', 'give three days, get two budget points'])(
    'takes “%s”',
    (typed) => {
      expect(parseOffer(typed, LAB)).toEqual({ offer: trade(3, 'blue', 2, 'green') });
    },
  );

  it('refuses a word that two goods share, and a name that joins two goods', () => {
    const scenario = { ...AWKWARD, goods: [good('lab day'), good('field day')] };
    expect(parseOffer('3 days for 2 field days', { scenario })).toHaveProperty('problem');
    expect(parseOffer('3 lab weeks for 2 budget', LAB)).toHaveProperty('problem');
  });
});

it('makes a brief from the highest and lowest of a seat’s values', () => {
  expect(briefOf(SCENARIOS.lab, { green: 50, red: 20, blue: 90 })).toBe(
    'Your experiments are queuing for the lab. Your engineers are waiting for work.',
  );
  expect(briefOf(AWKWARD, { green: 50, red: 60, blue: 70 })).toBe('You need R&D <i>hours most.');
  expect(briefOf(AWKWARD, { green: 50, red: 50 })).toContain('good price');
});

it('puts a model’s colours in the story’s words', () => {
  const names = Object.assign(['Al', 'Red', 'Cy'], LAB);
  expect(withTableNames('Player B wants blue, so offer 1 blue chip for 3 green.', names)).toBe(
    'Red wants lab days, so offer 1 lab day for 3 budget points.',
  );
});

describe('a scenario in a protocol', () => {
  it('is written out whole, reads back the same, and gives the stock quiz back when it is taken off', () => {
    const { protocol } = amendProtocol(PRESETS.lesson, { scenario: 'harvest' });
    expect(protocol.quiz[0].text).toContain('tractor day');
    expect(readProtocol(Buffer.from(protocolText(protocol)), 'lesson')).toEqual({ protocol });
    expect(amendProtocol(protocol, { scenario: 'none' })).toEqual({ protocol: PRESETS.lesson });
  });

  it.each([
    ['office', 'must be one of lab, festival, harvest'],
    [{ ...AWKWARD, goods: AWKWARD.goods.slice(0, 2) }, 'has 2 goods, but colors is 3'],
    [{ ...AWKWARD, goods: [good('a b'), good('A b'), good('c d')] }, 'two goods have the same name'],
    [{ ...AWKWARD, goods: [good('desk'), good('blue'), good('van')] }, 'cannot be the name of a colour'],
    [{ ...AWKWARD, goods: [good('desk'), good('3D print'), good('van')] }, 'must begin with a letter'],
  ])('is refused with its cause: %#', (scenario, cause) => {
    expect(amendProtocol(PRESETS.lesson, { scenario }).problem).toContain(cause);
  });
});
