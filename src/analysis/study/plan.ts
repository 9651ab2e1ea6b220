/** What a protocol commits its analysis to. The results, `analysis.R`, `power` and the preregistration all follow it. */
import type { PrimaryOutcome } from '../../classroom/analysis-plan.js';
import type { Protocol } from '../../classroom/protocol.js';

export type OutcomeKey = 'surplus' | 'uptake' | 'lastSurplus' | 'lastUptake';

export interface Outcome extends PrimaryOutcome {
  readonly key: OutcomeKey;
  /** Holm's correction is made within the primary outcome, and apart from that within all the others together. */
  readonly primary: boolean;
}

export const MEASURES: Readonly<Record<Outcome['measure'], string>> = {
  surplus: 'A game’s total gain over the largest that leaves nobody worse off.',
  uptake: 'The share of people’s offers in a game that were made with help. Games without AI do not count.',
};

export function isStudy({ preset, arms, primaryOutcome }: Protocol): boolean {
  return preset === 'study' || arms.length > 0 || primaryOutcome !== null;
}

/** Both measures over all games, and the primary outcome, which comes first. */
export function outcomesOf({ primaryOutcome }: Protocol): Outcome[] {
  const overall = (['surplus', 'uptake'] as const).map(
    (measure): Outcome => ({ key: measure, measure, games: 'all', primary: false }),
  );
  if (primaryOutcome === null) return overall;
  const { measure, games } = primaryOutcome;
  const key = games === 'all' ? measure : measure === 'surplus' ? 'lastSurplus' : 'lastUptake';
  return [{ key, measure, games, primary: true }, ...overall.filter((each) => each.key !== key)];
}

export function outcomeName({ measure, games }: PrimaryOutcome): string {
  return `${measure === 'surplus' ? 'Scaled surplus' : 'Uptake'}${games === 'last' ? ' in the last game' : ''}`;
}

/** The scales that are answered before anyone has an arm, so that arms should differ on them only by chance. */
export function balanceQuestions({ survey }: Protocol): string[] {
  return survey.filter(({ kind }) => kind === 'scale').map(({ id }) => id);
}

/** Neither changes what a participant does. */
const LABELS: readonly string[] = ['title', 'keepDays'];

/** The settings on which some runs differ. With none, they are runs of one protocol. */
export function differingSettings(protocols: readonly Protocol[]): string[] {
  const [first, ...rest] = protocols;
  if (first === undefined) return [];
  return (Object.keys(first) as (keyof Protocol)[]).filter(
    (key) => !LABELS.includes(key) && rest.some((other) => JSON.stringify(other[key]) !== JSON.stringify(first[key])),
  );
}
