/** @module-tag slow */
import { expect, it, onTestFinished } from 'vitest';
import { type SeenMessage, untilSeen } from '../../fakes/chat-fake.js';
import { keyOn, ServedTabs } from '../../fakes/web/served.js';
import { startBot, startFake } from '../../ops/service.js';

it('a Discord host gets a live link and a QR code in private, and the link lets a guest into the class', async () => {
  const [fake, tabs] = [await startFake('discord'), new ServedTabs(0)];
  await tabs.start();
  onTestFinished(() => tabs.stop());
  const bot = await startBot({ ...fake.settings(), ...tabs.settings() });
  const host = fake.addUser('Hana');
  await fake.type(host, '/chips class open');
  for (const label of ['Guests', 'Let guests in']) {
    const find = ({ buttons }: SeenMessage) => buttons.find((each) => each.label === label);
    const message = await untilSeen(fake, host, (each) => find(each) !== undefined);
    await fake.click(host, message, find(message).id);
  }
  const door = await untilSeen(fake, host, (message) => keyOn(message) !== undefined);
  expect(door).toMatchObject({
    privateTo: host.id,
    text: expect.stringContaining('<link http'),
    files: [{ name: 'qr-code.png' }],
  });
  await tabs.join(tabs.addUser('Gus'), keyOn(door));
  await untilSeen(fake, host, ({ text }) => text.includes('1 person joined'));
  expect([...fake.violations, ...bot.problems()]).toEqual([]);
});
