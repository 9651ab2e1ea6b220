import { expect, test } from 'vitest';
import { inlineWorkers, type Workers } from '../../src/workers/pool.js';
import { type SeenMessage, untilSeen } from '../fakes/chat-fake.js';
import { buttonFor, promptOn } from '../fakes/crowd-reading.js';
import { PLATFORMS, startBot } from './bot-rig.js';

// At the rig's usual effort the judge is too unsure to fault anything.
const inner = inlineWorkers();
const workers: Workers = {
  ...inner,
  run: (name, input, urgency) => inner.run(name, urgency === 'later' ? { ...input, effort: 0.2 } : input, urgency),
};

test.each(PLATFORMS)(
  'on %s, a person retries a move, solves a puzzle, plays the daily deal and sees their chart',
  { tags: 'slow' },
  async (platform) => {
    const { fake, store } = await startBot(platform, { speed: 60, charts: true, workers });
    const user = fake.addUser('Ann');
    const seen = new Set<string>();
    const keyOf = ({ id, text, selects }: SeenMessage) => id + text + selects.length + selects.map(({ id }) => id);
    const sees = async (fits: RegExp | ((message: SeenMessage) => boolean)) => {
      const test = (each: SeenMessage) => (fits instanceof RegExp ? fits.test(each.text) : fits(each));
      const message = await untilSeen(
        fake,
        user,
        (each) => each.privateTo !== null && !seen.has(keyOf(each)) && test(each),
      );
      seen.add(keyOf(message));
      return message;
    };
    const press = (message: SeenMessage, label: RegExp) =>
      fake.click(user, message, message.buttons.find((button) => label.test(button.label)).id);
    const passUntil = async (ending: RegExp) => {
      for (;;) {
        const card = await sees((each) => promptOn(each) !== null || ending.test(each.text));
        if (ending.test(card.text)) return card;
        await press(card, buttonFor(card, 'type') ? /^Pass$/ : /^Decline$/);
      }
    };

    const play = async () => {
      await fake.type(user, '/chips play bots=2');
      return passUntil(/^Your review/m);
    };

    let review = await play();
    while (!review.text.includes(': passing')) review = await play();
    const turn = /Turn (\d): passing/.exec(review.text)[1];
    await press(review, new RegExp(`Retry turn ${turn}`));
    let retry = await sees(/^Retry · /);
    for (const index of [0, 1, 2]) {
      const { id, choices } = retry.selects[index];
      await fake.select(user, retry, id, choices[0].value);
      retry = await sees(/^Retry · /);
    }
    expect(retry.buttons[0].label).toMatch(/^Try 1 \w+ for 1 /);
    await press(retry, /Type an offer/);
    await fake.submit(user, { trade: retry.buttons[0].label.slice('Try '.length).split(' (')[0] });
    const solution = await sees(/comes back in a few days/);

    await press(solution, /Next puzzle/);
    await press(await sees(/^What to ask for/), /for/);
    await sees(/Your puzzle rating/);

    await fake.type(user, '/chips daily');
    await press(await sees(/one attempt/), /^Play/);
    await press(await passUntil(/In your seat the planner gained/), /Join the board/);
    await fake.type(user, '/chips daily');
    await press(await sees((each) => !each.direct && each.text.includes('the planner gained')), /Share/);
    await sees(/^Posted/);
    expect(fake.publicMessages().at(-1).text).toContain('0% of the planner’s gain');

    await play();
    await fake.type(user, '/chips stats');
    const { files } = await sees((each) => each.files.some(({ name }) => name === 'progress.png'));
    expect(Buffer.from(files[0].bytes.subarray(1, 4)).toString()).toBe('PNG');
    expect(await store.practice.list(`listed:${platform}:${user.space}`)).toMatchObject([{ body: 'true' }]);
    expect(fake.violations).toEqual([]);
  },
);
