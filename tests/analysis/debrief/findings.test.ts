import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../src/analysis/debrief/findings.js';
import { rankingOf } from '../../../src/analysis/debrief/ranking.js';
import { meanOf } from '../../../src/analysis/estimate.js';
import { rowsOf } from '../../../src/analysis/rows.js';
import { sameMove } from '../../../src/game/offer.js';
import { STANDARD_RULES } from '../../../src/game/rule-set.js';
import { scoreGame } from '../../../src/game/score.js';
import { dealOf } from '../../../src/table/views.js';
import { lot, scripted } from '../scripted-game.js';
import { simulatedClass } from '../simulated-class.js';
import { unaided, withDecisions, withOtherSecrets } from './variants.js';

const { dataset } = simulatedClass({ players: 47, standIns: 2, earlyEnds: 1, timeouts: 0.03 });
const findings = findingsOf(dataset);
const offers = rowsOf(dataset.tables).decisions.filter((row) => row.kind === 'offer' && row.chosen && row.offer);
const figure = (rows, key) => rows.find((row) => row.key === key).figure;
const estimates = (rows) => Object.fromEntries(rows.map((row) => [row.key, row.figure.estimate]));

describe('a lesson’s findings', () => {
  it('count each vote once, and nobody who did not vote', () => {
    const votes = dataset.classes[0].participants.filter((each) => each.preferred !== null);
    const coach = figure(findings.preference.rows, 'coach');
    expect([coach.n, coach.clusters]).toEqual([45, 16]);
    expect(coach.estimate).toBeCloseTo(votes.filter((each) => each.preferred === 'coach').length / 45);
  });

  it('do not depend on who used the AI at the table of a host who plays', () => {
    const [{ game, classLink }] = dataset.tables;
    const unhelped = withDecisions(dataset, (each, table) =>
      table.classLink?.groupId === classLink?.groupId ? unaided(each) : each,
    );
    const classes = [{ ...dataset.classes[0], hosts: [game.chairs.find(({ person }) => person)?.person ?? ''] }];
    expect(findingsOf(unhelped)).not.toEqual(findings);
    expect(findingsOf({ ...unhelped, classes })).toEqual(findingsOf({ ...dataset, classes }));
  });

  it('average each mode over its finished games, and mark the others', () => {
    for (const { key, figure } of findings.earnings.rows) {
      const shares = dataset.tables
        .filter((table) => table.options.mode === key && table.end.why === 'finished')
        .map(({ game }) => scoreGame(dealOf(game), game.turns, STANDARD_RULES).scaledSurplus);
      expect(figure.estimate).toBeCloseTo(shares.reduce((a, b) => a + b) / shares.length);
    }
    const marked = (mark) => findings.tables.filter((table) => table.flags.includes(mark)).length;
    expect([findings.benchmarks.own.n, marked('early'), marked('bot')]).toEqual([47, 1, 3]);
    // Two people left in their first game, and timeouts may bring more stand-ins.
    expect(marked('standIn')).toBeGreaterThanOrEqual(6);
  });

  it('treat a trio’s three games as one cluster', () => {
    expect([findings.benchmarks.own.clusters, findings.bargaining.traded.clusters]).toEqual([16, 16]);
  });

  it('recover a planted cost of overriding', () => {
    const planted = withDecisions(dataset, (decision) => {
      const { appraisal, made } = decision;
      if (appraisal === null) return decision;
      const worth = (each) => ({ ...each, value: sameMove(each.move, made.move) ? 100 : 140 });
      const weighed = [decision.advice, ...decision.coaching.map((each) => each.advice)].flatMap(
        (each) => each?.thought.choice ?? [],
      );
      return {
        ...decision,
        appraisal: {
          ...appraisal,
          choice: worth(appraisal.choice),
          others: [...appraisal.others, ...weighed].map(worth),
        },
      };
    });
    expect(findingsOf(planted).overrides.cost.estimate).toBeCloseTo(40);
  });

  it('credit an offer to whoever wrote it, and count a refused one as nothing', () => {
    const kept = offers.filter(
      (row) => row.keptDraft || (row.help.startsWith('advisor') && row.reaction !== 'followed'),
    );
    const sent = offers.filter((row) => row.actor === 'delegate' || (row.reaction === 'followed' && !row.keptDraft));
    expect(kept.length).toBeGreaterThan(50);
    expect(kept.filter((row) => row.byAi)).toEqual([]);
    const mean = (rows) => rows.reduce((sum, row) => sum + (row.traded ? row.proposerGain : 0), 0) / rows.length;
    const { ai, lead } = findings.authorship.earned;
    expect([ai.n, lead.n]).toEqual([sent.length, offers.length]);
    expect(lead.estimate).toBeCloseTo(mean(sent) - mean(offers.filter((row) => !sent.includes(row))));
  });

  it('still weigh overrides of an Advisor that spoke unasked, if someone asked it as well', () => {
    const advised = { ...dataset, tables: dataset.tables.filter((table) => table.options.mode === 'advisor') };
    const asked = withDecisions(advised, (each) => ({ ...each, adviceAsked: each.turn === 0 }));
    expect(findingsOf(asked).overrides.cost).toEqual(findingsOf(advised).overrides.cost);
  });

  it('split the Advisor’s offers into followed, edited and ignored', () => {
    const { followed, edited, ignored } = estimates(findings.filter.advised);
    expect(followed + edited + ignored).toBeCloseTo(1);
    const advised = dataset.tables
      .filter((table) => table.options.mode === 'advisor')
      .flatMap(({ game }) => game.decisions.filter((each) => each.turn < game.turns.length))
      .filter((each) => each.kind === 'offer' && each.made.actor === 'player');
    const same = advised.filter((each) => sameMove(each.made.move, each.advice.thought.choice.move));
    expect(followed).toBeCloseTo(same.length / advised.length);
  });
});

