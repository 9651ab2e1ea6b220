import { setTimeout as sleep } from 'node:timers/promises';
import {
  Client,
  Events,
  GatewayDispatchEvents,
  GatewayIntentBits,
  Options,
  SimpleShardingStrategy,
  Status,
} from 'discord.js';
import { ChatError } from '../../chat/port.js';
import { reasonOf } from './errors.js';
import type { DiscordOptions } from './options.js';

/** Interactions arrive while the list of servers is still loading. */
const HEARING: readonly Status[] = [Status.Ready, Status.WaitingForGuilds];
/** On a dead network a socket waits half a minute for its goodbye to be answered. */
const GOODBYE_MS = 2000;

/** One login. discord.js shards it, and resumes it when a socket drops. */
export class Gateway {
  readonly #client: Client;
  #closed = false;

  constructor(
    private readonly options: DiscordOptions,
    onInteraction: (payload: unknown) => void,
  ) {
    const { apiUrl, log } = options;
    const onlyTheBot = { maxSize: 0, keepOverLimit: ({ id }: { id: string }): boolean => id === this.#client.user?.id };
    this.#client = new Client({
      intents: [GatewayIntentBits.Guilds],
      shards: 'auto',
      rest: apiUrl === undefined ? {} : { api: apiUrl.replace(/\/+$/, '') },
      // We read nothing from these caches, and they would grow with every person and message.
      makeCache: Options.cacheWithLimits({
        MessageManager: 0,
        GuildMemberManager: onlyTheBot,
        UserManager: onlyTheBot,
        ThreadMemberManager: 0,
      }),
      ws: {
        buildStrategy: (manager) => {
          // A shard that is between two attempts survives `destroy` and connects again, for ever.
          // Each attempt begins by asking for its session, so once closed we leave that question unanswered.
          const retrieve = manager.options.retrieveSessionInfo;
          manager.options.retrieveSessionInfo = (shard) => (this.#closed ? new Promise(() => {}) : retrieve(shard));
          return new SimpleShardingStrategy(manager);
        },
      },
    });
    // The raw event comes before discord.js builds its own objects, and is not held back until every server has loaded.
    this.#client.ws.on(GatewayDispatchEvents.InteractionCreate, onInteraction);
    this.#client.on(Events.Error, (error) => log.error({ reason: reasonOf(error) }, 'discord.js failed'));
    this.#client.on(Events.ShardError, (error, shard) =>
      log.warn({ shard, reason: reasonOf(error) }, 'A Discord socket failed'),
    );
    this.#client.on(Events.ShardResume, (shard) => log.info({ shard }, 'Reconnected to Discord'));
    this.#client.on(Events.ShardDisconnect, ({ code }, shard) => {
      log.error({ shard, code }, 'Discord closed the connection for good. Run "chiptable doctor", then restart');
    });
  }

  async open(): Promise<void> {
    try {
      await this.#client.login(this.options.token);
    } catch (error) {
      await this.close();
      throw new ChatError('retry', `Could not log in to Discord: ${reasonOf(error)}`);
    }
  }

  isOnline(): boolean {
    const { shards } = this.#client.ws;
    return !this.#closed && shards.size > 0 && shards.every((shard) => HEARING.includes(shard.status));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.race([this.#client.destroy(), sleep(GOODBYE_MS, undefined, { ref: false })]);
  }
}
