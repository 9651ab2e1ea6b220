import { notice } from '../../../chat/card.js';
import type { Classroom } from '../../../classroom/state.js';
import type { Post } from '../../../engine/post.js';
import { REVIEW_NOT_READY } from '../../../screens/review/replies.js';
import type { Person } from '../../../store/store.js';
import type { Services } from '../../context/services.js';
import { isShort, reviewFor } from './review.js';

const LOST = notice(REVIEW_NOT_READY);

/** A game's review, sent unasked: first the moves, then the hindsight. */
export function reviewPosts(
  services: Services,
  table: string,
  person: Person,
  to: Post['to'],
  classroom: Classroom | null = null,
): Post[] {
  return (isShort(classroom) ? [0] : [0, 1]).map((page) => ({
    key: `review:${page}:${person.id}`,
    to,
    priority: 'tidy',
    manner: 'once',
    render: () => LOST,
    prepare: async () => (await reviewFor(services, table, person))[page] ?? LOST,
  }));
}
