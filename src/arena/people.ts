/** How people played with two, three and four colours: aggregates of the 144 human games of Qian et al., arXiv 2509.09071. */
export const PEOPLE = {
  'Offers that became trades': [0.4, 0.51, 0.5],
  'Offers with equal counts': [0.3, 0.46, 0.48],
  'Offers that lose money': [0.14, 0.06, 0.03],
  'Median chips given': [2, 4, 4],
  'Median chips asked': [3, 5, 4],
  'Proposer’s gain, accepted ($)': [0.61, 1.21, 1.33],
  'Proposer’s gain, refused ($)': [1.09, 1.83, 1.76],
  'Given ÷ asked, accepted': [1.15, 1.04, 1.17],
  'Given ÷ asked, refused': [0.74, 0.84, 0.86],
} as const;
export type Habit = keyof typeof PEOPLE;
