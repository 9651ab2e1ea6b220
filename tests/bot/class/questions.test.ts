import { describe, expect, it } from 'vitest';
import { COMMANDS } from '../../../commands/index.js';
import { PRESETS } from '../../../src/classroom/presets.js';
import { amendProtocol } from '../../../src/classroom/protocol-file.js';
import { readNumber } from '../../../src/classroom/questions-answers.js';
import { classRecord } from '../../../src/classroom/recording.js';
import { rehearse } from '../../../src/rehearsal/rehearse.js';
import { Lesson } from './class-rig.js';

const SURVEY = [
  { kind: 'scale', id: 'likely', text: 'How likely?', low: 'never', high: 'surely', from: 0, to: 10 },
  { kind: 'number', id: 'age', text: 'Your age?', from: 18, to: 99 },
  { kind: 'several', id: 'pets', text: 'Your pets?', choices: ['Cat', 'Dog', 'Fish'] },
  { kind: 'choice', id: 'check', text: 'Press Pear.', choices: ['Fig', 'Pear', 'Plum'], shuffle: true, expect: 'Pear' },
];
const QUIZ = [{ id: 'sum', text: '1 + 1?', choices: ['Two', 'Three', 'Four'], answer: 'Two', why: 'Count them.' }];

async function welcomed(protocol) {
  const lesson = await Lesson.open(0, '', { quiz: [], survey: [], ...protocol });
  const user = await lesson.arrive();
  await user.press('Got it');
  return { lesson, user };
}

describe('questions', () => {
  it('take a long scale, a number, several choices and a check, and record each once', async () => {
    const { lesson, user } = await welcomed({ survey: SURVEY });
    await user.press('10');
    for (const words of ['17', '30.5', 'thirty'])
      expect(await user.fill('Type a number', { words })).toContain('whole number from 18 to 99');
    await user.fill('Type a number', { words: ' 30 ' });
    const fish = user.need('⬜ Fish');
    await user.click(fish);
    await user.click(fish);
    for (const label of ['⬜ Dog', '⬜ Cat', '✅ Dog', 'Done', 'Fig']) await user.press(label);
    const { answers, participants } = classRecord(await lesson.classroom(), new Map());
    expect(answers.map(({ answer }) => answer)).toEqual([10, 30, 'Cat | Fish', 'Fig']);
    expect(answers[3].choiceOrder.toSorted()).toEqual([1, 2, 3]);
    expect(participants[0].failedChecks).toBe(1);
  });

  it('give a second try without naming the answer, and a double press costs one try', async () => {
    const { lesson, user } = await welcomed({ quiz: QUIZ, quizTries: 2 });
    const wrong = user.need('Three');
    await user.click(wrong);
    await user.click(wrong);
    expect(user.card('Two')).toMatch(/Not quite\. Count them\.[\s\S]*one try/);
    await user.press('Two');
    expect(user.text).toContain('You are ready');
    expect((await lesson.participant(user)).status).toBe('present');
  });

  it('bar someone who runs out of tries, even if they leave and join again', async () => {
    const { lesson, user } = await welcomed({ quiz: QUIZ, quizTries: 2 });
    const right = user.need('Two');
    for (const label of ['Three', 'Four']) await user.press(label);
    expect(user.text).toContain('last try');
    await user.type('/chips leave');
    await user.press('Join');
    await user.click(right);
    expect(await lesson.participant(user)).toMatchObject({ status: 'failed', answers: { length: 2 } });
  });

  it('are all answered by simulated people, each in an order of their own', { tags: 'slow' }, async () => {
    const changes = { modes: ['none'], colors: 2, quiz: QUIZ, quizTries: 2, survey: SURVEY, shuffle: ['survey'] };
    const { protocol } = amendProtocol(PRESETS.study, changes);
    const log = { debug() {}, info() {}, warn() {}, error: (fields) => expect.fail(JSON.stringify(fields)) };
    const plan = { protocol, players: 6, late: 0, dropouts: 0, seed: 1, commands: COMMANDS, log, onProgress() {} };
    const { answers, participants } = classRecord((await rehearse(plan)).classroom, new Map());
    const orders = participants.map(({ person }) =>
      answers.filter((each) => each.person === person && each.stage === 'survey').map(({ question }) => question),
    );
    expect(orders.map((order) => order.toSorted().join())).toEqual(Array(6).fill('age,check,likely,pets'));
    expect(new Set(orders.map(String)).size).toBeGreaterThan(1);
  });

  it.each([
    [{ survey: [{ ...SURVEY[0], from: -10, to: 11 }] }, 'to: must give the scale 2 to 21'],
    [{ survey: [{ ...SURVEY[0], to: 0 }] }, 'to: must give the scale 2 to 21'],
    [{ survey: [{ ...SURVEY[1], expect: 3 }] }, 'expect: must be an answer'],
    [{ survey: [{ ...SURVEY[3], expect: 'Kiwi' }] }, 'expect: must be an answer'],
    [{ quiz: QUIZ, quizTries: 3 }, 'nobody could fail'],
  ])('are refused where they cannot work, in case %#', (changes, words) => {
    expect(amendProtocol(PRESETS.study, changes).problem).toContain(words);
  });

  it('read a number as people type it, and refuse one that could mean two things', () => {
    const typed = ['2,5', '.5', '−3', '１２', '1,000', '1.000', '1e3', ''];
    expect(typed.map(readNumber)).toEqual([2.5, 0.5, -3, 12, null, null, null, null]);
  });
});
