import { ASSUMPTIONS } from '../caveats.js';
import { MEASURES } from '../study/plan.js';
import { EVENT_MEANINGS } from './event-log.js';
import type { Sheet } from './sheet.js';

const CONVENTIONS = `Files are UTF-8. Money is in cents and times are in UTC. \`NA\` is missing or does not apply.
People appear by pseudonym only. Text that a spreadsheet would run as a formula begins with an added apostrophe,
and control characters are replaced. Only ended games are here.`;

const EVENTS = `One JSON object a line: everything that happened at each table, including a turn left open by an early end.
Each has \`game_id\`, \`seq\` (its place in the game, from 1), \`type\`, \`at\` and \`simulated\`.
One about a decision has \`turn\` (from 1) and \`seat\`.`;

const MANIFEST = `\`formatVersion\`, \`madeAt\`, \`simulated\`, \`rowCounts\` by file, and \`classes\`: each one's \`id\`, \`startedAt\`,
\`endedAt\`, \`protocol\` and \`protocolHash\`, the SHA-256 of the protocol as it was frozen at the start.`;

const ESTIMATE = `An estimate has \`n\` (rows), \`clusters\` (groups), \`estimate\`, \`error\` (standard error), \`df\`, \`interval\` (95%)
and \`p\` (two-sided, against zero). \`pHolm\` is corrected across the modes, or across the pairs in \`between\`.
A field is null where the data cannot give it. \`analysis.R\` works out the same estimates from the CSV files.`;

const SUMMARY_FIELDS = {
  'games, analysedGames': 'How many games ended, and how many of them the effects use.',
  baseline: 'What effects are against: `no_ai_arm`, the class’s own games without AI, or `published`.',
  publishedBase: 'The published mean and standard error for people without AI, by number of colours.',
  caveats: 'What weakens the estimates for this class. Read these first.',
  findings:
    'The debrief’s three findings, each with `estimate`, `low`, `high` and `n`, and positive when the AI did better. ' +
    'One is null if it has no interval, is withheld from the class for privacy, or runs are pooled. They speak of this class’s deals, ' +
    'count games with bots, and are not repeated in `analysis.R`.',
  'findings.aiAdvantage':
    'Cents that the proposer gained per offer, a refused one counting zero: `written_by` ai less player, in games with AI. ' +
    'People chose when to use help, so it is a description, not an effect.',
  'findings.overrideCost': 'Expected cents given up per move that `overrode` a suggestion, as the planner judges it.',
  'findings.plannerGap': 'The scaled surplus of three planners on the deals of the finished games, less the class’s.',
  'modes.MODE.games, meanScaledSurplus': 'Over every game in the mode, with bots and early ends too.',
  'modes.MODE.scaledSurplus': `The mean over analysed games. ${ASSUMPTIONS.sample}`,
  'modes.MODE.group, individual': ASSUMPTIONS.intentToTreat,
  'modes.MODE.uptake': 'The share of players who had help with at least one offer.',
  'modes.MODE.groupAdjusted, individualAdjusted': ASSUMPTIONS.adjusted,
  'modes.MODE.spillover': ASSUMPTIONS.spillover,
  'modes.MODE.jointSurplus, jointSurplus': `Cents gained by both sides, \`perOffer\` and \`perTrade\`. ${ASSUMPTIONS.jointSurplus}`,
  between: 'Group surplus in the `first` mode less the `second`.',
};

const STUDY = `\`results.html\` shows these on one page. Each level, such as an arm, has its \`mean\` and its \`effect\`: that mean
less the first level's, which is the control. \`pHolm\` is corrected within a field, except as \`arms\` says.`;

const STUDY_FIELDS = {
  flow:
    'People who `enrolled` (and consented), were `neverSeated` or `seated` in so many `groups`, and of those who ' +
    '`stayed`, `droppedOut` or were `released` when a partner did, by their last `status`. Any may be `excluded`. ' +
    '`flow.arms` has the same by arm.',
  'flow.dropout.ARM': 'The share of the seated who dropped out.',
  'balance.quiz.ARM, balance.survey.QUESTION.ARM':
    'With arms: the share of right quiz answers, and the `score` on each scale of the opening survey.',
  'arms.ARM':
    'Whether it is the `control`, its `games` and `analysedGames`, and a level for each outcome, by intent to treat. ' +
    'The primary outcome is corrected across the arms, and all other outcomes together.',
  'arms.ARM.surplus': MEASURES.surplus,
  'arms.ARM.uptake': `${MEASURES.uptake} It is the mean of \`assisted\` where \`actor\` is player or delegate.`,
  'arms.ARM.lastSurplus, lastUptake': 'The same in the last game alone, where that is the primary outcome.',
  'preference.modes.MODE':
    'The `share` of seated people who preferred it, and a player’s mean `gainCents` in its games.',
  'preference.preferredLeadCents':
    'A person’s mean gain in the mode that they preferred, less that in their other modes. They chose after playing, ' +
    'so it is a link, not an effect.',
  'order.POSITION': 'Scaled surplus by the game’s place in the order.',
  afterExclusions:
    '`analysedGames`, `arms`, `preference`, `order` and `modes.MODE.group` again, without the games and people marked ' +
    '`excluded`. Null if the protocol has no exclusion rules. Every other field counts everyone.',
};

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const body = rows.map(([name, ...rest]) => [`\`${name}\``, ...rest]);
  return [header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function codebook(
  sheets: readonly Sheet[],
  has: { readonly simulated: boolean; readonly summary: boolean; readonly study: boolean },
): string {
  const parts = [
    '# Chiptable codebook',
    ...(has.simulated ? ['**The people in this bundle were simulated.**'] : []),
    CONVENTIONS,
    ...sheets.flatMap(({ file, about, columns }) => {
      const rows = columns.map(({ name, type, meaning }) => [name, type, meaning]);
      return [`## ${file}`, about, table(['Column', 'Type', 'Meaning'], rows)];
    }),
    ...['## events.jsonl', EVENTS, table(['Type', 'Meaning'], Object.entries(EVENT_MEANINGS))],
    ...['## manifest.json', MANIFEST],
    ...(has.summary
      ? [
          '## summary.json',
          ESTIMATE,
          ASSUMPTIONS.intervals,
          table(['Field', 'Meaning'], Object.entries(SUMMARY_FIELDS)),
        ]
      : []),
    ...(has.study ? ['### In a study', STUDY, table(['Field', 'Meaning'], Object.entries(STUDY_FIELDS))] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}
