import { describe, expect, it } from 'vitest';
import { NO_SITE, SEAT_NOT_YOURS_TO_GIVE } from '../../../src/screens/guests/cards.js';
import { guestButtonId } from '../../../src/screens/ids/guest-ids.js';
import { Lesson } from '../class/class-rig.js';

/** This rig has no web server, so a host who may have the seat's code is told that instead. */
async function classWithGuest() {
  const lesson = await Lesson.open(0);
  const { rig, host } = lesson;
  const { id: person } = await rig.services.people.meet({ platform: 'web', space: 'web', userId: 'guest' }, 'Ann');
  const admit = (id: string) => rig.services.classes.act(id, { kind: 'student', person, action: { kind: 'join' } });
  const { id: stream } = await lesson.classroom();
  await admit(stream);
  const askForSeat = () =>
    host.click({ message: host.inbox.at(-1), id: guestButtonId({ verb: 'seat', stream, person }) });
  expect(await askForSeat()).toBe(NO_SITE);
  await rig.pass(1000);
  return { lesson, rig, host, person, admit, askForSeat };
}

describe('a guest’s seat is not given back by a host', () => {
  it('who plays in another of the guest’s classes', async () => {
    const { lesson, host, admit, askForSeat } = await classWithGuest();
    await host.type('/chips class open', { channel: 'other' });
    await admit((await lesson.classroom()).id);
    expect(await askForSeat()).toBe(NO_SITE);
    await host.press('Join');
    expect(await askForSeat()).toBe(SEAT_NOT_YOURS_TO_GIVE);
  });

  it('who once played a casual game against them, whose review shows their use of AI', async () => {
    const { rig, host, person, askForSeat } = await classWithGuest();
    await host.type('/chips play bots=1');
    const [{ id }] = await rig.tables();
    await rig.services.tables.act(id, { kind: 'player', person, action: { kind: 'join', newcomer: false } });
    await rig.services.tables.act(id, { kind: 'player', person, action: { kind: 'leave' } });
    await rig.playOut([host]);
    expect(await askForSeat()).toBe(SEAT_NOT_YOURS_TO_GIVE);
  });
});
