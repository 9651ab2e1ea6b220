import { expect, it } from 'vitest';
import { prolificLines } from '../../src/classroom/pay.js';

const ID = 'bbbb00000000000000000008';
const linesFor = (...typed: (string | null)[]) =>
  prolificLines(
    typed.map((_, index) => ({ person: String(index), games: [], drawn: null, base: 0, bonus: 257 })),
    (person) => ({ name: null, payId: typed[Number(person)] ?? null }),
  );

it.each([ID, `${ID}@email.prolific.com`, `${ID}.`, ID.toUpperCase(), ` "${ID}" `])(
  'pays %j as the bare id',
  (typed) => {
    expect(linesFor(typed)).toEqual({ text: `${ID},2.57\n`, unpayable: 0 });
  },
);

it.each(['none', ID.slice(1), `${ID}0`, `${ID},99`, `${ID}@example.org`, null])(
  'leaves %j to the ledger, and counts it',
  (typed) => {
    expect(linesFor(typed)).toEqual({ text: '', unpayable: 1 });
  },
);

it.each([`${ID}@email.prolific.com`, ID.toUpperCase()])(
  'pays neither of two accounts that give one id, as in %s',
  (again) => {
    expect(linesFor(ID, again)).toEqual({ text: '', unpayable: 2 });
  },
);
