import { createHash } from 'node:crypto';
import type { Dataset, EndedTable, Logs } from '../../src/analysis/dataset.js';
import { pick, seeded, seedFrom, shuffled } from '../../src/base/random.js';
import { MINUTE } from '../../src/base/time.js';
import { drawSharedDeals } from '../../src/classroom/deals.js';
import { PRESETS } from '../../src/classroom/presets.js';
import { classTableOptions, type PresetName, type Protocol } from '../../src/classroom/protocol.js';
import type { AnswerRecord, ParticipantRecord } from '../../src/classroom/record.js';
import type { TableEvent } from '../../src/table/events.js';
import { CASUAL } from '../../src/table/events.js';
import { type Mode, type TableOptions, tableOptions } from '../../src/table/options.js';
import { type Conduct, simulatedTable } from './simulated-table.js';

export const START = Date.UTC(2026, 2, 2, 9);
export const VENUE = { platform: 'slack', space: 'T0SPACE', place: { channel: 'C0CHANNEL', thread: '1700.0THREAD' } };

export interface ClassPlan extends Conduct {
  /** A number that does not divide by three leaves bots at the last table. */
  players: number;
  preset?: PresetName;
  protocol?: Partial<Protocol>;
  seed?: number;
  /** Every table of a round plays one deal. */
  sharedDeals?: boolean;
  /** In this many groups one person leaves during the first game and stays away. */
  standIns?: number;
  /** This many groups have their last game cut short. */
  earlyEnds?: number;
  /** What everyone types for a text question. */
  comment?: string;
}

function ordersOf<T>(items: readonly T[]): T[][] {
  if (items.length < 2) return [[...items]];
  return items.flatMap((item, at) => ordersOf(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}

/** A whole class, played through the real table rules by simulated people. */
export function simulatedClass(plan: ClassPlan): { dataset: Dataset; logs: Logs } {
  const { players, seed = 1, standIns = 0, earlyEnds = 0, comment = 'It felt safest.' } = plan;
  const protocol = { ...PRESETS[plan.preset ?? 'lesson'], ...plan.protocol };
  const random = seeded(seedFrom('class', seed));
  const id = `class${seed}`;
  const people = Array.from({ length: players }, (_, index) => `p${seed}x${index + 1}`);
  const orders = protocol.order === 'fixed' ? [protocol.modes] : shuffled(random, ordersOf(protocol.modes));
  const deals = plan.sharedDeals ? drawSharedDeals(random, protocol.modes.length, protocol.colors) : [];
  const groups = Math.ceil(players / 3);
  const orderOf = (group: number): Mode[] => orders[group % orders.length];
  const groupId = (group: number, at: number) => `${id}-g${group + 1}${protocol.regroup ? `-${at + 1}` : ''}`;
  const tables: EndedTable[] = [];
  const events: Record<string, TableEvent[]> = {};
  const answers: AnswerRecord[] = [];
  const leavers = people.filter((_, index) => index % 3 === 0).slice(0, standIns);

  const ask = (person: string, stage: AnswerRecord['stage'], questions: Protocol['survey'], table?: EndedTable) => {
    for (const question of questions.filter(({ aboutAi }) => !aboutAi || table?.options.mode !== 'none')) {
      const options =
        question.kind === 'scale' ? [1, 2, 3, 4, 5] : question.kind === 'choice' ? question.choices : [comment];
      const answer = pick<number | string>(random, options);
      answers.push({
        person,
        stage,
        tableId: table?.id ?? null,
        question: question.id,
        answer,
        at: table?.end.at ?? START,
      });
    }
  };

  protocol.modes.forEach((_, at) => {
    const seating = protocol.regroup && at > 0 ? shuffled(random, people) : people;
    for (let group = 0; group < groups; group += 1) {
      const trio = seating.slice(group * 3, group * 3 + 3);
      const games = protocol.modes.length;
      const opening = {
        id: `${id}-${at + 1}-${group + 1}`,
        venue: VENUE,
        options: classTableOptions(protocol, orderOf(group)[at]),
        people: trio,
        bots: 3 - trio.length,
        ...(plan.sharedDeals && { given: { deal: deals[at] } }),
        as: {
          kind: 'class',
          classLink: { classId: id, groupId: groupId(group, at), position: at + 1, games, number: group + 1 },
        },
        away: trio
          .filter((person) => at > 0 && leavers.includes(person))
          .map((person) => ({ person, why: 'left' as const })),
      };
      const played = simulatedTable(opening, random, START + at * 15 * MINUTE, {
        ...plan,
        leavesAt: at === 0 && group < standIns ? 4 : undefined,
        endsAt: at === games - 1 && group >= groups - earlyEnds ? 5 : undefined,
      });
      tables.push(played.table);
      events[opening.id] = played.events;
      for (const person of trio.filter((each) => !leavers.includes(each)))
        ask(person, 'rating', protocol.ratings, played.table);
    }
  });

  const participants = people.map((person, index): ParticipantRecord => {
    const [group, left, draw] = [Math.floor(index / 3), leavers.includes(person), random()];
    const quiz = protocol.quiz.map((each) => ({
      each,
      answer: random() < 0.8 ? each.answer : pick(random, each.choices),
    }));
    for (const { each, answer } of quiz)
      answers.push({ person, stage: 'quiz', tableId: null, question: each.id, answer, at: START });
    ask(person, 'survey', protocol.survey);
    if (!left) ask(person, 'closing', protocol.closing);
    return {
      person,
      joinedAt: START - 5 * MINUTE,
      joinedLate: false,
      status: left ? 'left' : 'present',
      timesAway: Number(left),
      consentedAt: protocol.consent === null ? null : START - 4 * MINUTE,
      groupId: groupId(group, 0),
      order: orderOf(group),
      arm: null,
      failedChecks: 0,
      quizCorrect: quiz.filter(({ each, answer }) => answer === each.answer).length,
      quizAnswered: quiz.length,
      // Paper 2's shares.
      preferred: left ? null : draw < 0.44 ? 'advisor' : draw < 0.592 ? 'coach' : draw < 0.786 ? 'delegate' : 'none',
    };
  });

  const endedAt = Math.max(START, ...tables.map((table) => table.end.at));
  const protocolHash = createHash('sha256').update(JSON.stringify(protocol)).digest('hex');
  const record = { id, protocol, protocolHash, startedAt: START, endedAt, hosts: [], participants, answers };
  return { dataset: { tables, classes: [record], simulated: true, madeAt: endedAt }, logs: { events, modelCalls: {} } };
}

/** One game outside any class. Bots take the seats that `people` leave. */
export function casualGame(seed: number, people: string[], options: Partial<TableOptions> = {}, conduct: Conduct = {}) {
  const opening = {
    id: `casual${seed}`,
    venue: VENUE,
    options: tableOptions(options),
    people,
    bots: 3 - people.length,
    as: CASUAL,
  };
  return simulatedTable(opening, seeded(seedFrom('casual', seed)), START + seed * 20 * MINUTE, conduct);
}
