/** After a restart, a browser's cards are drawn again from the plans and receipts that first sent them. */
import type { Board } from '../../../chat/scene.js';
import type { RedrawnCard } from '../../../chat/site.js';
import type { Post } from '../../../engine/post.js';
import type { Receipts } from '../../../engine/receipts.js';
import type { Person, StreamHead } from '../../../store/store.js';
import { peopleAt } from '../../../table/state.js';
import type { Services } from '../../context/services.js';
import { planClass } from '../class/plan.js';
import { planTable } from '../table/plan.js';
import { boardOf } from './boards.js';

interface Planned {
  readonly posts: readonly Post[];
  readonly receipts: Receipts;
}

export class Redrawer {
  /** A whole class comes back at once, and those who arrive together share one plan. */
  private readonly planning = new Map<string, Promise<Planned | null>>();

  constructor(private readonly services: Services) {}

  async redraw(person: Person): Promise<{ cards: RedrawnCard[]; board: Board | null }> {
    const heads = await this.services.store.streams.list({ members: [person.id] });
    const live = heads.filter(({ endedAt }) => endedAt === null);
    // With nothing under way, they get the end of what they did last. A class's game ends in its class's cards.
    const last = heads.filter(({ classId }) => classId === null).slice(0, 1);
    const cards = await Promise.all((live.length > 0 ? live : last).map((head) => this.cardsIn(head, person)));
    return { cards: cards.flat(), board: await this.boardIn(live, person) };
  }

  private async boardIn(heads: readonly StreamHead[], person: Person): Promise<Board | null> {
    const { services } = this;
    for (const { id } of heads.filter(({ kind }) => kind === 'table')) {
      const table = await services.tables.read(id);
      const board = table && boardOf(services, table, person, await services.people.lookUp(peopleAt(table)));
      if (board !== null) return board;
    }
    return null;
  }

  private async cardsIn(head: StreamHead, { userId }: Person): Promise<RedrawnCard[]> {
    const planned = await this.plan(head);
    const theirs = planned?.posts.filter(({ to }) =>
      to.some((each) => 'userId' in each && each.platform === 'web' && each.userId === userId),
    );
    return (theirs ?? []).flatMap((post): RedrawnCard[] => {
      const ref = planned?.receipts.get(post.key)?.ref;
      // What is slow to make, such as a review, has a button that makes it again.
      if (!ref || post.prepare !== undefined) return [];
      return [
        { ref, card: post.render(this.services.clock.now()), priority: post.priority, live: post.manner !== 'once' },
      ];
    });
  }

  private plan(head: StreamHead): Promise<Planned | null> {
    const { services, planning } = this;
    const plan =
      planning.get(head.id) ??
      services.sweep
        .withDelivery(head, async ({ receipts }) => {
          const made = await (head.kind === 'table' ? planTable : planClass)(services, head.id, receipts);
          return { posts: made?.posts ?? [], receipts };
        })
        .finally(() => planning.delete(head.id));
    planning.set(head.id, plan);
    return plan;
  }
}
