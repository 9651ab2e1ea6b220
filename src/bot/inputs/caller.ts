import type { Venue } from '../../base/place.js';
import { type Card, notice } from '../../chat/card.js';
import type { CommandSpec } from '../../chat/command.js';
import type { Input } from '../../chat/input.js';
import { withLocalTimes } from '../../chat/local-times.js';
import type { Options } from '../../chat/parse-command.js';
import type { MessageRef } from '../../chat/platform.js';
import { WEB_SPACE } from '../../chat/site.js';
import { digestOf, type Post } from '../../engine/post.js';
import type { Stream } from '../../engine/sweep.js';
import type { Person, StreamFilter, StreamHead } from '../../store/store.js';
import type { Services } from '../context/services.js';

/** A slash command: its definition beside its handler. */
export interface Command extends CommandSpec {
  run(caller: Caller, options: Options): Promise<void>;
}

/** Where a Discord DM's games are kept, as it belongs to no server. */
export const NO_SPACE = 'direct';

/** One input, and who sent it. Nothing outside their server or workspace can be reached through it. */
export class Caller {
  /** When the input reached us. It may then wait behind the sender's earlier ones. */
  readonly arrivedAt: number;

  constructor(
    readonly services: Services,
    readonly input: Input,
  ) {
    this.arrivedAt = services.clock.now();
  }

  get venue(): Venue {
    const { sender, place, direct } = this.input;
    return { platform: sender.platform, space: sender.space ?? NO_SPACE, place: direct ? null : place };
  }

  /** A failed reply is only logged: whatever it confirms is already stored. */
  async reply(card: Card | string): Promise<MessageRef | null | 'failed'> {
    try {
      return await this.input.reply(
        typeof card === 'string' ? notice(card) : withLocalTimes(card, this.services.clock.ahead()),
      );
    } catch (error) {
      this.services.log.warn({ error: String(error) }, 'A reply could not be sent');
      return 'failed';
    }
  }

  /** Changes the private card that was clicked or, where it cannot, replies. */
  async replace(card: Card | string): Promise<void> {
    const { source, sender } = this.input;
    const port = this.services.ports.get(sender.platform);
    const render = (): Card => (typeof card === 'string' ? notice(card) : card);
    const sent =
      source?.private &&
      (await port?.edit(source.ref, { render, priority: 'prompt', key: 'replace' }).catch(() => null));
    if (!sent) await this.reply(card);
  }

  /** A guest in a browser may sit anywhere. `requireAdmitted` keeps them to what they were let in to. */
  canReach({ platform, space }: Venue): boolean {
    const { sender } = this.input;
    if (sender.platform === 'web') return true;
    return platform === sender.platform && (sender.space ?? space) === space;
  }

  /** A user is a separate `Person` in each server. This gives the one here or, from a Discord DM, all of them. */
  async people(): Promise<readonly Person[]> {
    const { platform, userId, space } = this.input.sender;
    return (await this.services.people.find(platform, userId)).filter(
      (person) => (space ?? person.space) === person.space,
    );
  }

  /** The sender's `Person` in that server, or null if they have none. */
  async known(venue: Venue): Promise<Person | null> {
    if (this.input.sender.platform === 'web') return (await this.people())[0] ?? null;
    const person = this.canReach(venue) ? (await this.people()).find(({ space }) => space === venue.space) : undefined;
    return person === undefined ? null : this.meet(venue);
  }

  /** The sender, if they are one of `members`. Someone from another platform is known at a table only by their seat. */
  async among(venue: Venue, members: readonly string[]): Promise<Person | null> {
    const local = await this.known(venue);
    return (local ? [local] : await this.people()).find(({ id }) => members.includes(id)) ?? null;
  }

  /** Finds or creates the sender's `Person` in that server. Nicknames differ by server, so only its own updates the name. */
  meet({ platform, space }: Venue): Promise<Person> {
    const { sender } = this.input;
    // Someone in a browser is one person everywhere, and gives their name at the door.
    if (sender.platform === 'web')
      return this.services.people.meet({ platform: 'web', space: WEB_SPACE, userId: sender.userId }, null);
    const name = (sender.space ?? NO_SPACE) === space ? sender.name : null;
    return this.services.people.meet({ platform, space, userId: sender.userId }, name);
  }

  /** The sender's streams, newest first. */
  async streams(filter: Pick<StreamFilter, 'kind' | 'ended' | 'limit'>): Promise<StreamHead[]> {
    const members = (await this.people()).map(({ id }) => id);
    return members.length === 0 ? [] : this.services.store.streams.list({ ...filter, members });
  }

  /** Makes the clicked private card the message that the post with this key edits. False if no private card was clicked. */
  async adopt(stream: Stream, key: string): Promise<boolean> {
    const { source, sender } = this.input;
    if (!source?.private) return false;
    await this.services.sweep.withDelivery(stream, ({ delivery }) =>
      delivery.adopt(key, { platform: sender.platform, ref: source.ref }),
    );
    return true;
  }

  /** Replies with a post's card, which counts as delivering it. */
  async show(stream: Stream, post: Post): Promise<void> {
    const drawnAt = this.services.clock.now();
    const card = post.render(drawnAt);
    const ref = await this.reply(card);
    if (ref === 'failed') return;
    if (ref !== null)
      await this.services.sweep.withDelivery(stream, ({ delivery }) =>
        delivery.adopt(post.key, { platform: this.input.sender.platform, ref }, digestOf(card)),
      );
    await post.onShown?.('reply', drawnAt);
  }
}
