/** Reads each debrief as a sceptical student would, checking its titles and sentences against its printed charts. */
/** @module-tag slow */
import { describe, expect, it } from 'vitest';
import { summaryOf } from '../../src/analysis/bundle/summary.js';
import { rowsOf } from '../../src/analysis/rows.js';
import { captionOf } from '../../src/report/bar-layout.js';
import type { ClassPlan } from '../analysis/simulated-class.js';
import { sized } from '../size.js';
import { classOf, read } from './read-deck.js';

const DAYS: Omit<ClassPlan, 'players'>[] = [
  { sharedDeals: true },
  { standIns: 2, earlyEnds: 2, timeouts: 0.06 },
  { sharedDeals: true, preset: 'workshop', earlyEnds: 1 },
  { preset: 'study', useOfAi: 0.5 },
  { sharedDeals: true, protocol: { modes: ['none', 'coach', 'delegate'], colors: 2, vetoSeconds: 5 } },
];
const SIZES = [24, 7, 19, 3, 11, 40, 1, 6];
const plans = Array.from({ length: sized(5, 160) }, (_, at) => ({
  ...DAYS[at % DAYS.length],
  players: SIZES[at % SIZES.length],
  seed: at + 1,
}));

const numberIn = (text: string) => Number(text.replace('−', '-').replace(/[^\d.-]/g, ''));
const cents = (text: string) => Math.round(numberIn(text) * 100);
const figuresIn = (text = '') => text.match(/−?\$\d+\.\d\d|−?\d+%/g) ?? [];
const isClear = (figure) => Boolean(figure?.interval) && (figure.interval.low > 0 || figure.interval.high < 0);

