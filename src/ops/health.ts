import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Registry } from 'prom-client';

/**
 * `offline`: a bot has lost a platform, or a worker its database, and is trying to get it back.
 * `blocked`: clicks arrive, but a platform takes none of our messages, as when its token is revoked.
 */
export type Status = 'starting' | 'standby' | 'ready' | 'offline' | 'blocked' | 'stopping';

export interface HealthServer {
  readonly port: number;
  close(): void;
}

type Reply = readonly [code: number, type: string, body: string];

function json(code: number, body: object): Reply {
  return [code, 'application/json', `${JSON.stringify(body)}\n`];
}

async function replyTo({ method, url = '' }: IncomingMessage, status: Status, metrics: Registry): Promise<Reply> {
  if (method !== 'GET' && method !== 'HEAD') return json(405, { error: 'Use GET.' });
  switch (url.split('?')[0]) {
    case '/healthz':
      return json(200, { status });
    case '/readyz':
      return json(status === 'ready' ? 200 : 503, { status });
    case '/metrics':
      return [200, metrics.contentType, await metrics.metrics()];
    default:
      return json(404, { error: 'Try /healthz, /readyz or /metrics.' });
  }
}

/** Healthy means that the process answers, so that nothing restarts a standby, or a bot that waits for a platform. */
export async function serveHealth(
  address: { readonly host: string; readonly port: number },
  status: () => Status,
  metrics: Registry,
): Promise<HealthServer> {
  const server = createServer((request, response) => {
    void replyTo(request, status(), metrics)
      .catch(() => json(500, { error: 'The metrics could not be collected.' }))
      .then(([code, type, body]) => response.writeHead(code, { 'content-type': type }).end(body));
  });
  await once(server.listen(address), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