describe('secrecy in a large class', () => {
  it('chooses and replays the same table whatever the private acts were', () => {
    const other = findingsOf(withOtherSecrets(dataset));
    expect(other.uptake).not.toEqual(findings.uptake);
    for (const part of ['replays', 'tables', 'earnings', 'bargaining', 'refusals', 'value', 'benchmarks'])
      expect(other[part]).toEqual(findings[part]);
  });

  it('keeps a mode that nobody used out of every pooled count, so that subtraction cannot show it', () => {
    const idle = withDecisions(dataset, (each, table) => (table.options.mode === 'coach' ? unaided(each) : each));
    const { uptake, authorship } = findingsOf(idle);
    expect(figure(uptake.offer, 'coach')).toBeNull();
    expect(authorship.earned.lead.n).toBe(offers.filter((row) => row.game.mode !== 'coach').length);
  });

  it('leaves a kind of override that is too rare to show out of the total too', () => {
    // Outside the first two trios, every answer follows its suggestion.
    const rare = withDecisions(dataset, (each, { classLink }) => {
      const advice = each.coaching.at(-1)?.advice ?? each.advice;
      if (each.kind === 'offer' || classLink.number <= 2 || !advice || !each.made) return each;
      return { ...each, made: { ...each.made, move: advice.thought.choice.move } };
    });
    const { overrides } = findingsOf(rare);
    expect(overrides.kinds.map(({ key }) => key)).toEqual(['advisorOffer', 'otherOffer']);
    expect(overrides.cost.n).toBe(overrides.kinds[0].figure.n + overrides.kinds[1].figure.n);
  });

  it('withholds the offers of an author who always suited both sides, since a bad offer would then name its author', () => {
    const onlyGood = withDecisions(dataset, (each, { game }) => {
      const { offer, partner } = game.turns[each.turn] ?? {};
      const gain = (seat, sign) => {
        const { values } = game.chairs[seat];
        return sign * (offer.get.count * values[offer.get.color] - offer.give.count * values[offer.give.color]);
      };
      return offer && partner !== null && gain(each.turn % 3, 1) > 0 && gain(partner, -1) > 0 ? each : unaided(each);
    });
    expect(Object.values(findings.authorship)).not.toContain(null);
    expect(findingsOf(onlyGood).authorship).toMatchObject({ earned: null, suited: null });
  });
});

describe('one scripted game', () => {
  const deal = [
    { green: 50, red: 80 },
    { green: 50, red: 20 },
    { green: 50, red: 40 },
  ] as const;
  const turns = [
    { offer: lot('5 green for 5 red'), partner: 1 as const },
    { offer: lot('2 red for 1 green'), partner: null },
    { offer: lot('1 red for 10 green'), partner: null },
    { offer: lot('3 green for 3 red'), partner: 2 as const },
  ];
  const table = scripted(turns, {}, deal);
  const { bargaining, replays, refusals, benchmarks } = findingsOf({
    tables: [table],
    classes: [],
    simulated: true,
    madeAt: 0,
  });

  it('has its offers classed by size, ratio, stake and split', () => {
    expect(estimates(bargaining.sizes)).toEqual({ tiny: 0.5, small: 0.5, medium: 0, large: 0 });
    expect(estimates(bargaining.ratios)).toEqual({ fewer: 0.25, equal: 0.5, more: 0.25 });
    expect(estimates(bargaining.acceptance)).toEqual({ nothing: 0, little: null, some: 1, much: 0.5 });
    expect(estimates(bargaining.splits)).toEqual({ proposer: 0.5, even: 0.5, partner: 0, loss: 0 });
  });

  it('has its refused offers classed, and a trade left at the end', () => {
    expect(estimates(refusals.kinds)).toEqual({ suited: 0.5, price: 0.5, noZone: 0, unpayable: 0 });
    expect(benchmarks.tradeLeft.estimate).toBe(1);
  });

  it('shows the prices at which a refused offer would have profited both', () => {
    // Four green are worth 2.5 red to A and 5 to C. B would pay up to 9.
    const greedy = scripted([{ offer: lot('4 green for 10 red'), partner: null }], {}, deal);
    const { example } = findingsOf({ tables: [greedy], classes: [], simulated: true, madeAt: 0 }).refusals;
    expect(example.zone).toEqual({ responder: 1, low: 3, high: 9 });
  });

  it('is replayed with both sides’ gains, and the profit that was turned down', () => {
    expect(replays[0].tables[0].steps.slice(0, 3)).toMatchObject([
      { kind: 'trade', proposer: { seat: 0, gain: 150 }, partner: { seat: 1, gain: 150 } },
      { kind: 'refused', missed: { seat: 0, gain: 110 } },
      { kind: 'refused', missed: null },
    ]);
  });
});

describe('a ranking', () => {
  const ranked = (lift: Record<string, number>) => {
    const rows = [1, -2, 3, -1, 2, -3, 0, 0].map((noise, at) => ({ cluster: `c${at}`, noise }));
    const keyed = Object.keys(lift).map((key) => ({ key, figure: meanOf(rows, (row) => lift[key] + row.noise) }));
    return rankingOf(keyed, (a, b) => meanOf(rows, (row) => lift[a] - lift[b] + row.noise));
  };

  it('is settled only when the leader is clear of every other row', () => {
    expect(ranked({ a: 9, b: 1, c: 0 })).toMatchObject({ leaders: ['a'], settled: true });
    expect(ranked({ a: 9, b: 8, c: 0 })).toMatchObject({ leaders: ['a'], settled: false });
    expect(ranked({ a: 9, b: 9, c: 0 })).toMatchObject({ leaders: ['a', 'b'], settled: false });
  });
});
