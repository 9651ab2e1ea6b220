import { chromium } from 'playwright-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { MINUTE, SECOND } from '../../../../src/base/time.js';
import { gather } from '../../../../src/bot/context/dataset.js';
import { readProtocol } from '../../../../src/classroom/protocol-file.js';
import { chromiumPath, needs } from '../../../needs.js';
import { button, expectAccessible, openPage } from '../pages.js';
import { EXITS, madeUpId, offers, protocolWith, Study, shown } from './study.js';

describe('a Prolific protocol', () => {
  it.each([
    [protocolWith({}, { pay: null }), 'needs pay'],
    [protocolWith({}, { consent: null }), 'needs consent'],
    [protocolWith({}, { bots: true }), 'bots must be false'],
    [protocolWith({ exits: { ...EXITS, unmatched: EXITS.finished } }), 'the same code'],
    [protocolWith({ exits: { ...EXITS, unmatched: { code: 'a&b=c' } } }), 'unmatched, code'],
  ])('is refused with the cause when it cannot run (%#)', (protocol, cause) => {
    expect(readProtocol(Buffer.from(JSON.stringify(protocol)), 'study')).toEqual({
      problem: expect.stringContaining(cause),
    });
  });
});

describe('the study link', () => {
  it('seats nobody on a GET, before the start, with no id or by any other door', async () => {
    const study = await Study.open(protocolWith({}));
    const { rig, host } = study;
    const tab = rig.stranger();
    expect((await study.begin(tab, madeUpId(1))).text).toContain('not started');
    await host.press('Start');
    const before = await study.stored();
    const { search, searchParams } = new URL(study.linkFor(madeUpId(1)));
    expect((await tab.ask(`/${search}`)).status).toBe(200);
    expect((await study.begin(tab, '{{%PROLIFIC_PID%}}')).text).toContain('no valid Prolific ID');
    expect((await tab.ask('/enter', { code: searchParams.get('study'), name: 'Eve' })).status).toBe(422);
    expect(await rig.user('Member').press('Join')).toContain('only through its Prolific link');
    expect(tab.cookies.size).toBe(0);
    expect(await study.stored()).toEqual(before);
  });

  it('gives an id one seat, which only its own browser opens, even once it is forgotten', async () => {
    const study = await Study.started(protocolWith({}));
    const { rig } = study;
    const owner = await study.arrive();
    const id = study.ids.get(owner);
    const other = rig.stranger();
    for (const typed of [id, id.toUpperCase(), `${id}@email.prolific.com`])
      expect((await study.begin(other, typed)).text).toContain('already been used');
    expect(other.cookies.size).toBe(0);
    expect((await study.begin(owner, id)).status).toBe(200);
    expect((await study.begin(owner, madeUpId(7))).text).toContain('under another Prolific ID');
    const together = await Promise.all([1, 2].map(() => study.begin(rig.stranger(), madeUpId(8))));
    expect(together.map(({ status }) => status).sort()).toEqual([200, 422]);

    expect((await study.stored()).notes).toContain(id);
    await owner.click('p:forget');
    expect(JSON.stringify(await study.stored())).not.toContain(id);
    expect((await study.begin(other, id)).text).toContain('already been used');
  });

  it('lets nobody back in who has been given a code', async () => {
    const study = await Study.started(protocolWith({}));
    const guest = await study.arrive([]);
    const agree = guest.need('I agree').id;
    await guest.press('No, thank you');
    for (const id of [agree, agree.replace('agree', 'back')]) expect(await guest.click(id)).toContain('is over');
    expect(await guest.click(agree.replace('agree', 'show'))).toContain('NOCONSENT');
  });

  it('pays in full for a study that is cut short, and keeps the ids out of its data', { tags: 'slow' }, async () => {
    const study = await Study.started(protocolWith({ trios: 5 }));
    const { rig, host } = study;
    const trio = await study.seatTrio();
    const waiting = await study.arrive();
    await host.press('Pay');
    expect(host.file('ledger.csv').text).toContain(`Participant 4,${study.ids.get(waiting)}`);
    expect(() => host.file('prolific-approve.txt')).toThrow();
    await host.fill('Finish by…', { minutes: '0' });
    await study.playOut(trio);
    for (const guest of trio) expect(shown(guest)).toMatch(/cc=FINISHED.*Reward: \$4.00/s);
    expect(shown(waiting)).toContain('cc=UNMATCHED');
    expect(host.text).toContain('0 of 5 trios complete');

    await rig.pass(4 * MINUTE);
    const [{ id: classId }] = await rig.world.store.streams.list({ kind: 'class' });
    const { dataset, logs } = await gather(rig.world.store, {
      classId,
      now: rig.clock.now(),
      simulated: true,
      withLogs: true,
    });
    expect(dataset.classes[0].participants).toHaveLength(4);
    const everything = JSON.stringify([
      dataset,
      logs,
      (await study.stored()).events,
      rig.logged,
      trio.map(({ text }) => text),
    ]);
    expect(everything).not.toMatch(/abcdef0{10}|e{24}|f{24}/);
    await host.press('Delete class');
    await host.press('Yes, delete it');
    expect((await study.stored()).notes).toBe('[]');
  });

  it('keeps a trio together if someone who left comes back in time', { tags: 'slow' }, async () => {
    const study = await Study.started(protocolWith({}));
    const [leaver, ...others] = await study.seatTrio();
    await leaver.say('/chips leave');
    await study.play(others, () => others[0].text.includes('Game 1 of 2:'));
    await study.rig.pass(10 * SECOND);
    expect(await study.rig.tables()).toHaveLength(1);
    await leaver.press('I’m back');
    await study.playOut([leaver, ...others]);
    for (const guest of [leaver, ...others]) expect(shown(guest)).toContain('cc=FINISHED');
  });
});

describe.runIf(needs('chromium', 'the study link'))('the study link in Chromium', () => {
  it('leads from Prolific through a game to the completion code', { tags: 'slow', timeout: 240_000 }, async () => {
    const study = await Study.started(protocolWith({}, { modes: ['none'], closing: [] }));
    const browser = await chromium.launch({ executablePath: chromiumPath(), args: ['--disable-gpu'] });
    onTestFinished(() => browser.close());
    const page = await openPage(browser, study.linkFor(madeUpId(99)));
    await button(page, 'Begin').waitFor();
    for (const label of ['Begin', 'I agree', 'Got it', 'Four']) await button(page, label).click();
    await page.getByRole('heading', { name: 'Waiting room' }).waitFor();
    expect(page.url()).not.toContain(madeUpId(99));
    const others = [await study.arrive(), await study.arrive()];
    await button(page, 'I’m here').click();
    for (const guest of others) await guest.press('I’m here');
    const code = page.locator('.current').getByRole('link', { name: /cc=/ });
    const idle = page.locator('.current').getByRole('button', { name: /^(Pass|Decline)$/ });
    while (!(await code.isVisible())) {
      if (await idle.isVisible()) await idle.dispatchEvent('click', {}, { timeout: 500 }).catch(() => {});
      for (const guest of others)
        for (const label of ['Pass', 'Decline']) if (offers(guest, label)) await guest.press(label);
      await study.rig.pass(SECOND);
    }
    expect(await code.getAttribute('href')).toBe('https://app.prolific.com/submissions/complete?cc=FINISHED');
    await expectAccessible(page);
  });
});
