import { ChatError, type ChatPort } from '../../chat/port.js';
import { Connection } from './connection.js';
import { Directory } from './directory.js';
import { toChatError, tokenFailure } from './errors.js';
import { Files } from './files.js';
import { Inbox } from './inbox.js';
import type { SlackOptions } from './options.js';
import { Outbox } from './outbox.js';
import { Pacer } from './pacer.js';
import { identitySchema } from './payloads.js';
import { isDirectChannel, targetOf } from './refs.js';
import { ResponseUrls } from './response-urls.js';
import { webClient } from './web.js';

/** A port serves once. Its commands come from the app's manifest, since a bot cannot register them. */
export function createSlackPort(options: SlackOptions): ChatPort {
  const web = webClient(options, options.log);
  const pacer = new Pacer(options);
  const responseUrls = new ResponseUrls(options);
  const directory = new Directory(web, pacer);
  const files = new Files(web, pacer, options);
  const outbox = new Outbox(web, pacer, responseUrls, directory, files);
  const classed = (error: unknown): Promise<never> => Promise.reject(toChatError(error, options.speed));
  let connection: Connection | null = null;

  return {
    platform: 'slack',

    async start(receiver) {
      const identity = await web.auth
        .test()
        .then((answer) => identitySchema.parse(answer))
        .catch((error) => Promise.reject(tokenFailure('SLACK_BOT_TOKEN', error)));
      pacer.assertOpen();
      const inbox = new Inbox({ options, web, responseUrls, directory, files, outbox }, receiver, identity);
      connection = new Connection(options, identity, (body) => inbox.take(body));
      await connection.open();
    },

    async stop() {
      pacer.close();
      await connection?.close();
    },

    isOnline: () => connection?.isOnline ?? false,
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
