import type { WebClient } from '@slack/web-api';
import { LRUCache } from 'lru-cache';
import type { Place } from '../../base/place.js';
import { Blocked, type SendMonitor } from '../../chat/blocked.js';
import type { Card } from '../../chat/card.js';
import type { MessageRef } from '../../chat/platform.js';
import { ChatError, type Destination, type Outgoing, type Sent } from '../../chat/port.js';
import { hasControls, mentionsIn, type SlackMessage, toMessage } from './blocks.js';
import type { Directory } from './directory.js';
import { toChatError } from './errors.js';
import type { Files } from './files.js';
import type { Pacer } from './pacer.js';
import { postedSchema } from './payloads.js';
import { isDirectChannel, newTag, refOf, type Target, targetOf } from './refs.js';
import type { ResponseUrl, ResponseUrls } from './response-urls.js';

/** Keeps Slack from finding marks, names or links in the notification text, and from previewing a link. */
export const LITERAL = { mrkdwn: false, parse: 'none', unfurl_links: false, unfurl_media: false } as const;

const DROPPED: Sent = { kind: 'dropped' };

type Posted = Extract<Target, { kind: 'message' }>;

/** Whom to answer, and where they acted. */
export interface ReplyTarget {
  readonly userId: string;
  readonly place: Place;
  readonly direct: boolean;
  /** From this person's own click or command. */
  readonly responseUrl: ResponseUrl | undefined;
}

/** Sends each message by the Web API or by a response_url. The latter is outside the Web API's rate limits. */
export class Outbox {
  /** The channel and `ts` of messages sent by response_url, by tag. Slack tells us these only when one is clicked. */
  private readonly found = new LRUCache<string, Posted>({ max: 5000 });
  /** Cards whose files have not followed yet, by `Outgoing.key`, so that another attempt does not repeat the card. */
  private readonly unfinished = new LRUCache<string, Posted>({ max: 500 });

  constructor(
    private readonly web: WebClient,
    private readonly pacer: Pacer,
    private readonly responseUrls: ResponseUrls,
    private readonly directory: Directory,
    private readonly files: Files,
    private readonly monitor: SendMonitor,
    private readonly speed: number,
  ) {}

  locate(tag: string, message: Posted): void {
    this.found.set(tag, message);
  }

  async send(to: Destination, outgoing: Outgoing): Promise<Sent> {
    this.pacer.assertOpen();
    if (to.kind === 'place') return this.post(to.place, this.directory.ownerOf(to.place.channel), outgoing);
    const spare = this.pacer.isTight && this.monitor.blocked === null ? this.responseUrls.forDm(to.userId) : undefined;
    // Posting to a user id opens the DM.
    return (
      (spare && (await this.postByResponseUrl(spare, outgoing))) ??
      this.post({ channel: to.userId }, to.userId, outgoing)
    );
  }

  async edit(ref: MessageRef, outgoing: Outgoing): Promise<Sent> {
    this.pacer.assertOpen();
    const target = targetOf(ref);
    const responseUrl = this.responseUrls.forMessage(ref);
    if (responseUrl) {
      const card = outgoing.render();
      if (card === null) return DROPPED;
      const message = await this.redraw(card, target);
      if (await responseUrl.post({ ...message, ...LITERAL, replace_original: true })) return { kind: 'sent', ref };
    }
    const known = target.kind === 'tagged' ? this.found.get(target.tag) : target;
    if (known?.kind !== 'message') throw new ChatError('gone', 'Only a recent click on that message can change it.');
    const updated = await this.pacer.call('chat.update', outgoing.priority, async () => {
      const card = outgoing.render();
      if (card === null) return null;
      const message = await this.redraw(card, target);
      return this.web.chat.update({ channel: known.channel, ts: known.ts, parse: 'none', ...message });
    });
    return updated === null ? DROPPED : { kind: 'sent', ref };
  }

  async reply(replyTo: ReplyTarget, card: Card): Promise<MessageRef | null> {
    this.pacer.assertOpen();
    const { userId, direct, responseUrl } = replyTo;
    const outgoing: Outgoing = { render: () => card, priority: 'prompt', key: newTag() };
    const toDm = async (): Promise<MessageRef | null> => {
      const sent = await this.send({ kind: 'dm', userId }, outgoing);
      return sent.kind === 'sent' ? sent.ref : null;
    };
    if (card.files?.length) {
      // An ephemeral message cannot hold a file.
      const ref = await toDm();
      const pointer: Card = { blocks: [{ kind: 'text', text: 'I have sent that to you in a direct message.' }] };
      if (!direct) await this.postEphemeral(replyTo, pointer).catch(() => {});
      return ref;
    }
    if (!direct) return (await this.postEphemeral(replyTo, card)) ? null : toDm();
    // An ephemeral message is not stored, and a response_url needs no token, so this way may still be open.
    if (this.monitor.blocked !== null && (await this.postEphemeral(replyTo, card))) return null;
    // The player's clock is running, so they are answered as they would be in a channel, and not behind a queue of cards.
    if (this.pacer.isFull && (await this.postEphemeral(replyTo, card))) return null;
    // Replies to a flood of commands would otherwise queue without end, ahead of that person's next card.
    const diverted =
      responseUrl && this.pacer.isCrowded(userId) ? await this.postByResponseUrl(responseUrl, outgoing) : undefined;
    if (diverted?.kind === 'sent') return diverted.ref;
    try {
      return await toDm();
    } catch (error) {
      if (error instanceof Blocked && (await this.postEphemeral(replyTo, card))) return null;
      // Nobody retries a reply, so a 429 must not cost it while its own response_url lives.
      const limited = error instanceof ChatError && error.retryAfterMs !== null;
      const sent = limited && responseUrl ? await this.postByResponseUrl(responseUrl, outgoing) : undefined;
      if (sent?.kind !== 'sent') throw error;
      return sent.ref;
    }
  }

