import type { TableBoard } from '../../chat/scene.js';
import { amountOf, colorsOf } from '../../game/chips.js';
import { proposerOf } from '../../game/rules.js';
import { goodName } from '../../game/scenario.js';
import { othersOf } from '../../game/seat.js';
import type { PrivateView } from '../../table/views.js';
import type { Names } from '../names.js';
import { gameLabel, privateStory, standInNotes, turnTitle } from '../table/board.js';
import { briefOf } from '../table/story.js';
import { gainSoFar, waitingWords } from '../table/waiting.js';
import { money } from '../words.js';
import { WORDS } from './page-words.js';

/** It takes only the seat's own view, so it cannot hold another's values or a sign of their AI. */
export function tableBoard(view: PrivateView, names: Names): TableBoard {
  const { table, seat, values } = view;
  const seats = [seat, ...othersOf(seat)];
  const { scenario } = table.options;
  const turn = table.turns.length;
  return {
    kind: 'table',
    table: table.id,
    title: [gameLabel(table), turnTitle(turn, table)].filter(Boolean).join(' · '),
    players: seats.map((each) => ({
      name: each === seat ? WORDS.you : names[each],
      proposes: each === proposerOf(turn),
    })),
    chips: colorsOf(values).map((color) => ({
      color,
      name: goodName(color, names),
      value: money(amountOf(values, color)),
      held: seats.map((each) => amountOf(table.holdings[each], color)),
    })),
    gain: [gainSoFar(view), ...standInNotes(table, names)].join(' '),
    ...(scenario && {
      story: {
        title: scenario.title,
        paragraphs: [...(table.kind === 'class' ? [] : [scenario.story]), `Your brief: ${briefOf(scenario, values)}`],
      },
    }),
    status: waitingWords(view, names),
    history: table.turns.map((each, index) => `Turn ${index + 1}: ${privateStory(view, index, each, names)}`),
  };
}
