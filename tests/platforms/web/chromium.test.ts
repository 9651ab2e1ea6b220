/** @module-tag slow */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { SECOND } from '../../../src/base/time.js';
import { pendingDecisions } from '../../../src/table/state.js';
import { untilSeen } from '../../fakes/chat-fake.js';
import { Crowd } from '../../fakes/crowd.js';
import { freePort, keyOn, ServedTabs } from '../../fakes/web/served.js';
import { chromiumPath, needs } from '../../needs.js';
import { launch, SPEED, startBot, startFake, until } from '../../ops/service.js';
import { scratchFolder } from '../../store/databases.js';
import { button, expectAccessible, joinAs, LAPTOP, openPage, PHONE, playOn } from './pages.js';
import { codeOn, WebRig } from './web-rig.js';

const HOSTILE = '<img src=x>Kim';
const UNAIDED = { uses: () => 0, speed: SPEED, patienceMs: 10 * SECOND * SPEED };

describe.runIf(needs('chromium', 'the browser table'))('in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: chromiumPath(), args: ['--disable-gpu', '--disable-quic'] });
  });
  afterAll(() => browser?.close());

  it('a phone plays two bots from the first page to the review, on one screen', async () => {
    const rig = new WebRig({ walkIns: true });
    await rig.boot();
    let playing = true;
    // The bots' pauses are skipped, and the player's clock stands still.
    const ticking = (async () => {
      for (; playing; await sleep(20)) {
        const [table] = await rig.tables();
        const waits =
          table?.game &&
          pendingDecisions(table).some(
            ({ seat }) => table.game.chairs[seat].person && table.game.chairs[seat].delegate === 'off',
          );
        if (!waits) await rig.pass(SECOND);
      }
    })();
    onTestFinished(async () => {
      playing = false;
      await ticking;
      await rig.stop();
    });
    const page = await openPage(browser, rig.web.url);
    await button(page, 'Play two bots').waitFor();
    await expectAccessible(page);
    await button(page, 'Play two bots').click();
    await playOn(page, /Your offer/);

    const side = (name: string) => page.getByRole('group', { name });
    await side('You give').getByRole('button', { name: 'red' }).click();
    await side('You get').getByRole('button', { name: 'green' }).click();
    for (const _ of [1, 2]) await side('You get').getByRole('button', { name: 'One more' }).click();
    const { game } = await rig.table();
    const [turn, { values }] = [game.turns.length, game.chairs.find(({ person }) => person)];
    expect(await page.locator('.verdict').textContent()).toBe(`You gain $${((150 - values.red) / 100).toFixed(2)}`);
    const send = button(page, 'Send 1 red for 3 green');
    await send.waitFor();
    await page.evaluate('scrollTo(0, 0)');
    for (const part of [page.getByRole('timer'), page.getByRole('table'), send]) {
      const { y, height } = await part.boundingBox();
      expect(y + height).toBeLessThanOrEqual(PHONE.height);
    }
    await expectAccessible(page, 'dark');

    // A laptop at 200% zoom.
    await page.setViewportSize({ width: LAPTOP.width / 2, height: LAPTOP.height / 2 });
    await expectAccessible(page);
    await page.setViewportSize(PHONE);
    await send.click();
    await button(page, 'Delegate game')
      .and(page.locator('.current:not(:has(.builder)) *, .current:has(.verdict.muted) *'))
      .click();
    await page.getByRole('heading', { name: 'Game over' }).waitFor();
    expect((await rig.table()).game.turns[turn].offer).toEqual({
      give: { color: 'red', count: 1 },
      get: { color: 'green', count: 3 },
    });
    await page
      .getByRole('heading', { name: /review/i })
      .first()
      .waitFor();
    await expectAccessible(page);
  });

  it('a phone shows a story’s long names clear of their values, and its brief before the first move', async () => {
    const rig = new WebRig({ walkIns: true });
    await rig.boot();
    onTestFinished(() => rig.stop());
    const page = await openPage(browser, rig.web.url);
    await button(page, 'Open a table for friends').click();
    await button(page, 'Leave').click();
    await button(page, 'Menu').click();
    await page.getByText('More commands').click();
    await page.getByLabel('Or type a command').fill('/chips play bots=2 scenario=lab colors=4');
    await page.keyboard.press('Enter');
    await page.getByRole('region').getByText('Your brief').waitFor();
    const overflow = (cells: Element[]) => cells.map((cell) => Math.max(0, cell.scrollWidth - cell.clientWidth));
    expect(await page.getByRole('rowheader').evaluateAll(overflow)).toEqual([0, 0, 0, 0]);
    await expectAccessible(page);
  });

  it('one Slack player and two guests play a table to its end', async () => {
    const [fake, port] = [await startFake('slack'), await freePort()];
    const bot = await startBot({ ...fake.settings(), WEB_PORT: port });
    const crowd = new Crowd(fake, UNAIDED);
    onTestFinished(() => crowd.stop());
    const opener = crowd.add();
    await opener.type('/chips play mode=none');
    const waiting = await untilSeen(fake, opener.user, ({ buttons }) =>
      buttons.some(({ label }) => label === 'Let guests in'),
    );
    await opener.press(waiting, waiting.buttons.find(({ label }) => label === 'Let guests in').id);
    const door = await untilSeen(fake, opener.user, (message) => keyOn(message) !== undefined);

    const linked = await openPage(browser, /http\S+#join=\w+/.exec(door.text)[0]);
    await joinAs(linked, HOSTILE);
    await linked.getByText(`Player 1 and ${HOSTILE}`).waitFor();
    expect(linked.url()).not.toContain('join');
    const typed = await openPage(browser, `http://127.0.0.1:${port}/`);
    await typed.getByLabel('Have a code?').fill(codeOn(door.text));
    expect(await button(typed, 'Play two bots').count()).toBe(0);
    await typed.keyboard.press('Enter');
    await joinAs(typed, 'Lee');

    await Promise.all([opener.play(), playOn(linked, /Game over/), playOn(typed, /Game over/)]);
    expect(opener.ending.text).toContain(HOSTILE);
    expect(await typed.locator('.current').textContent()).toContain(HOSTILE);
    expect([...fake.violations, ...bot.problems()]).toEqual([]);
  });

  it('a class is hosted from the first page to its data, through a reload and a kill of the bot', async () => {
    const [port, folder] = [await freePort(), scratchFolder()];
    const demo = async () => {
      const bot = launch(['demo', '--no-open', '--port', String(port)], {
        DATABASE_URL: `file:${join(folder, 'demo.db')}`,
      });
      await until(() => bot.stdout.length > 0);
      expect(bot.stdout).toEqual([`Chiptable is at http://127.0.0.1:${port}/`]);
      return bot;
    };
    const first = await demo();
    const host = await openPage(browser, `http://127.0.0.1:${port}/`, LAPTOP);
    await button(host, 'Host a class').click();
    await host.getByLabel('What the class is called').fill('Week 1');
    await host.getByText('More settings').click();
    await host.getByLabel('How many games').fill('1');
    await host.getByLabel('One for each game').fill('none');
    await expectAccessible(host);
    await host.keyboard.press('Enter');
    const link = await host.getByRole('link', { name: '#join=' }).textContent();
    await button(host, 'Projector').click();
    const projector = await openPage(browser, await host.getByRole('link', { name: '#key=' }).textContent(), LAPTOP);

    const tabs = new ServedTabs(port);
    const crowd = new Crowd(tabs as never, UNAIDED);
    onTestFinished(() => {
      crowd.stop();
      return tabs.stop();
    });
    const others = crowd.addMany(2);
    for (const { user } of others) await tabs.join(user, keyOn({ text: link }));
    const attending = others.map((person) => person.attend(null));
    const guest = await openPage(browser, link);
    await joinAs(guest, 'Kim Park');
    await projector.getByText('3 people joined').waitFor();
    await expectAccessible(projector, 'dark');
    const playing = playOn(guest, /Turn [3-9] of 9 · Your/);
    await host.getByText('3 ready').waitFor();
    await button(host, 'Class list').click();
    const list = {
      name: 'class.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from('Name,Email\nKim Park,kim@example.org\n'),
    };
    await host.getByLabel('Upload a gradebook').setInputFiles(list);
    await host.getByRole('dialog').locator('[type=submit]').click();
    await button(host, 'Save list').click();
    await host.getByText('1 of the 1 on the list').waitFor();
    await expectAccessible(host);
    await button(host, 'Start').click();
    await playing;

    const asked = await guest.locator('.current h2').textContent();
    await guest.reload();
    await guest.getByRole('heading', { name: asked }).waitFor();
    await first.stop('SIGKILL');
    await guest.getByText('Reconnecting').waitFor();
    // A move that is made with no connection is kept, and sent once there is one.
    await button(guest, /^(Pass|Decline)$/).click();
    const second = await demo();
    await tabs.reconnect();
    await guest.getByText('Reconnecting').waitFor({ state: 'hidden' });
    await guest.getByRole('heading', { name: asked }).waitFor({ state: 'hidden' });
    await Promise.all([playOn(guest, /All done/), ...attending]);

    await projector.getByRole('link', { name: 'Show the debrief' }).click();
    await projector.locator('.slide.current').waitFor();
    await button(host, 'Grades').click();
    const [download] = await Promise.all([
      host.waitForEvent('download'),
      host
        .getByRole('link', { name: /Download.*csv/ })
        .first()
        .click(),
    ]);
    expect(Buffer.concat(await (await download.createReadStream()).toArray()).toString()).toContain('kim@example.org');
    await button(host, 'Data').click();
    await host.getByText('the data of 1 game').waitFor();
    expect(second.problems()).toEqual(['Press Ctrl-C to stop.']);
  });
});
