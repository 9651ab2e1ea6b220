/**
 * People who err more than either model of people does, for testing reads. Each is `human-like` or the haggler. One in
 * ten plays a whole game by the wrong values, and the rest make one move in five by values drawn at random.
 */
import { searchPlayer } from '../src/arena/batch.js';
import type { Player } from '../src/arena/match.js';
import { seeded, seedFrom } from '../src/base/random.js';
import { colorsOf } from '../src/game/chips.js';
import { dealValues } from '../src/game/deal.js';
import { STANDARD_RULES } from '../src/game/rule-set.js';
import { haggler } from './planner-haggler.js';

const CONFUSED_PEOPLE = 0.1;
const CONFUSED_MOVES = 0.2;

export const humanLike = searchPlayer(
  { kind: 'search', name: 'human-like', policy: 'human-like', style: 'balanced' },
  1,
);

export const erring: Player = {
  name: 'erring',
  move(view, seed) {
    const persona = seeded(seedFrom('erring', view.seat, JSON.stringify(view.values)));
    const moment = seeded(seedFrom('erring', seed));
    const model = persona() < 0.5 ? humanLike : haggler;
    const confusion = persona() < CONFUSED_PEOPLE ? persona : moment() < CONFUSED_MOVES ? moment : null;
    const values = confusion ? dealValues(confusion, colorsOf(view.values).length, STANDARD_RULES)[0] : view.values;
    return model.move({ ...view, values }, seed);
  },
};
