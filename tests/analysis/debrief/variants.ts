import type { Dataset, EndedTable } from '../../../src/analysis/dataset.js';
import type { Decision } from '../../../src/table/state.js';

export function withDecisions(dataset: Dataset, change: (decision: Decision, table: EndedTable) => Decision): Dataset {
  const tables = dataset.tables.map((table) => ({
    ...table,
    game: { ...table.game, decisions: table.game.decisions.map((decision) => change(decision, table)) },
  }));
  return { ...dataset, tables };
}

/** The same move, made by its player with no help. */
export function unaided(decision: Decision): Decision {
  const { made } = decision;
  const byHand = made?.actor === 'delegate' ? { ...made, actor: 'player' as const } : made;
  return { ...decision, made: byHand, advice: null, adviceAsked: false, coaching: [], vetoed: false };
}

/** The same public game, in which every hidden answer is reversed, every refusal timed out and all else was delegated. */
export function withOtherSecrets(dataset: Dataset): Dataset {
  return withDecisions(dataset, (decision, { game }) => {
    const { made, turn, seat } = unaided(decision);
    if (made?.actor !== 'player' && made?.actor !== 'timeout') return decision;
    const partner = game.turns[turn]?.partner ?? null;
    const hidden = 'accept' in made.move && partner !== null && partner !== seat;
    const move = hidden && 'accept' in made.move ? { accept: !made.move.accept } : made.move;
    const idle = 'accept' in move ? !move.accept : move.offer === null;
    return { ...unaided(decision), made: { ...made, move, actor: idle ? 'timeout' : 'delegate' } };
  });
}

export function withVotes(dataset: Dataset, preferred: 'advisor' | 'coach' | null): Dataset {
  const classes = dataset.classes.map((record) => ({
    ...record,
    participants: record.participants.map((each) => ({ ...each, preferred })),
  }));
  return { ...dataset, classes };
}

/** Everyone values every chip alike, so the optimum is zero. */
export function withNothingToGain(dataset: Dataset): Dataset {
  const tables = dataset.tables.map((table) => {
    const chairs = table.game.chairs.map((chair) => ({ ...chair, values: table.game.chairs[0].values }));
    return { ...table, game: { ...table.game, chairs } } as unknown as EndedTable;
  });
  return { ...dataset, tables };
}
