import fc from 'fast-check';
import { expect, it } from 'vitest';
import { peopleOf } from '../../src/roster/roster.js';
import { read, textOf } from './samples.js';

const FIRST = ['Mara', 'Tobin', 'Ines', 'Lio', 'Zoë', 'Sam', 'Priya', 'Wei', 'Max', 'Ana Sofía', 'Jean-Luc', 'Omar'];
const LAST = ['Quill', 'Fenwick', 'Ostrow', 'Varga', "O'Sample", 'de Prueba', 'Li', 'García López', 'Muster', 'Ng'];
const HEADINGS = ['Alfa', 'Brava kolo', 'Cerno', 'Dovita', 'Elumi sar', 'Fosk', 'Gurta', 'Hilom', 'Ivek'];
const plain = (name: string) =>
  name
    .normalize('NFD')
    .replace(/[^a-z]/gi, '')
    .toLowerCase();

const layout = fc.record({
  firsts: fc.shuffledSubarray(FIRST, { minLength: 4, maxLength: 10 }),
  lasts: fc.shuffledSubarray(LAST, { minLength: 10 }),
  name: fc.constantFrom('whole', 'comma', 'halves'),
  email: fc.constantFrom('none', 'spelt', 'opaque'),
  hasId: fc.boolean(),
  extras: fc.subarray(['mark', 'time', 'role', 'count']),
  order: fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7], { minLength: 8 }),
  headed: fc.boolean(),
  title: fc.constantFrom([], [['Spring 2026'], []]),
  separator: fc.constantFrom(',', ';', '\t'),
});

it('reads a table under headings that mean nothing to it either right or not at all, and mostly right', async () => {
  const verdicts = { right: 0, asked: 0 };
  const property = fc.asyncProperty(layout, async (how) => {
    const people = how.firsts.map((first, at) => {
      const last = how.lasts[at];
      const email = { none: null, spelt: `${plain(first)}.${plain(last)}@example.edu`, opaque: `u${at}x@example.edu` }[
        how.email
      ];
      const id = how.hasId ? `07${(at * 7919 + 10_000) % 100_000}` : null;
      const name = { whole: [`${first} ${last}`], comma: [`${last}, ${first}`], halves: [first, last] }[how.name];
      const extra = { mark: `${at % 7}.5`, time: `2026-10-02 09:0${at}`, role: 'Student', count: `${at + 1}` };
      const cells = [...name, email, id, ...how.extras.map((key) => extra[key])].filter((cell) => cell !== null);
      return { want: { name: `${first} ${last}`, id, email }, cells: how.order.flatMap((index) => cells[index] ?? []) };
    });
    fc.pre(people[0].cells.length > 1);
    const header = how.headed ? [HEADINGS.slice(0, people[0].cells.length)] : [];
    const reading = await read(textOf([...how.title, ...header, ...people.map(({ cells }) => cells)], how.separator));
    verdicts[reading.kind === 'roster' ? 'right' : 'asked'] += 1;
    if (reading.kind === 'roster') expect(peopleOf(reading.roster)).toMatchObject(people.map(({ want }) => want));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
  expect(verdicts.right).toBeGreaterThan(2 * verdicts.asked);
});
