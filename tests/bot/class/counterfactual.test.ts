import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { bundleOf } from '../../../src/analysis/bundle/bundle.js';
import { gather } from '../../../src/bot/context/dataset.js';
import { PRESETS } from '../../../src/classroom/presets.js';
import { amendProtocol } from '../../../src/classroom/protocol-file.js';
import { Lesson } from './class-rig.js';

const STUDY = { preset: 'study', colors: 2, quiz: [], survey: [], ratings: [], counterfactual: true };

async function afterOneTurn(mode: string, before = async (_proposer) => {}) {
  const lesson = await Lesson.started(3, 'study', { ...STUDY, modes: [mode], mustOffer: false });
  const [proposer, ...others] = await lesson.tableOf(lesson.students[0]);
  await lesson.rig.pass(2000);
  await before(proposer);
  expect(proposer.text).not.toContain('🔁');
  await proposer.type('/chips pass');
  await lesson.rig.pass(2000);
  await lesson.rig.restart(0);
  await others[0].type('/chips pass');
  await lesson.rig.pass(2000);
  const id = (await lesson.classroom()).id;
  await lesson.rig.services.classes.act(id, {
    kind: 'host',
    person: await lesson.host.id(),
    action: { kind: 'cancel' },
  });
  await lesson.rig.pass(2000);
  const { store } = lesson.rig.world;
  const { dataset, logs } = await gather(store, { classId: id, now: 0, simulated: true, withLogs: true });
  const { text } = bundleOf(dataset, logs, { classBundle: false }).find(({ name }) => name === 'decisions.csv');
  const offers = parse(text, { columns: true, bom: true }).filter(({ kind }) => kind === 'offer');
  return { lesson, proposer, others, offers };
}

describe('what the assistant would have done', () => {
  it('reaches only the mover, once, and the bundle tells help that was offered from help that was opened', async () => {
    const { lesson, proposer, others, offers } = await afterOneTurn('advisor', (user) => user.type('/chips advise'));
    expect(proposer.text.match(/🔁 On turn \d/g)).toEqual(['🔁 On turn 1']);
    expect(others.map(({ text }) => text.match(/🔁 On turn \d/g))).toEqual([['🔁 On turn 2'], null]);
    expect(lesson.rig.publicText).not.toContain('🔁');
    const [asked, unasked] = offers;
    expect(proposer.text).toContain(`gain $${(asked.counterfactual_cents / 100).toFixed(2)} more`);
    expect(Date.parse(asked.help_opened_at)).toBeGreaterThan(Date.parse(asked.delivered_at));
    expect(Date.parse(asked.help_shown_at)).toBeGreaterThanOrEqual(Date.parse(asked.help_opened_at));
    expect(Date.parse(asked.counterfactual_at)).toBeGreaterThanOrEqual(Date.parse(asked.decided_at));
    expect(unasked).toMatchObject({ help_offered: 'advisor', help_opened_at: 'NA', help_shown_at: 'NA' });
  });

  it('is never told in a game with no AI', async () => {
    const { proposer, offers } = await afterOneTurn('none');
    expect(proposer.text).not.toContain('🔁');
    expect(offers[0]).toMatchObject({ help_offered: 'none', counterfactual_at: 'NA' });
  });

  it('is refused for an assistant whose move the planner cannot tell', () => {
    const arms = [{ name: 'plain' }, { name: 'told', counterfactual: true }];
    expect(amendProtocol(PRESETS.study, { assistant: 'llm', arms }).problem).toContain('"told", counterfactual');
    expect(amendProtocol(PRESETS.study, { assistant: 'llm', counterfactual: true }).problem).toContain(
      'counterfactual',
    );
  });
});
