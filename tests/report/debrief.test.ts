import { describe, expect, it } from 'vitest';
import type { Dataset } from '../../src/analysis/dataset.js';
import { findingsOf } from '../../src/analysis/debrief/findings.js';
import { debriefOf } from '../../src/report/debrief.js';
import { deckOf } from '../../src/report/deck.js';
import { pageOf } from '../../src/report/page.js';
import {
  unaided,
  withDecisions,
  withNothingToGain,
  withOtherSecrets,
  withVotes,
} from '../analysis/debrief/variants.js';
import { scripted } from '../analysis/scripted-game.js';
import { type ClassPlan, simulatedClass, VENUE } from '../analysis/simulated-class.js';

const classOf = (plan: ClassPlan) => simulatedClass(plan).dataset;
const lesson = classOf({ players: 47, standIns: 2, earlyEnds: 1 });
const workshop = classOf({ players: 6, preset: 'workshop', timeouts: 0.05 });
const trio = classOf({ players: 3 });

function read(dataset: Dataset) {
  const findings = findingsOf(dataset);
  const { slides, headlines } = deckOf(findings);
  const html = pageOf(findings, slides);
  const words = html.slice(html.indexOf('<main>'), html.indexOf('</main>'));
  return {
    html,
    words,
    headlines,
    ids: slides.map(({ id }) => id),
    slide: (id) => slides.find((each) => each.id === id),
  };
}

describe('a lesson’s debrief', () => {
  const page = read(lesson);

  it('tells the story in order', () => {
    expect(page.ids.filter((id) => id !== 'privacy' && id !== 'spillover').join(' ')).toBe(
      'opening preference earnings uptake filter overrides market tables benchmarks offers fairness regret replay questions method',
    );
  });

  it('posts PNGs that say they are simulated, and hold nothing that a host typed', async () => {
    const { headlines } = debriefOf(lesson);
    expect(headlines.map(({ name }) => name)).toEqual(['earnings.png', 'overrides.png', 'benchmarks.png']);
    for (const { bytes, alt, sentence } of headlines) {
      expect(Buffer.from(bytes).toString('latin1', 1, 4)).toBe('PNG');
      expect(alt.length).toBeLessThan(1000);
      expect(`${alt} ${sentence}`).toMatch(/^Simulated data\..* Simulated data\./);
      expect(alt + sentence).not.toContain(lesson.classes[0].protocol.title);
    }
  });

  it('never calls real data simulated', async () => {
    const [real, marked] = [false, true].map((simulated) => debriefOf({ ...trio, simulated }));
    expect(real.html.slice(real.html.indexOf('<main>')) + real.headlines[0].sentence).not.toMatch(/simulated/i);
    const height = ({ headlines }) => Buffer.from(headlines[0].bytes).readUInt32BE(20);
    expect(height(marked)).toBeGreaterThan(height(real));
  });

  it('holds no pseudonym and no platform id', () => {
    for (const id of [...lesson.classes[0].participants.map(({ person }) => person), VENUE.space, 'class1'])
      expect(page.words).not.toContain(id);
  });

  it('marks bots, stand-ins and early ends', () => {
    expect(page.slide('tables').caveat).toBe('3 games had a bot, 6 games had a stand-in and 1 game ended early.');
    for (const mark of ['bot', 'standIn', 'early']) expect(page.words).toContain(`class="dot ${mark}" title=`);
  });

  it('says when the class contradicts the paper, and asks about its own result', () => {
    const coached = read(withVotes(lesson, 'coach'));
    expect(coached.slide('preference')).toMatchObject({ title: 'You preferred the Coach' });
    expect(coached.slide('preference').sentence).toContain('goes against the paper');
    expect(coached.slide('questions').body.text).toContain('You preferred the Coach');
    expect(read(withVotes(lesson, 'advisor')).slide('preference').sentence).toContain('led in the paper too');
  });
});

