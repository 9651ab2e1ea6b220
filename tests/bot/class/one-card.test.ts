import { describe, expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { moveButtonId } from '../../../src/screens/ids/table-ids.js';
import { pendingDecisions } from '../../../src/table/state.js';
import { makeRepliesQuiet } from '../../fakes/chat-quiet.js';
import { textOf } from '../rig.js';
import { answerAll, Lesson } from './class-rig.js';

const BRIEF = { quiz: [], survey: [], modes: ['all'] };
const ALIASED = { ...BRIEF, aliases: true };

/** A class of three whose first cards are out, with the students in the order they propose. */
async function start(protocol: object, waitMs = 0) {
  const lesson = await Lesson.open(0, '', protocol);
  const { rig, host } = lesson;
  const { dms } = makeRepliesQuiet(rig);
  for (let count = 0; count < 3; count += 1) await answerAll(await lesson.arrive());
  await rig.pass(waitMs);
  await host.type('/chips class start');
  await rig.pass(2 * SECOND);
  const pings = () => rig.publicMessages.flatMap(({ card }) => (card.pings ? [card.pings.toSorted()] : []));
  return { lesson, rig, host, dms, pings, seats: await lesson.tableOf(lesson.students[0]) };
}

describe('a class where private replies notify nobody', () => {
  it('takes a student from the rules to their result in one message, which a stale click does not set back', async () => {
    const { rig, seats } = await start(BRIEF);
    const [first] = seats;
    const stale = first.need('Pass');
    while ((await rig.table()).game.turns.length < 3) {
      for (const student of seats) await student.idleMove();
      await rig.pass(2 * SECOND);
    }
    await first.click(stale);
    await rig.pass(2 * SECOND);
    expect(first.card('Pass')).toContain('Turn 4 of 9');
    for (const student of seats.slice(1)) expect(student.inbox).toHaveLength(1);
    await rig.playOut(seats);
    await rig.pass(2 * SECOND);
    expect(seats[1].inbox).toHaveLength(1);
    expect(seats[1].last).toContain('Game 1 of 1');
  });

  it('starts a clock that can run out only once the thread has mentioned the player', async () => {
    const { rig, seats, pings } = await start(BRIEF);
    expect(pings().at(-1)).toEqual([seats[0].sender.userId]);
    rig.chat.refuse = (to) => (to.kind === 'place' ? 'retry' : null);
    await seats[0].press('Pass');
    await rig.pass(5 * MINUTE);
    expect(await seats[1].pending()).toMatchObject({ turn: 1, delivery: { route: 'quiet' } });
    rig.chat.refuse = () => null;
    await rig.pass(31 * SECOND);
    expect(pings().at(-1)).toEqual([seats[1].sender.userId]);
    // The countdown on the card serves as the reminder.
    expect(seats[1].inbox).toHaveLength(1);
    const { delivery, clock } = await seats[1].pending();
    expect([delivery.route, clock.expiresAt - clock.setAt]).toEqual(['beacon', 90 * SECOND]);
  });

  it('with no thread, sends a DM and a fresh clock where time would have run out, and waits for a dropout only once', async () => {
    const { rig, seats, dms, pings } = await start({ ...ALIASED, modes: ['none'] });
    expect(seats[0].last).toMatch(/You are \w+\./);
    await rig.pass(100 * SECOND);
    expect(dms().map(({ reader }) => reader)).toEqual([seats[0].sender.userId]);
    expect(await seats[0].pending()).toMatchObject({ turn: 0, delivery: { route: 'dm' } });
    await rig.pass(90 * SECOND);
    for (const student of seats.slice(1)) {
      await student.press('Pass');
      await rig.pass(2 * SECOND);
    }
    expect(await seats[0].pending()).toMatchObject({ turn: 3, delivery: { route: 'dm' } });
    expect(seats[0].card('Pass')).toContain('You ran out of time on turn 1');
    expect(pings()).toEqual([]);
  });

  it('calls the whole class instead if that student’s DMs are closed', async () => {
    const { rig, seats, pings } = await start(ALIASED);
    rig.chat.refuse = (to) => (to.kind === 'dm' ? 'forbidden' : null);
    await rig.pass(100 * SECOND);
    expect(pings()).toEqual([['student1', 'student2', 'student3']]);
    expect(await seats[0].pending()).toMatchObject({ turn: 0, delivery: { route: 'beacon' } });
  });

  it.each(['a restart', 'a long wait for the start'])(
    'with no thread, calls the class once after %s',
    async (cause) => {
      const { rig, seats, pings } = await start(ALIASED, cause === 'a restart' ? 0 : 20 * MINUTE);
      if (cause === 'a restart') await rig.restart();
      await rig.pass(70 * SECOND);
      expect(pings()).toEqual([['student1', 'student2', 'student3']]);
      const call = rig.publicMessages.at(-1);
      expect(await seats[0].click({ message: call, id: seats[1].need('Show my card').id })).toContain('Your offer');
    },
  );

  it('calls a table to new cards in its own thread after a restart', async () => {
    const { rig, seats, pings } = await start(BRIEF);
    await rig.restart(SECOND);
    expect(pings().at(-1)).toEqual(['student1', 'student2', 'student3']);
    expect(rig.publicMessages.at(-1).place.thread).toBeDefined();
    expect(await seats[0].press('Show my card')).toContain('Your offer');
  });

  it('repeats what the Delegate did on the card that replaces its report', async () => {
    const { rig, seats } = await start(BRIEF);
    await seats[0].press('Delegate this');
    while ((await seats[0].pending())?.turn !== 3) {
      for (const student of seats.slice(1)) await student.idleMove();
      await rig.pass(2 * SECOND);
    }
    await rig.pass(2 * SECOND);
    expect(seats[0].card('Pass')).toContain('On turn 1, your Delegate chose to');
  });

  it('announces with one public mention, and leaves a playing host’s desk alone', async () => {
    const { lesson, rig, host, pings, seats } = await start(BRIEF);
    await host.type('/chips class pause');
    expect(textOf(rig.publicMessages.at(-1).card)).toContain('paused');
    expect(pings().at(-1)).toEqual(['student1', 'student2', 'student3']);
    expect(seats.map(({ inbox }) => inbox.length)).toEqual([1, 1, 1]);

    await answerAll(await lesson.arrive(host));
    await host.type('/chips class status');
    await host.press('Resume');
    await rig.pass(70 * SECOND);
    expect(await host.table()).not.toBeNull();
    expect(host.card('Pause')).toContain('Host’s desk');
  });
});

describe('what the table sees', () => {
  /** Seat 1 plays by Delegate, or else makes the moves in `script` by hand. The others take their time. */
  async function play(protocol: object, script: { turn: number; move: object; at: number }[] | null) {
    const { rig, seats } = await start({ ...protocol, offerSeconds: 300 });
    rig.chat.refuse = (to) => (to.kind === 'dm' ? 'forbidden' : null);
    const seen: string[] = [];
    rig.chat.listen(({ reader, card }) => {
      if (reader === null) seen.push(`${rig.clock.now()} ${textOf(card)}`);
    });
    if (script === null) await seats[1].type('/delegate game');
    for (let table = await rig.table(); table.end === null; table = await rig.table()) {
      const due = pendingDecisions(table).flatMap(({ seat, turn, openedAt, kind }) => {
        if (seat !== 1)
          return [
            {
              seat,
              turn,
              at: openedAt + (kind === 'offer' ? 200 : 5) * SECOND,
              move: kind === 'offer' ? { offer: null } : { accept: false },
            },
          ];
        return (script ?? []).filter((each) => each.turn === turn).map((each) => ({ seat, ...each }));
      });
      const [next] = due.toSorted((a, b) => a.at - b.at);
      if (next === undefined) rig.clock.step(rig.clock.now() + MINUTE);
      else {
        await rig.pass(next.at - rig.clock.now());
        const id = moveButtonId(table.id, next.turn, 'force', next.move);
        await seats[next.seat].click({ id, message: seats[next.seat].inbox.at(-1) });
      }
      await rig.bot.idle();
    }
    await rig.pass(30 * SECOND);
    const { game, end } = await rig.table();
    const made = game.decisions.filter(({ seat, made }) => seat === 1 && made.actor !== 'forced');
    return { seen, lasted: end.at - game.dealtAt, script: made.map(({ turn, made }) => ({ turn, ...made })) };
  }

  it.each([
    ['in its thread', BRIEF],
    ['under aliases', ALIASED],
  ])('%s is the same, and as timely, when a Delegate’s reports outlive their token', async (_, protocol) => {
    const delegated = await play(protocol, null);
    const byHand = await play(protocol, delegated.script);
    expect(delegated.lasted).toBeGreaterThan(20 * MINUTE);
    expect([delegated, byHand].map(({ script }) => script.at(-1).actor)).toEqual(['delegate', 'player']);
    expect(delegated.seen).not.toEqual([]);
    expect(byHand.seen).toEqual(delegated.seen);
  });
});
