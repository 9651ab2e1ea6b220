/** The facts that a preregistration needs, in Markdown. Each follows from the protocol, or from the code that analyses it. */
import { ASSUMPTIONS } from '../../analysis/caveats.js';
import { balanceQuestions, MEASURES, outcomeName, outcomesOf } from '../../analysis/study/plan.js';
import type { ExclusionRule } from '../../classroom/analysis-plan.js';
import type { Protocol } from '../../classroom/protocol.js';
import { count, dollars } from '../format.js';

export interface Freezing {
  readonly version: string;
  /** They differ where the protocol leaves the choice of assistant to the bot. */
  readonly hashes: { readonly withModel: string; readonly withoutModel: string };
  /** The table settings, by key. */
  readonly settings: Readonly<Record<string, unknown>>;
}

const RULES: Readonly<Record<ExclusionRule, string>> = {
  failedChecks: 'Failed attention checks',
  quizMistakes: 'Wrong quiz answers',
  timeouts: 'Decisions that timed out',
  absentMoves: 'Moves that fell due while they were away',
};

type Line = string | false;

function section(title: string, lines: readonly Line[]): string {
  return [`## ${title}\n`, ...lines.flatMap((line) => (line === false ? [] : `- ${line}`))].join('\n');
}

/** A host's words stay text, whatever Markdown would make of them. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>&#~|]/g, '\\$&');
}

function pairs(values: Readonly<Record<string, unknown>>): string {
  return Object.entries(values)
    .map(([key, value]) => `${key} ${plain(typeof value === 'string' ? value : JSON.stringify(value))}`)
    .join(', ');
}

function payLine({ pay }: Protocol): string {
  if (pay === null) return 'The protocol sets no pay.';
  const gain = pay.bonus === 'mean' ? 'the mean gain' : 'the gain in one game drawn at random';
  return `Pay is ${dollars(pay.baseCents)}, plus ${pay.rate} times ${gain}. A loss counts as zero.`;
}

function design(protocol: Protocol, { settings }: Freezing): Line[] {
  const { modes, arms, regroup, bots, deals, minutes } = protocol;
  const asked = (['quiz', 'survey', 'ratings', 'closing'] as const).filter((stage) => protocol[stage].length > 0);
  const games = count(modes.length, 'game');
  const unless = arms.some((arm) => arm.modes) ? ', unless their arm says otherwise' : '';
  return [
    `Each person plays ${games} of three-player chip bargaining, in the modes ${modes.join(', ')}${unless}.`,
    regroup ? 'People are regrouped for each game.' : 'A trio stays together for all its games.',
    bots
      ? 'Bots fill empty seats, and play for anyone who is away.'
      : 'No bot plays. An absent person’s seat passes and declines.',
    deals === 'shared' ? 'All tables of a round play one deal.' : 'Values are dealt at random for each game.',
    minutes !== null && `Play ends ${count(minutes, 'minute')} after the start.`,
    `Settings: ${pairs(settings)}.`,
    ...arms.map(
      ({ name, ...changes }, index) =>
        `Arm \`${name}\`${index === 0 ? ', the control' : ''}: ${pairs(changes) || 'as above'}.`,
    ),
    ...asked.map((stage) => `Questions in the ${stage}: ${protocol[stage].map(({ id }) => `\`${id}\``).join(', ')}.`),
    payLine(protocol),
  ];
}

function assignment({ arms, order }: Protocol): Line[] {
  return [
    'People who are ready together are shuffled into trios. Later trios form as people become ready.',
    arms.length > 0
      ? `Trios are assigned to arms at random, in blocks of ${arms.length} that hold each arm once. ` +
        'The draw is recorded at the start. A participant cannot choose their arm, and is not told its name.'
      : 'There are no arms.',
    order === 'fixed'
      ? 'The order of the modes is fixed, as listed.'
      : `Trios take the orders of the modes in turn, from shuffled Latin squares${arms.length > 0 ? ', within each arm' : ''}.`,
  ];
}

function outcomes(protocol: Protocol): Line[] {
  const declared = protocol.primaryOutcome !== null;
  const listed = outcomesOf(protocol).filter(
    ({ key, primary }) => protocol.arms.length > 0 || primary || key === 'surplus',
  );
  return [
    !declared && 'No primary outcome is declared. Set `primaryOutcome` to name one.',
    ...listed.map(
      (each) =>
        `${outcomeName(each)}${each.primary ? ' (primary)' : declared ? ' (secondary)' : ''}. ${MEASURES[each.measure]}`,
    ),
    'The mode that each person says they prefer, after playing.',
  ];
}

function exclusions(protocol: Protocol): Line[] {
  const rules = Object.entries(protocol.exclusions).map(
    ([rule, limit]) => `${RULES[rule as ExclusionRule]}: a person is excluded at ${limit} or more.`,
  );
  return [
    ASSUMPTIONS.sample,
    ...rules,
    rules.length === 0
      ? 'No person is excluded.'
      : 'Every game at which an excluded person sat is excluded too. Results are given with and without the exclusions.',
  ];
}

function analysis(protocol: Protocol): Line[] {
  const { arms, modes, primaryOutcome } = protocol;
  const balance = [
    ...(protocol.quiz.length > 0 ? ['the quiz'] : []),
    ...balanceQuestions(protocol).map((id) => `\`${id}\``),
  ];
  const base = modes.includes('none')
    ? 'the study’s games without AI'
    : 'the published people of arXiv 2509.09071, whose error is added';
  const main =
    arms.length > 0
      ? [
          'Each arm’s effect is its mean over games less the control’s, by intent to treat.',
          primaryOutcome === null
            ? 'Holm’s correction is made over all arms and outcomes together.'
            : 'Holm’s correction is made over the arms for the primary outcome, and apart from that over all the other outcomes together.',
          `Arms are also compared on dropout${balance.length > 0 ? `, and for balance on ${balance.join(', ')}` : ''}.`,
        ]
      : [
          `Each mode’s effect on scaled surplus is against ${base}, by intent to treat.`,
          'Holm’s correction is made over the modes, and apart from that over the pairs of modes.',
          primaryOutcome !== null &&
            (primaryOutcome.measure !== 'surplus' || primaryOutcome.games !== 'all') &&
            'With no arms, the bundle does not test this primary outcome. State your own test.',
        ];
  return [
    ...main,
    `Tests are two-sided at 5%. ${ASSUMPTIONS.intervals}`,
    [modes, ...arms.map((arm) => arm.modes)].some((own) => new Set(own).size > 1) &&
      'Preference is tested against earnings by each person’s gain in their preferred mode, less that in their other modes.',
    modes.length > 1 && 'Order effects are each later game’s scaled surplus less the first’s.',
    'The bundle’s `analysis.R` works out each figure from the data.',
  ];
}

function hash({ preset }: Protocol, { version, hashes: { withModel, withoutModel } }: Freezing): Line[] {
  return [
    ...(withModel === withoutModel
      ? [`SHA-256 of the frozen protocol: \`${withModel}\``]
      : [
          'The assistant is `default`, which the bot settles at the start. Name one to get a single hash.',
          `SHA-256 on a bot with no language model: \`${withoutModel}\``,
          `SHA-256 on a bot with one: \`${withModel}\``,
        ]),
    `It is what a class of Chiptable ${version} freezes at Start, if opened as a ${preset} and given this file with no later change. ` +
      'The bundle’s `manifest.json` records it.',
  ];
}

export function preregistration(protocol: Protocol, freezing: Freezing): string {
  return `${[
    `# ${plain(protocol.title)}: facts for a preregistration`,
    'Add your hypotheses, and your sample size and stopping rule. `chiptable power` helps with the size.',
    section('Design', design(protocol, freezing)),
    section('Assignment', assignment(protocol)),
    section('Outcomes', outcomes(protocol)),
    section('Exclusions', exclusions(protocol)),
    section('Analysis', analysis(protocol)),
    section('Hash', hash(protocol, freezing)),
  ].join('\n\n')}\n`;
}
