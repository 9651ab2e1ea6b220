import { describe, expect, it } from 'vitest';
import { SECOND } from '../../../src/base/time.js';
import { ChatError } from '../../../src/chat/port.js';
import { answerAll, Lesson } from './class-rig.js';

const [B, ELSEWHERE] = [{ channel: 'b' }, { channel: 'elsewhere' }];

async function twoClasses() {
  const lesson = await Lesson.started(1, 'title=Apples');
  const { host, rig } = lesson;
  await rig.pass(SECOND);
  await host.type('/chips class open title=Beans', B);
  await answerAll(await lesson.arrive());
  await host.type('/chips class start', B);
  const { id } = await lesson.classroom();
  return { ...lesson, beans: () => rig.services.classes.read(id) };
}

describe('a class command', () => {
  it.each(['finish', 'finish 5', 'cancel', 'pause', 'resume', 'start'])(
    '%s says that this channel’s class is over, and only asks about one elsewhere',
    async (command) => {
      const { host, rig, beans } = await twoClasses();
      await host.type('/chips class cancel');
      await host.press('Yes, cancel it');
      await rig.pass(SECOND);
      const before = await beans();
      expect(await host.type(`/chips class ${command}`)).toMatch(
        /Apples is already over[\s\S]*Beans, opened in another/,
      );
      expect(await beans()).toEqual(before);
    },
  );

  it('finishes one class when typed twice, and the other only once its host has said so', async () => {
    const { host, beans } = await twoClasses();
    await host.type('/chips class finish');
    await host.type('/chips class finish');
    expect((await beans()).wrappedAt).toBeNull();
    await host.fill('Finish “Beans”', { minutes: '0' });
    expect((await beans()).wrappedAt).not.toBeNull();
  });

  it.each(['pause', 'debrief', 'export'])('%s asks which, in a channel with no class', async (command) => {
    const { host, beans } = await twoClasses();
    expect(await host.type(`/chips class ${command}`, ELSEWHERE)).toMatch(/Which class.*\n1\. Beans.*\n2\. Apples/);
    expect((await beans()).paused).toBe(false);
  });

  it('asks which of two classes in one channel, whose notices each name their class', async () => {
    const { rig, host } = await Lesson.started(1, 'title=Apples');
    await rig.pass(SECOND);
    const other = rig.user('Other');
    await other.type('/chips class open title=Beans');
    await other.fill('Broadcast', { words: 'Welcome' });
    await other.fill('Add a co-host', { user: host.sender.userId });
    expect(await host.type('/chips class pause')).toContain('Which class do you mean?');
    await host.press('2. Pause “Apples”');
    expect(rig.publicText).toMatch(/Beans: 📣 From the host: Welcome[\s\S]*Apples: ⏸️ The host has paused/);
  });

  it('reads modes in either spelling, and refuses to leave one out', async () => {
    const lesson = await Lesson.open(0, 'modes=none, adviser, coach');
    expect((await lesson.classroom()).protocol.modes).toEqual(['none', 'advisor', 'coach']);
    expect(await lesson.host.fill('Change protocol', { words: 'games=1 modes=none,coach' })).toContain(
      '2 modes for 1 game',
    );
  });

  it('gives the platform’s own reason when the charts cannot be uploaded', async () => {
    const lesson = await Lesson.started(3, 'games=1');
    await lesson.playOut();
    const { chat } = lesson.rig;
    const send = chat.send.bind(chat);
    chat.send = async (to, outgoing) => {
      if (outgoing.render()?.files) throw new ChatError('retry', 'The upload timed out.');
      return send(to, outgoing);
    };
    expect(await lesson.host.type('/chips class debrief')).toContain('in the channel. The upload timed out.');
  });
});
