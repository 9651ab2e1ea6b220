import { LRUCache } from 'lru-cache';
import type { MessageRef } from '../../chat/platform.js';
import { httpFailure, MESSAGE_LIMIT, rateLimited, refusal, toChatError } from './errors.js';
import type { SlackOptions } from './options.js';
import { fetchFromSlack } from './web.js';

/** Slack's "Handling user interaction": five responses within 30 minutes. We stop a minute early. */
const USES = 5;
const LIFE_MS = 29 * 60_000;
/** Uses that a new message leaves alone, for edits of the card that was clicked. */
const RESERVE = 2;
const KEPT = 5000;
const KEPT_PER_DM = 4;

/** A response_url. It is a credential, so it lives only in memory and is never logged. */
export class ResponseUrl {
  private uses = USES;
  private readonly expiresAt = Date.now() + LIFE_MS;

  constructor(
    private readonly url: string,
    private readonly options: SlackOptions,
  ) {}

  get left(): number {
    return Date.now() < this.expiresAt ? this.uses : 0;
  }

  /** False if it is used up, too old or refused, so that the caller takes another way. Throws only `retry`. */
  async post(body: object): Promise<boolean> {
    if (this.left === 0) return false;
    this.uses -= 1;
    try {
      await this.request(body);
      return true;
    } catch (cause) {
      const { kind, message: reason } = toChatError(cause);
      if (kind === 'retry') throw cause;
      if (kind !== 'gone') this.options.log.warn({ platform: 'slack', reason }, 'A response was refused');
      this.uses = 0;
      return false;
    }
  }

  private async request(body: object): Promise<void> {
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    const { status, headers, body: answer } = await fetchFromSlack(this.url, init, this.options);
    // The answer is a bare word, or JSON like the Web API's.
    const words = answer.toString().trim();
    const code = /"error"\s*:\s*"(\w+)"/.exec(words)?.[1] ?? /^\w{1,60}$/.exec(words)?.[0] ?? 'ok';
    if (status === 429 && code !== MESSAGE_LIMIT)
      throw rateLimited(Number(headers.get('retry-after')) || 1, this.options.speed ?? 1);
    if (status === 200 && code === 'ok') return;
    throw code === 'ok' || status >= 500 ? httpFailure(status) : refusal(code);
  }
}

/** The response_urls of recent clicks, in bounded memory. */
export class ResponseUrls {
  private readonly byMessage = new LRUCache<MessageRef, ResponseUrl>({ max: KEPT });
  private readonly byForm = new LRUCache<string, ResponseUrl>({ max: KEPT });
  private readonly byDm = new LRUCache<string, ResponseUrl[]>({ max: KEPT });

  constructor(private readonly options: Pick<SlackOptions, 'overflow'>) {}

  keepForMessage(ref: MessageRef, responseUrl: ResponseUrl): void {
    this.byMessage.set(ref, responseUrl);
  }

  /** Anyone's click can edit a message. It must never carry a reply, which would go to whoever clicked. */
  forMessage(ref: MessageRef): ResponseUrl | undefined {
    const responseUrl = this.byMessage.get(ref);
    return responseUrl?.left ? responseUrl : undefined;
  }

  keepForForm(userId: string, ref: MessageRef, responseUrl: ResponseUrl): void {
    this.byForm.set(`${userId} ${ref}`, responseUrl);
  }

  forForm(userId: string, ref: MessageRef): ResponseUrl | undefined {
    return this.byForm.get(`${userId} ${ref}`);
  }

  /** Only for a response_url that is known to come from this person's DM with the bot. */
  keepForDm(userId: string, responseUrl: ResponseUrl): void {
    const live = (this.byDm.get(userId) ?? []).filter((kept) => kept.left > RESERVE);
    this.byDm.set(userId, [...live, responseUrl].slice(-KEPT_PER_DM));
  }

  /** The oldest with a use to spare, since the newest card is the likeliest to be edited. */
  forDm(userId: string): ResponseUrl | undefined {
    if (this.options.overflow === 'off') return undefined;
    return this.byDm.get(userId)?.find((responseUrl) => responseUrl.left > RESERVE);
  }
}
