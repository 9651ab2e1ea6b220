import { setTimeout as sleep } from 'node:timers/promises';
import type { WebSocketShardEvents } from '@discordjs/ws';
import {
  Client,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  GatewayIntentBits,
  GatewayOpcodes,
  Options,
  SimpleShardingStrategy,
  Status,
} from 'discord.js';
import { ChatError } from '../../chat/port.js';
import { reasonOf } from './errors.js';
import { Heartbeat } from './heartbeat.js';
import type { DiscordOptions } from './options.js';

/** Interactions arrive while the list of servers is still loading. */
const RECEIVING: readonly Status[] = [Status.Ready, Status.WaitingForGuilds];
/** On a dead network a socket waits half a minute for its close frame to be answered. */
const CLOSE_TIMEOUT_MS = 2000;
/** The bot has outgrown its shards. A new login asks Discord how many it needs now. */
const RESHARD: readonly number[] = [GatewayCloseCodes.InvalidShard, GatewayCloseCodes.ShardingRequired];
// discord.js does not export this name, and importing it would load a second copy of its socket library.
const HEARTBEAT_ACK = 'heartbeat' as WebSocketShardEvents.HeartbeatComplete;

/** One login. discord.js shards it, and resumes it when a socket drops. */
export class Gateway {
  readonly #client: Client;
  #heartbeat: Heartbeat | null = null;
  #opened = false;
  #closed = false;

  constructor(
    private readonly options: DiscordOptions,
    onInteraction: (payload: unknown) => void,
    onReshard: () => void,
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
          // Each attempt begins by asking for its session, so once closed we give it a promise that never settles.
          const retrieve = manager.options.retrieveSessionInfo;
          manager.options.retrieveSessionInfo = (shard) => (this.#closed ? new Promise(() => {}) : retrieve(shard));
          const heartbeat = new Heartbeat(
            () => this.#client.ws.shards.filter(({ status }) => RECEIVING.includes(status)).keys(),
            async (shard) =>
              manager.send(shard, { op: GatewayOpcodes.Heartbeat, d: (await retrieve(shard))?.sequence ?? null }),
          );
          manager.on(HEARTBEAT_ACK, ({ shardId }) => heartbeat.acknowledged(shardId));
          this.#heartbeat = heartbeat;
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
      if (RESHARD.includes(code)) {
        if (this.#opened && !this.#closed) onReshard();
      } else log.error({ shard, code }, 'Discord closed the connection for good. Run "chiptable doctor", then restart');
    });
  }

  async open(): Promise<void> {
    try {
      await this.#client.login(this.options.token);
      this.#opened = true;
    } catch (error) {
      await this.close();
      throw new ChatError('retry', `Could not log in to Discord: ${reasonOf(error)}`);
    }
  }

  isOnline(): boolean {
    const { shards } = this.#client.ws;
    const receiving = shards.size > 0 && shards.every((shard) => RECEIVING.includes(shard.status));
    return !this.#closed && receiving && this.#heartbeat?.isAlive === true;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#heartbeat?.stop();
    await Promise.race([this.#client.destroy(), sleep(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
  }
}
