import { Socket } from 'node:net';
import pg from 'pg';
import { PATIENCE_MS } from '../database.js';

/** Advisory locks take two numbers. The first is ours, "CHIP" in ASCII. */
export const ADVISORY_LOCKS = { migration: [0x43484950, 1], bot: [0x43484950, 2] };

/**
 * A link that is silent for `silenceMs` is cut; zero waits for ever. node-postgres's own query timeout would leave the
 * connection in the pool with its transaction open, where a later write could join it and be lost.
 */
export function clientConfig(url: string, silenceMs: number): pg.ClientConfig {
  return {
    connectionString: url,
    fallback_application_name: 'chiptable',
    connectionTimeoutMillis: PATIENCE_MS * 2,
    keepAlive: true,
    keepAliveInitialDelayMillis: PATIENCE_MS,
    stream: (): Socket => {
      const socket = new Socket();
      return socket.setTimeout(silenceMs, () => socket.destroy());
    },
  };
}

/** A drop also fails the next query, which is where it is handled. Unheard, its event would end the process. */
function ignoreDrop(): void {}

/** The pool stops listening to a connection when it lends it, and the borrower may start a moment too late. */
export function openPool(config: pg.PoolConfig): pg.Pool {
  return new pg.Pool(config).on('error', ignoreDrop).on('connect', (client) => client.on('error', ignoreDrop));
}

/** A connection of its own, outside the pool. The caller ends it. */
export async function connectClient(url: string, silenceMs: number): Promise<pg.Client> {
  const client = new pg.Client(clientConfig(url, silenceMs));
  client.on('error', ignoreDrop);
  try {
    await client.connect();
  } catch (error) {
    await client.end();
    throw error;
  }
  return client;
}
