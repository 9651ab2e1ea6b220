/** A class in real time, beside one person who floods the bot during every other half-minute. */
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../src/base/time.js';
import { crowdOn, holdClass, paceOf } from './load-class.js';
import { type Figures, type Platform, quantile, rounded, startBot, trouble, withStore } from './load-rig.js';

const SPELL = 30 * SECOND;
const EACH_SECOND = 20;
/** `/chips play` gives them a new game, with new advice to ask for, whenever the last has ended. */
const FLOOD = [
  'advise',
  'coach 1 red for 1 green',
  'coach accept',
  'status',
  'stats',
  'advise',
  'pass',
  'decline',
  'play bots=2',
];

export async function measureFlood(platform: Platform, size: number, speed: number): Promise<Figures> {
  const bot = await startBot(platform, speed);
  const { fake } = bot;
  const [crowd, flooder] = [crowdOn(fake, speed), fake.addUser('Flooder')];
  let [startedAt, began, sent, turnedAway, over] = [0, 0, 0, 0, false];
  const isFlooding = (at: number): boolean => Math.floor((at - began) / SPELL) % 2 === 1;
  fake.onMessage(({ privateTo, text }) => {
    if (privateTo === flooder.id && text.includes('too much at once')) turnedAway += 1;
  });
  const flood = async (): Promise<void> => {
    for (; !over; await sleep(SECOND / EACH_SECOND)) {
      if (isFlooding(performance.now())) void fake.type(flooder, `/chips ${FLOOD[sent++ % FLOOD.length]}`, 'dm');
    }
  };
  const people = await holdClass(crowd, fake, size, () => {
    [startedAt, began] = [Date.now(), performance.now()];
    void flood();
  });
  over = true;
  const moves = people.flatMap(({ decisions }) => [...decisions.values()]).filter(({ confirmedAt }) => confirmedAt);
  const confirmations = (flooding: boolean): number[] => {
    const times = moves
      .filter(({ sentAt }) => isFlooding(sentAt) === flooding)
      .map((each) => each.confirmedAt - each.sentAt);
    return [0.5, 0.99].map((share) => quantile(times, share));
  };
  const figures = {
    'the flooder sent': sent,
    'share turned away': rounded(turnedAway / sent),
    'others’ move to confirmation p50, p99, calm, ms': confirmations(false),
    'others’ move to confirmation p50, p99, flooded, ms': confirmations(true),
    ...(await withStore(bot, (store) => paceOf(store, people, startedAt, speed))),
    ...trouble(bot),
  };
  crowd.stop();
  await bot.stop();
  return figures;
}
