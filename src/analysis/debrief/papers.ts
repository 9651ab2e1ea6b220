import type { ColorCount } from '../../game/chips.js';

/** Zhu et al., arXiv 2602.12089: 243 people, four colours, help on request. */
export const STUDY = {
  people: 243,
  /** In each mode. The base with no AI is the earlier study's. */
  games: { none: 48, advisor: 81, coach: 81, delegate: 81 },
  preferred: { advisor: 0.44, coach: 0.152, delegate: 0.193, none: 0.214 },
  /** Scaled group surplus: the base of .537, plus each mode's effect. */
  surplus: { none: 0.537, advisor: 0.543, coach: 0.563, delegate: 0.621 },
  used: {
    offer: { advisor: 0.55, coach: 0.43, delegate: 0.49 },
    answer: { advisor: 0.29, coach: 0.27, delegate: 0.26 },
  },
  /** The effect on the scaled individual surplus of players who never used the AI for an offer. */
  spillover: { advisor: -0.017, coach: 0.012, delegate: 0.039 },
  /** The Delegate's spillover, as a share of the base. */
  delegateSpillover: 0.216,
  followedAdvisor: 0.706,
  keptAfterCoach: { offer: 0.695, answer: 0.96 },
} as const;

/** People's offers in Qian et al., arXiv 2509.09071. */
export const PEOPLES_OFFERS: Readonly<Record<'traded' | 'equalCounts', Readonly<Record<ColorCount, number>>>> = {
  traded: { 2: 0.4, 3: 0.51, 4: 0.5 },
  equalCounts: { 2: 0.3, 3: 0.46, 4: 0.48 },
};
