/** What a person notices: one channel at a time, and elsewhere only what notifies them. */
import type { Place } from '../../src/base/place.js';
import type { ChatFake, FakeUser, SeenMessage } from './chat-fake.js';

function isSamePlace(a: Place, b: Place | null) {
  return a.channel === b?.channel && a.thread === b.thread;
}

export class Attention {
  /** The channel, thread or DM on their screen. Null while they are in another app. */
  private place: Place | null = null;
  private inDm = false;
  /** The message that they last pressed stays in view, since they scrolled to it, until they look elsewhere. */
  private pressed: string | null = null;
  /** Oldest first, and only the newest from each place. */
  private notifications: SeenMessage[] = [];
  private readonly versionsRead = new Map<string, number>();

  constructor(
    private readonly fake: ChatFake,
    private readonly user: FakeUser,
    private readonly read: (message: SeenMessage) => void,
  ) {}

  get isNotified() {
    return this.notifications.length > 0;
  }

  /** Where a command would go if they typed it now. */
  get here(): Place | 'dm' | undefined {
    if (this.fake.onScreen === undefined) return undefined;
    return this.inDm ? 'dm' : (this.place ?? undefined);
  }

  /** A fake that does not say what is on screen shows them every private message. */
  arrive(message: SeenMessage) {
    const notifies = message.edits === 0 && (message.direct || message.pinged.includes(this.user.id));
    if (notifies)
      this.notifications = [...this.notifications.filter(({ place }) => !isSamePlace(place, message.place)), message];
    if (message.privateTo !== null && this.isInView(message)) this.readOnce(message);
  }

  /** Opens the oldest notification, and gives its message. */
  follow() {
    const message = this.notifications.shift();
    this.lookAt(message.place, message.direct);
    return message;
  }

  press({ id, place, direct }: SeenMessage) {
    this.lookAt(place, direct, id);
  }

  lookAt(place: Place, inDm: boolean, pressed: string | null = null) {
    [this.place, this.inDm, this.pressed] = [place, inDm, pressed];
    for (const message of this.fake.onScreen?.(this.user, place) ?? [])
      if (message.privateTo !== null) this.readOnce(message);
  }

  lookAway() {
    [this.place, this.inDm, this.pressed] = [null, false, null];
  }

  /** New messages scroll the screen, so from now on they see only the last few. */
  stopHolding() {
    this.pressed = null;
  }

  private isInView({ id, place }: SeenMessage) {
    if (this.fake.onScreen === undefined || id === this.pressed) return true;
    return isSamePlace(place, this.place) && this.fake.onScreen(this.user, place).some((each) => each.id === id);
  }

  private readOnce(message: SeenMessage) {
    if (message.edits <= (this.versionsRead.get(message.id) ?? -1)) return;
    this.versionsRead.set(message.id, message.edits);
    this.read(message);
  }
}
