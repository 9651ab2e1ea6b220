/** One class after another in one process: whether its memory keeps rising. */
import { crowdOn, holdClass, reports } from './load-class.js';
import { type Figures, type Platform, startBot, trouble } from './load-rig.js';

/** Each class ends with its debrief and export. New people each time, so that nothing kept about a person can hide in a cache. */
export async function measureMemory(
  platform: Platform,
  size: number,
  speed: number,
  { classes, rounds }: { classes: number; rounds: number },
): Promise<Figures> {
  const bot = await startBot(platform, speed);
  const peaks: number[] = [];
  for (let held = 0; held < classes; held += 1) {
    const crowd = crowdOn(bot.fake, speed);
    let peak = 0;
    const sampling = setInterval(() => {
      peak = Math.max(peak, bot.megabytes('VmRSS'));
    }, 200);
    await holdClass(crowd, bot.fake, size, undefined, rounds);
    const inPlay = peak;
    await reports(bot, crowd.people[0]);
    clearInterval(sampling);
    crowd.stop();
    peaks.push(peak);
    console.error(`Class ${held + 1}: ${inPlay} MB in play, ${peak} MB with its reports`);
  }
  const figures = { 'peak of each class, MB': peaks, 'peak memory, MB': bot.megabytes('VmHWM'), ...trouble(bot) };
  await bot.stop();
  return figures;
}