describe('a workshop’s debrief', () => {
  it('is told as before and after, numbers no table, and admits its size', () => {
    const { slide, words, ids } = read(workshop);
    expect(ids[1]).toBe('earnings');
    expect(slide('earnings').body[0].bars.map(({ label }) => label)).toEqual(['Before: no AI', 'After: with AI']);
    expect(slide('earnings').caveat).toContain('practice');
    expect(slide('benchmarks').caveat).toContain('only 2 tables');
    expect(words).not.toMatch(/Table \d/);
  });
});

describe('secrecy', () => {
  it.each([
    ['one trio', trio],
    ['a workshop of six', workshop],
    ['a lesson of eight', classOf({ players: 8, seed: 2, standIns: 1, timeouts: 0.05 })],
  ])('gives %s the same page whoever used the AI, timed out or answered unseen', (_, dataset) => {
    const page = read(dataset);
    expect(page.ids).toContain('privacy');
    expect(withOtherSecrets(dataset)).not.toEqual(dataset);
    expect(read(withOtherSecrets(dataset)).html).toBe(page.html);
    expect(read(withDecisions(dataset, unaided)).html).toBe(page.html);
  });

  it('says the same of a large class where nobody took help as of one where everybody did', () => {
    const [nobody, everybody] = [withDecisions(lesson, unaided), withOtherSecrets(lesson)].map(read);
    expect(nobody.ids).toEqual(everybody.ids);
    expect(nobody.ids).not.toContain('uptake');
    expect(nobody.slide('privacy')).toEqual(everybody.slide('privacy'));
  });

  it('quotes no answer to a question that asks who someone is', () => {
    const closing = (identifying) => [
      { kind: 'text' as const, id: 'note', text: 'Anything?', aboutAi: false, identifying },
    ];
    const page = (identifying) =>
      read(classOf({ players: 9, comment: 'ID-12345', protocol: { modes: ['none'], closing: closing(identifying) } }))
        .html;
    expect(page(false)).toContain('ID-12345');
    expect(page(true)).not.toContain('ID-12345');
  });
});

describe('a thin class', () => {
  const passes = scripted(Array(9).fill({ offer: null, partner: null }));

  it.each([
    ['one table', trio, 'One table gives no interval'],
    ['one person', classOf({ players: 1 }), '3 games had a bot'],
    ['one mode', classOf({ players: 9, protocol: { modes: ['delegate'], colors: 2 } }), 'nothing to rank'],
    ['no AI at all', classOf({ players: 6, protocol: { modes: ['none'] } }), 'With no AI, you won'],
    ['no poll answers', withVotes(trio, null), 'Nobody answered the poll'],
    ['a zero optimum', withNothingToGain(trio), 'had nothing to gain'],
    ['no appraisals or replays', classOf({ players: 12, appraised: false }), 'have not replayed your deals'],
    [
      'only a game cut short',
      classOf({ players: 3, earlyEnds: 1, protocol: { modes: ['coach'] } }),
      'Every game with the Coach ended early',
    ],
    [
      'a workshop that ran out of time',
      classOf({ players: 6, preset: 'workshop', earlyEnds: 2 }),
      'With AI on hand, you won',
    ],
    ['only a workshop’s first game', { ...workshop, tables: workshop.tables.slice(0, 2) }, 'nothing to rank'],
    ['nothing but passes', { ...trio, classes: [], tables: [passes] }, 'It made 0 trades'],
  ])('with %s still gets a sensible page', (_, dataset, saying) => {
    const { words, headlines } = read(dataset);
    expect(words).toContain(saying);
    expect(words).not.toMatch(/NaN|undefined|null|Infinity|−0%|\b1 (games|points|people|offers|trios|tables)/);
    expect(headlines.length).toBeGreaterThanOrEqual(2);
  });

  it('with no ended game gets one slide that says so, and no pictures', async () => {
    const { html, headlines } = debriefOf({ ...trio, tables: [] });
    expect(html).toContain('No game has ended yet');
    expect(headlines).toEqual([]);
  });
});
