import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** `before`: the server never gets the statement. `after`: it does, and its answer is lost. `late`: it gets it after the drop. */
export type Cut = 'before' | 'after' | 'late';

const READY = Buffer.from('Z\0\0\0\x05I');
const FAREWELL = 'SFATAL\0C57P01\0Mterminating connection due to administrator command\0\0';
const ENDED = Buffer.from(`E\0\0\0${String.fromCharCode(FAREWELL.length + 4)}${FAREWELL}`);

/** A loopback relay to the test server, which can drop connections. */
export async function flakyLink(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const server = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = new Set<Socket>();
  const state = { down: false, cuts: 0, endsNext: false, trap: null as { text: string; cut: Cut } | null };

  const relay = createServer({ noDelay: true }, (client) => {
    if (state.down) return void client.destroy();
    const upstream = connect({ ...server, noDelay: true });
    let doomed: Cut | null = null;
    for (const socket of [client, upstream]) sockets.add(socket.on('error', () => {}));
    upstream.on('close', () => client.destroy());
    upstream.on('data', (data) => {
      if (doomed) return void upstream.destroy();
      if (!state.endsNext || !data.includes(READY)) return void client.write(data);
      state.endsNext = false;
      state.cuts++;
      client.end(Buffer.concat([data, ENDED]));
    });
    client.on('close', () => doomed === 'late' || upstream.destroy());
    client.on('data', (data) => {
      if (state.trap === null || !data.includes(state.trap.text)) return void upstream.write(data);
      doomed = state.trap.cut;
      state.trap = null;
      state.cuts++;
      if (doomed === 'after') return void upstream.write(data);
      if (doomed === 'late') setTimeout(() => upstream.write(data), 200);
      client.destroy();
    });
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  url.host = `127.0.0.1:${(relay.address() as AddressInfo).port}`;

  const setDown = (down: boolean) => {
    state.down = down;
    if (down) for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    setDown(true);
    relay.close();
  });
  return {
    url: url.href,
    setDown,
    cuts: () => state.cuts,
    /** The server ends the next connection in the very packet that says it is ready. */
    endNextAtOnce() {
      state.endsNext = true;
    },
    cutAt(text: string, cut: Cut) {
      state.trap = { text, cut };
    },
  };
}