  /** An ephemeral message. False if there can be none there. */
  private async postEphemeral({ userId, place, responseUrl }: ReplyTarget, card: Card): Promise<boolean> {
    const message = { ...toMessage(card), ...(place.thread === undefined ? {} : { thread_ts: place.thread }) };
    // Left to its default, replace_original would put this private card in the place of a public one.
    const body = { ...message, ...LITERAL, response_type: 'ephemeral', replace_original: false };
    const byResponseUrl = async (): Promise<boolean> => (await responseUrl?.post(body).catch(() => false)) ?? false;
    const byApi = async (): Promise<boolean> => {
      try {
        await this.pacer.call('chat.postEphemeral', 'prompt', () =>
          this.web.chat.postEphemeral({ channel: place.channel, user: userId, parse: 'none', ...message }),
        );
        return true;
      } catch (error) {
        if (error instanceof ChatError && error.kind !== 'unknown') return false;
        throw error;
      }
    };
    // Only the Web API promises to put an ephemeral message in a thread. In the channel, a phone would not show it.
    if (place.thread !== undefined && this.pacer.hasRoomFor('chat.postEphemeral'))
      return (await byApi()) || byResponseUrl();
    return (await byResponseUrl()) || byApi();
  }

  /** A lasting message in the response_url's conversation, which must be the person's DM. Undefined if it cannot go so. */
  private async postByResponseUrl(responseUrl: ResponseUrl, outgoing: Outgoing): Promise<Sent | undefined> {
    const card = outgoing.render();
    if (card === null) return DROPPED;
    if (card.files?.length) return undefined;
    const tag = newTag();
    const body = { ...toMessage(card, { tag }), ...LITERAL, response_type: 'in_channel', replace_original: false };
    if (!(await responseUrl.post(body))) return undefined;
    return { kind: 'sent', ref: hasControls(card) ? refOf({ kind: 'tagged', tag }) : null };
  }

  /** `owner` is the person whose DM this is. */
  private async post(place: Place, owner: string | undefined, outgoing: Outgoing): Promise<Sent> {
    const direct = owner !== undefined;
    const key = `${place.channel} ${outgoing.key}`;
    const done = await this.pacer.post({ key: owner ?? place.channel, direct }, outgoing.priority, async () => {
      const card = outgoing.render();
      if (card === null) return null;
      return { card, posted: this.unfinished.get(key) ?? (await this.postCard(card, place, direct)) };
    });
    if (done === null) return DROPPED;
    const { card, posted } = done;
    if (direct) this.directory.noteDm(owner, posted.channel);
    if (card.files?.length) {
      this.unfinished.set(key, posted);
      const thread = posted.thread === undefined ? {} : { thread: posted.thread };
      await this.files.share(card.files, { channel: posted.channel, ...thread }, outgoing.priority);
      this.unfinished.delete(key);
    }
    return { kind: 'sent', ref: refOf(posted) };
  }

  private async postCard(card: Card, place: Place, direct: boolean): Promise<Posted> {
    const message = direct ? toMessage(card) : toMessage(card, { quiet: await this.quietNames(card) });
    const request = { channel: place.channel, ...message, ...LITERAL };
    const answer = await this.monitor.send(() =>
      this.web.chat
        .postMessage(place.thread ? { ...request, thread_ts: place.thread } : request)
        .catch((error: unknown) => Promise.reject(toChatError(error, this.speed))),
    );
    const posted = postedSchema.parse(answer);
    return { kind: 'message', channel: posted.channel, ts: posted.ts, thread: posted.message?.thread_ts };
  }

  private async redraw(card: Card, target: Target): Promise<SlackMessage> {
    if (target.kind === 'tagged') return toMessage(card, { tag: target.tag });
    const isPublic = target.kind === 'message' && !isDirectChannel(target.channel);
    return toMessage(card, isPublic ? { quiet: await this.quietNames(card) } : {});
  }

  /** In a channel every mention notifies, so those that should not are drawn as names. */
  private async quietNames(card: Card): Promise<Map<string, string>> {
    const quiet = mentionsIn(card).filter((userId) => !card.pings?.includes(userId));
    return new Map(await Promise.all(quiet.map(async (id) => [id, await this.directory.nameOf(id)] as const)));
  }
}
