/** Two bots side by side, one with a long history, and the same people playing the same way on each. */
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { openDatabase } from '../src/store/open-store.js';
import { Crowd } from '../tests/fakes/crowd.js';
import { type Bot, type Figures, type Platform, quantile, rounded, startBot, trouble } from './load-rig.js';

const TABLES = 10;
const ROUNDS = 5;
/** The quotas are all but lifted, so that a move's time is the bot's own work. */
const SPEED = 1000;

async function playRound(crowd: Crowd): Promise<void> {
  const games: Promise<unknown>[] = [];
  for (let table = 0; table < TABLES; table += 1) {
    const [host, ...guests] = crowd.people.slice(table * 3, table * 3 + 3);
    const lobby = await crowd.open(host, '/chips play mode=none');
    games.push(host.play(), ...guests.map((guest) => guest.play(lobby)));
  }
  await Promise.all(games);
}

/** Copies the games that have been played, events, receipts and all, so that their players own the whole history. */
async function multiplyGames({ databaseUrl }: Bot, games: number): Promise<void> {
  const database = await openDatabase(databaseUrl);
  for (let copy = 1; copy < games / TABLES; copy += 1) {
    const id = `"streamId" || '-${copy}'`;
    const originals = `"streamId" IN (SELECT "id" FROM "Stream" WHERE "id" NOT LIKE '%-%')`;
    const statements = [
      `INSERT INTO "Stream" SELECT "id" || '-${copy}', "kind", "platform", "space", NULL, "version", "version", NULL, NULL,
        "createdAt" - ${copy}, "endedAt" - ${copy} FROM "Stream" WHERE "id" NOT LIKE '%-%'`,
      `INSERT INTO "Event" SELECT ${id}, "version", "type", "at", replace("body", "streamId", ${id}), "appendId" FROM "Event" WHERE ${originals}`,
      `INSERT INTO "Member" SELECT ${id}, "personId" FROM "Member" WHERE ${originals}`,
      `INSERT INTO "Receipt" SELECT ${id}, "key", "body" FROM "Receipt" WHERE ${originals}`,
    ];
    await database.write(async (tables) => {
      for (const sql of statements) await tables.$executeRawUnsafe(sql);
    });
    // The fakes are served by this process, and a bot drops a socket that is silent for long.
    await nextTurn();
  }
  await database.close();
}

export async function measureHistory(platform: Platform, games: number): Promise<Figures> {
  const bots = await Promise.all([startBot(platform, SPEED), startBot(platform, SPEED)]);
  const crowds = bots.map(({ fake }) => new Crowd(fake, { think: (_, random) => 600 + 600 * random() }));
  for (const crowd of crowds) crowd.addMany(TABLES * 3);
  // A first round warms both up, and gives the games to copy.
  await Promise.all(crowds.map(playRound));
  await sleep(20_000);
  await multiplyGames(bots[1], games);
  await sleep(5000);
  const [began, cpuBefore] = [performance.now(), bots.map((bot) => bot.cpuSeconds('main'))];
  for (let round = 0; round < ROUNDS; round += 1) await Promise.all(crowds.map(playRound));
  const [empty, full] = crowds.map((crowd, index) => {
    const moves = crowd.people.flatMap(({ decisions }) => [...decisions.values()]);
    const times = moves
      .filter(({ sentAt, confirmedAt }) => sentAt > began && confirmedAt)
      .map((each) => each.confirmedAt - each.sentAt);
    const cpuMs = rounded((1000 * (bots[index].cpuSeconds('main') - cpuBefore[index])) / times.length);
    return {
      moves: times.length,
      medianMs: quantile(times, 0.5),
      p90Ms: quantile(times, 0.9),
      cpuMs,
      ...trouble(bots[index]),
    };
  });
  for (const crowd of crowds) crowd.stop();
  await Promise.all(bots.map((bot) => bot.stop()));
  return {
    'almost empty': empty,
    [`${games} games`]: full,
    'median time from move to confirmation, full / empty': rounded(full.medianMs / empty.medianMs),
    'main thread’s CPU a move, full / empty': rounded(full.cpuMs / empty.cpuMs),
  };
}
