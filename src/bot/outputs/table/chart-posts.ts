import { type Card, notice } from '../../../chat/card.js';
import type { Post } from '../../../engine/post.js';
import { CHART_CAPTION } from '../../../screens/review/replies.js';
import type { Person } from '../../../store/store.js';
import type { Table } from '../../../table/state.js';
import { revealOf } from '../../../table/views.js';
import { privateRoutes } from '../../context/routes.js';
import type { Services } from '../../context/services.js';

/** The picture of a game whose values have been revealed. */
export function chartPosts(
  services: Services,
  table: Table,
  base: Pick<Post, 'key' | 'to' | 'priority' | 'manner'>,
): Post[] {
  const { game } = table;
  const reveal = services.charts ? revealOf(table) : null;
  if (game === null || reveal === null) return [];
  const caption = notice(CHART_CAPTION);
  const prepare = async (): Promise<Card> => {
    const chart = await services.workers.run(
      'chart',
      { deal: reveal.values, turns: game.turns, rules: game.rules },
      'report',
    );
    return { ...caption, files: [chart] };
  };
  return [{ ...base, prepare, render: () => caption }];
}

/** Someone in a browser has no thread to find the picture in. A game with no channel has it in its review. */
export function browserChartPosts(services: Services, table: Table, person: Person): Post[] {
  if (person.platform !== 'web' || table.venue.place === null) return [];
  return chartPosts(services, table, {
    key: `chart:${person.id}`,
    to: privateRoutes(person, true),
    priority: 'tidy',
    manner: 'once',
  });
}