describe.each(plans)('the debrief of $players people with seed $seed', (plan) => {
  let cached: ReturnType<typeof read>;
  const page = () => (cached ??= read(classOf(plan)));

  it('quotes no figure in a title or sentence that its chart does not print, but for a gap', () => {
    for (const { id, title, sentence, panels = [] } of page().slides.filter((slide) => slide.panels)) {
      const printed = panels.flatMap((panel) => panel.bars.map((bar) => captionOf(bar, panel)));
      const values = printed
        .flatMap(({ value, reference }) => [value, ...figuresIn(reference ?? '')])
        .map((each) => each.replace('−', ''));
      const words = `${id === 'market' ? '' : title} ${sentence.replace(/The gap’s 95% interval.*/, '')}`;
      expect(values, id).toEqual(expect.arrayContaining(figuresIn(words).map((each) => each.replace('−', ''))));
    }
  });

  it('states each gap as the difference of the figures that it prints', () => {
    const { slide, bar } = page();
    const stated = (sentence) => {
      const [, size, way] = sentence.match(/(\d+) points? (more|less)/) ?? [0, 0, 'more'];
      return way === 'more' ? Number(size) : -Number(size);
    };
    if (bar('gap', 'Planners'))
      expect(stated(slide('gap').sentence)).toBe(
        numberIn(bar('gap', 'Planners').value) - numberIn(bar('gap', 'You').value),
      );
    if (slide('earnings')?.topic === 'Before and after') {
      const [before, after] = figuresIn(slide('earnings').title).map(numberIn);
      expect(stated(slide('earnings').sentence)).toBe(after - before);
    }
    for (const gap of figuresIn(slide('market')?.title)) {
      const lead = cents(bar('market', 'The AI wrote it').value) - cents(bar('market', 'You wrote it').value);
      expect(slide('market').title.startsWith('The AI') ? cents(gap) : -cents(gap)).toBe(lead);
    }
  });

  it('claims a finding just when summary.json’s interval is clear of zero, and repeats it truly on the first slide', () => {
    const { slide, shown, main } = page();
    const dataset = classOf(plan);
    const { aiAdvantage, overrideCost, plannerGap } = summaryOf(dataset, rowsOf(dataset.tables)).findings;
    if (aiAdvantage) expect(slide('market').title.startsWith('No clear')).toBe(!isClear({ interval: aiAdvantage }));
    if (overrideCost)
      expect(slide('overrides').title.startsWith('No clear')).toBe(!isClear({ interval: overrideCost }));
    if (plannerGap && isClear({ interval: plannerGap })) expect(slide('gap').caveat).not.toContain('chance');
    const later = main.slice(1, -1).flatMap(({ id }) => figuresIn(shown(id)));
    expect(later).toEqual(expect.arrayContaining([...figuresIn(shown('opening')), ...figuresIn(shown('questions'))]));
  });

  it('names a best mode only if it is settled, and ahead in print', () => {
    const { slide, findings } = page();
    const earnings = slide('earnings');
    if (earnings === undefined || earnings.topic === 'Before and after')
      return expect(findings.change !== null || findings.modes.length < 2).toBe(true);
    const [top, second] = earnings.panels[0].bars
      .map((bar) => Math.round(bar.figure.estimate * 100))
      .sort((a, b) => b - a);
    if (!earnings.title.endsWith('?')) expect([findings.earnings.settled, top > second]).toEqual([true, true]);
    else expect(earnings.caveat).toContain('do not settle');
  });

  it('gives one count for one thing on every slide', () => {
    const { slide, bar, findings } = page();
    if (slide('benchmarks')) expect(bar('benchmarks', 'You')).toEqual(bar('gap', 'You'));
    const changed = slide('filter')?.sentence.match(/overrode the Advisor on (\d+) of/)?.[1];
    const overridden = slide('overrides') && bar('overrides', 'Of the Advisor’s offer');
    if (changed && overridden) expect(overridden.figure.n).toBe(Number(changed));
    const { traded } = findings.bargaining;
    if (slide('market') && !slide('market').note.includes('Only games with'))
      expect(bar('market', 'The AI wrote it').figure.n + bar('market', 'You wrote it').figure.n).toBe(traded.n);
    if (slide('zone')) expect(bar('zone', 'Wrong price').figure.n).toBe(Math.round(traded.n * (1 - traded.estimate)));
  });

  it('counts the dots of the tables’ chart as they are printed', () => {
    const { slide } = page();
    const dots = [...slide('tables').figure.text.matchAll(/title="(?:Table \d+: )?(−?\d+)%/g)].map(([, share]) =>
      numberIn(share),
    );
    const range = [...new Set([Math.min(...dots), Math.max(...dots)])];
    expect(figuresIn(slide('tables').title).map(numberIn)).toEqual(range);
    const from = (least) => dots.filter((share) => share >= least).length;
    if (dots.length > 1)
      expect(slide('tables').sentence).toBe(
        `${from(50)} of ${dots.length} games won 50% or more, and ${from(90) || 'none'} won 90% or more.`,
      );
  });

  it('adds up each replayed game to its total', () => {
    for (const { tables } of page().findings.replays) {
      for (const { steps, total } of tables)
        expect(
          steps.reduce((sum, step) => sum + (step.kind === 'trade' ? step.proposer.gain + step.partner.gain : 0), 0),
        ).toBe(total);
    }
  });

  it('explains each term where it first shows, names each study, and has no broken wording', () => {
    const { ids, shown, words } = page();
    for (const term of [
      'Possible gain',
      'Planner',
      'Advisor',
      'Coach',
      'Delegate',
      'Stand-in',
      'Qian et al.',
      'Zhu et al.',
      'Bayesian',
    ]) {
      const first = ids.map(shown).find((text) => text.toLowerCase().includes(term.toLowerCase()));
      if (first !== undefined) expect(first).toMatch(new RegExp(`${term}( agent)?:`));
    }
    expect(words).not.toMatch(
      /NaN|undefined|null|Infinity|the paper|−0%|\b0 points|\.\.|(?<![\d.]|of )\b1 (games|points|people|offers|trios|tables)/,
    );
  });
});
