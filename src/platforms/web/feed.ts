import { type Card, spansOf } from '../../chat/card.js';
import type { Priority } from '../../chat/port.js';
import type { Board } from '../../chat/scene.js';
import type { RedrawnCard } from '../../chat/site.js';
import { controlsOf } from './controls.js';
import { formatRef, type Ref } from './ref.js';
import type { FileLink, Message, ServerMessage } from './wire.js';

/** Counted apart, so that no number of replies can push the current card out. */
const KEPT: Readonly<Record<Message['origin'], number>> = { post: 16, reply: 10, public: 10 };
const ORIGINS: Readonly<Record<Ref['kind'], Message['origin']>> = { dm: 'post', reply: 'reply', place: 'public' };

/** A prompt can ask for a link to be followed, as to hand in a completion code. */
function hasLink({ blocks }: Card): boolean {
  const spans = blocks.flatMap((block) => ('text' in block ? spansOf(block.text) : []));
  return spans.some((span) => typeof span === 'object' && 'link' in span);
}

/** The newest messages of one user or one channel. A restart loses them, and the bot then draws them again. */
export class Feed {
  private readonly byRef = new Map<string, Message>();
  private lastTime = 0;
  board: Board | null = null;
  /** Set once the bot has been asked to draw what this reader had before a restart. */
  redrawn: Promise<void> | null = null;

  constructor(
    private readonly now: () => number,
    private readonly tell: (message: ServerMessage) => void,
  ) {}

  get messages(): Message[] {
    return [...this.byRef.values()];
  }

  /** The time, moved on if need be so that no two are alike. */
  nextTime(): number {
    this.lastTime = Math.max(Math.floor(this.now()), this.lastTime + 1);
    return this.lastTime;
  }

  add(ref: Ref, { files: _, ...card }: Card, priority: Priority, rest: Pick<Message, 'files' | 'batch'>): void {
    const raised =
      ref.kind === 'dm' && priority !== 'tidy' && (controlsOf(card) !== '' || (priority === 'prompt' && hasLink(card)));
    const origin = ORIGINS[ref.kind];
    this.put({ ref: formatRef(ref), origin, at: ref.at, raisedAt: raised ? ref.at : null, card, ...rest });
  }

  /** A reply that is edited has become a post. A message that is missing is put back. */
  edit(ref: Ref, { files: _, ...card }: Card, priority: Priority): void {
    const old = this.byRef.get(formatRef(ref));
    const origin = ref.kind === 'place' ? 'public' : 'post';
    const controls = controlsOf(card);
    const asksAnew = priority === 'prompt' && controls !== '' && controls !== (old && controlsOf(old.card));
    const before = old?.origin === 'reply' ? old.at : (old?.raisedAt ?? null);
    const raisedAt = origin === 'post' && asksAnew ? this.nextTime() : before;
    const files: readonly FileLink[] = old?.files ?? [];
    this.put({ ref: formatRef(ref), origin, at: ref.at, raisedAt, batch: null, card, files });
  }

  /** A reply that changes in place, as a puzzle does, stays beside the current card. False if it is no longer a reply. */
  revise(ref: Ref, { files: _, ...card }: Card): boolean {
    const old = this.byRef.get(formatRef(ref));
    if (old?.origin === 'reply') this.put({ ...old, card });
    return old?.origin === 'reply';
  }

  /** What has come since the restart is newer than the redrawn card, and stays. */
  restore(ref: Ref, { card: { files: _, ...card }, priority, live }: RedrawnCard): void {
    const old = this.byRef.get(formatRef(ref));
    const asks = controlsOf(card) !== '' && priority !== 'tidy';
    const raisedAt = asks && live && priority === 'prompt' ? this.nextTime() : asks || live ? ref.at : null;
    if (old === undefined)
      this.put({ ref: formatRef(ref), origin: 'post', at: ref.at, raisedAt, batch: null, card, files: [] });
    else if (old.origin === 'post' && old.raisedAt === null && live) this.put({ ...old, raisedAt: ref.at });
  }

  /** Nothing is sent unless something changed, since even an empty message would tell that somebody had acted. */
  showBoard(table: string, board: Board | null): void {
    if (board === null ? this.board?.table !== table : JSON.stringify(board) === JSON.stringify(this.board)) return;
    this.board = board;
    this.tell({ type: 'board', board });
  }

  private put(message: Message): void {
    this.byRef.set(message.ref, message);
    const alike = this.messages.filter(({ origin }) => origin === message.origin);
    const [oldest] = alike.toSorted((a, b) => (a.raisedAt ?? a.at) - (b.raisedAt ?? b.at));
    if (oldest !== undefined && alike.length > KEPT[message.origin]) this.byRef.delete(oldest.ref);
    this.tell({ type: 'message', message });
  }
}
