import { type Card, notice } from '../../../chat/card.js';
import type { Post } from '../../../engine/post.js';
import { dailyResultCard } from '../../../screens/practice/daily.js';
import { DAILY_RESULT_LOST } from '../../../screens/practice/replies.js';
import type { Person } from '../../../store/store.js';
import type { Table } from '../../../table/state.js';
import { dailyResultOf, dayOf } from '../../context/daily.js';
import type { Services } from '../../context/services.js';

/** A daily game ends with its result, where any other has a reveal. */
export function dailyPosts(services: Services, table: Table, person: Person, to: Post['to']): Post[] {
  if (table.kind !== 'daily' || table.end === null) return [];
  const render = (): Card => notice(DAILY_RESULT_LOST);
  const prepare = async (): Promise<Card> => {
    const result = await dailyResultOf(services, person, dayOf(table.openedAt));
    return result === null ? render() : dailyResultCard(result);
  };
  return [{ key: `daily:${person.id}`, to, priority: 'result', manner: 'once', render, prepare }];
}
