import '@slack/bolt';
import { expect, it } from 'vitest';
import { notice } from '../../../src/chat/card.js';
import { startRig } from '../../contracts/port-rig.js';

it('sends a file to Discord though Slack’s SDK was loaded first, and owns the shared dispatcher', async () => {
  const { createDiscordFake } = await import('../../fakes/discord/fake.js');
  const { fake, post } = await startRig(createDiscordFake({ speed: 50 }));
  await post({ ...notice('Chart'), files: [{ name: 'chart.png', bytes: Uint8Array.of(1, 2) }] });
  expect(fake.publicMessages()[0].files).toMatchObject([{ name: 'chart.png' }]);
});
