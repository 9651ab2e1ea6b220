import { LRUCache } from 'lru-cache';
import type { Clock } from '../base/clock.js';
import { SECOND } from '../base/time.js';
import type { Input } from '../chat/input.js';
import type { MessageRef } from '../chat/platform.js';
import { ChatError, type ChatPort, type Outgoing, type Sent } from '../chat/port.js';

/** A card stays this long after a click, so that its reader sees the click land, and a double click hits nothing new. */
const STAYS_FOR = SECOND;
/** Someone who clicked this recently is still looking at that message. */
const LOOKING_FOR = 5 * SECOND;
const BUSY_WAIT = SECOND / 4;
const MOST_KEPT = { max: 20_000 };

interface Latest {
  /** Null for a Discord DM. */
  readonly space: string | null;
  readonly direct: boolean;
  readonly actedAt: number;
  readonly clicked: MessageRef | null;
  /** They pressed a button in public, so no card of theirs is showing the result. */
  readonly inPublic: boolean;
  ref: MessageRef | null;
}

export interface Reader {
  readonly userId: string;
  readonly space: string;
}

/** The private message in front of each person on one platform: the last that they clicked, or were answered with. */
export class LatestMessages {
  private readonly byUser = new LRUCache<string, Latest>(MOST_KEPT);
  /** The post that has taken each message over. No other may edit it. */
  private readonly owners = new LRUCache<MessageRef, string>(MOST_KEPT);
  /** Messages that must not be taken over, such as a host's desk. */
  private readonly reserved = new LRUCache<MessageRef, true>(MOST_KEPT);
  private readonly beingEdited = new Map<Outgoing, MessageRef>();

  constructor(
    private readonly port: ChatPort,
    private readonly clock: Clock,
  ) {}

  /** Gives the same input, having noted where its sender is and what they are answered with. */
  watch(input: Input): Input {
    const { sender, source, direct } = input;
    const clicked = source?.private ? source.ref : null;
    const inPublic = source?.private === false;
    const latest: Latest = { space: sender.space, direct, actedAt: this.clock.now(), clicked, inPublic, ref: clicked };
    this.byUser.set(sender.userId, latest);
    const reply: Input['reply'] = async (card) => {
      const ref = await input.reply(card);
      latest.ref = card.files?.length ? null : ref;
      return ref;
    };
    return { ...input, reply };
  }

  isInDm({ userId }: Reader): boolean {
    return this.byUser.get(userId)?.direct ?? false;
  }

  /** The message that a new card can replace. In a DM a new message notifies, so one is replaced only as they look at it. */
  replaceable({ userId, space }: Reader): MessageRef | null {
    const latest = this.byUser.get(userId);
    if (!latest?.ref || this.reserved.has(latest.ref) || (latest.space ?? space) !== space) return null;
    if (!latest.direct) return this.port.quietReplies ? latest.ref : null;
    return latest.ref === latest.clicked && this.clock.now() < latest.actedAt + LOOKING_FOR ? latest.ref : null;
  }

  /** The earliest that a new card may follow the reader's last action. */
  settledAt(reader: Reader): number {
    const latest = this.byUser.get(reader.userId);
    if (latest === undefined || latest.inPublic) return 0;
    // A command's answer may be on its way, and will then be the message to replace.
    return this.replaceable(reader) !== null || this.port.quietReplies ? latest.actedAt + STAYS_FOR : 0;
  }

  /** When to look again, if an edit is in flight that could land on top of the new card. */
  busyUntil(reader: Reader): number {
    const ref = this.replaceable(reader);
    return ref !== null && [...this.beingEdited.values()].includes(ref) ? this.clock.now() + BUSY_WAIT : 0;
  }

  /** Edits a message for a post, unless another has taken it over. */
  edit(ref: MessageRef, owner: string, outgoing: Outgoing): Promise<Sent> {
    if (this.isTakenFrom(ref, owner)) return Promise.reject(new ChatError('gone', 'A newer card is in that message.'));
    return this.track(ref, outgoing, () => (this.isTakenFrom(ref, owner) ? null : outgoing.render()));
  }

  /** Puts a new post's card in an old message. */
  replace(ref: MessageRef, owner: string, outgoing: Outgoing): Promise<Sent> {
    return this.track(ref, outgoing, () => {
      const card = outgoing.render();
      if (card !== null) this.owners.set(ref, owner);
      return card;
    });
  }

  /** After a restart, only a click tells us which of the posts that have used a message is in it now. */
  clickedAs(ref: MessageRef, owner: string): void {
    if (!this.owners.has(ref)) this.owners.set(ref, owner);
  }

  isTakenFrom(ref: MessageRef, owner: string): boolean {
    return (this.owners.get(ref) ?? owner) !== owner;
  }

  /** A card went out as a new message, since there was none to replace. */
  sent({ userId }: Reader, ref: MessageRef): void {
    const latest = this.byUser.get(userId);
    if (latest !== undefined) latest.ref = ref;
  }

  reserve(ref: MessageRef): void {
    this.reserved.set(ref, true);
  }

  /** An edit is in flight from the moment that its card is drawn. Until then it only waits for a slot. */
  private track(ref: MessageRef, outgoing: Outgoing, draw: Outgoing['render']): Promise<Sent> {
    const render: Outgoing['render'] = () => {
      const card = draw();
      if (card !== null) this.beingEdited.set(outgoing, ref);
      return card;
    };
    return this.port.edit(ref, { ...outgoing, render }).finally(() => this.beingEdited.delete(outgoing));
  }
}
