import { describe, expect, it, onTestFinished } from 'vitest';
import { checkReach, checkWeb } from '../../../src/platforms/web/check.js';
import { freePort } from '../../fakes/web/served.js';
import { WebRig } from './web-rig.js';

const host = '127.0.0.1';

describe('doctor’s check of the browser table', () => {
  it('finds the running server, and says that phones cannot reach loopback', async () => {
    const rig = new WebRig();
    await rig.boot();
    onTestFinished(() => rig.stop());
    expect(await checkWeb({ host, port: rig.web.port })).toMatchObject([
      { status: 'ok' },
      { status: 'warning', detail: expect.stringContaining('Phones cannot reach') },
    ]);
  });

  it('says when nothing answers', async () => {
    const [answer] = await checkWeb({ host, port: await freePort() });
    expect(answer).toMatchObject({ status: 'warning', detail: expect.stringContaining('Nothing answers') });
  });

  it('tells a wifi address that is not listened on from one behind a proxy', () => {
    const url = 'http://192.0.2.7:3210';
    expect(checkReach({ host, port: 3210, url })).toMatchObject([{ mend: expect.stringContaining('WEB_HOST') }]);
    expect(checkReach({ host: '192.0.2.7', port: 3210, url })).toEqual([]);
    expect(checkReach({ host, port: 3210, url: 'https://chips.example.org' })).toEqual([]);
  });
});
