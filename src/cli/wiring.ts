/** Turns settings into the parts of a running bot. */

import { systemClock } from '../base/clock.js';
import { cryptoRandom } from '../base/crypto-random.js';
import type { Log } from '../base/log.js';
import type { World } from '../bot/context/services.js';
import type { ChatPort } from '../chat/port.js';
import { openStore } from '../store/open-store.js';
import type { Store } from '../store/store.js';
import { threadWorkers } from '../workers/pool.js';
import type { Settings } from './settings.js';
import { webPortsFor } from './web-port.js';

async function modelFor(settings: Settings, store: Store, log: Log): Promise<World['model']> {
  if (!(settings.GEMINI_API_KEY ?? settings.OPENAI_API_KEY ?? settings.OPENAI_BASE_URL)) return null;
  const { openModel, startOfDay } = await import('../models/open-model.js');
  return openModel(settings, { log, callsToday: await store.modelCalls.countSince(startOfDay(Date.now())) });
}

export async function openWorld(settings: Settings, log: Log): Promise<World> {
  const store = await openStore(settings.DATABASE_URL);
  const model = await modelFor(settings, store, log);
  const live = { clock: systemClock, random: cryptoRandom, effort: 1, charts: true, throttle: true };
  return { ...live, store, log, model, workers: threadWorkers(), hosts: settings.CLASS_HOSTS };
}

export async function closeWorld({ workers, store }: World): Promise<void> {
  await workers.close();
  await store.close();
}

/** A platform's SDK is loaded only if it has tokens. */
export async function portsFor(settings: Settings, log: Log): Promise<ChatPort[]> {
  const { DISCORD_TOKEN: token, SLACK_BOT_TOKEN: botToken, SLACK_APP_TOKEN: appToken, CHAT_SPEED: speed } = settings;
  const ports: ChatPort[] = [];
  if (token !== undefined) {
    const { createDiscordPort } = await import('../platforms/discord/port.js');
    ports.push(
      createDiscordPort({
        token,
        log,
        speed,
        apiUrl: settings.DISCORD_API_URL,
        requestsPerSecond: settings.DISCORD_REQUESTS_PER_SECOND,
        threadsPerFiveMinutes: settings.DISCORD_THREADS_PER_FIVE_MINUTES,
        followUpsPerMinute: settings.DISCORD_FOLLOW_UPS_PER_MINUTE,
        dmsPerMinute: settings.DISCORD_DMS_PER_MINUTE,
      }),
    );
  }
  if (botToken !== undefined && appToken !== undefined) {
    const { createSlackPort } = await import('../platforms/slack/port.js');
    const limits = {
      postsPerMinute: settings.SLACK_POSTS_PER_MINUTE,
      channelPostsPerMinute: settings.SLACK_CHANNEL_POSTS_PER_MINUTE,
    };
    const { SLACK_API_URL: apiUrl, SLACK_OVERFLOW: overflow } = settings;
    ports.push(createSlackPort({ botToken, appToken, log, speed, limits, apiUrl, overflow }));
  }
  return [...ports, ...(await webPortsFor(settings, log))];
}
