import { type MonitoredPort, SendMonitor } from '../../chat/blocked.js';
import { ChatError } from '../../chat/port.js';
import { Connection } from './connection.js';
import { Directory } from './directory.js';
import { isTokenFault, toChatError, tokenFailure } from './errors.js';
import { Files } from './files.js';
import { signIn } from './identity.js';
import { Inbox } from './inbox.js';
import type { SlackOptions } from './options.js';
import { Outbox } from './outbox.js';
import { Pacer } from './pacer.js';
import { isDirectChannel, targetOf } from './refs.js';
import { ResponseUrls } from './response-urls.js';
import { webClient } from './web.js';

/** An idle bot would otherwise not learn that its token was revoked until a class needed it. */
const CHECK_TOKEN_MS = 60_000;

/** A port serves once. Its commands come from the app's manifest, since a bot cannot register them. */
export function createSlackPort(options: SlackOptions): MonitoredPort {
  const { speed = 1 } = options;
  const monitor = new SendMonitor(() => performance.now() * speed);
  const web = webClient(options, options.log);
  const pacer = new Pacer(options);
  const responseUrls = new ResponseUrls(options);
  const directory = new Directory(web, pacer);
  const files = new Files(web, pacer, options);
  const outbox = new Outbox(web, pacer, responseUrls, directory, files, monitor, speed);
  const classed = (error: unknown): Promise<never> => Promise.reject(toChatError(error, speed));
  let connection: Connection | null = null;
  let tokenTimer: NodeJS.Timeout | undefined;
  const checkToken = (): void =>
    void web.auth.test().catch((cause: unknown) => {
      const error = toChatError(cause);
      if (isTokenFault(error)) monitor.noteFailure(error);
    });

  return {
    platform: 'slack',

    async start(receiver) {
      const identity = await signIn(web).catch((error) =>
        Promise.reject(tokenFailure('SLACK_BOT_TOKEN', error, speed)),
      );
      pacer.assertOpen();
      const inbox = new Inbox({ options, web, responseUrls, directory, files, outbox }, receiver, identity);
      connection = new Connection(options, identity, (body) => inbox.take(body));
      await connection.open();
      pacer.assertOpen();
      tokenTimer = setInterval(checkToken, CHECK_TOKEN_MS / speed).unref();
    },

    async stop() {
      pacer.close();
      clearInterval(tokenTimer);
      await connection?.close();
    },

    isOnline: () => connection?.isOnline ?? false,
    blocked: () => monitor.blocked,
    send: (to, outgoing) => outbox.send(to, outgoing).catch(classed),
    edit: (ref, outgoing) => outbox.edit(ref, outgoing).catch(classed),

    /** A Slack thread has no title, and exists from its first reply. */
    async openThread(under) {
      const target = targetOf(under);
      if (target.kind !== 'message' || isDirectChannel(target.channel)) {
        throw new ChatError('forbidden', 'A thread needs a message in a channel.');
      }
      return { channel: target.channel, thread: target.thread ?? target.ts };
    },
  };
}
