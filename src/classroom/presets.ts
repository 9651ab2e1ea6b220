import { DEFAULT_SETTINGS } from '../table/settings.js';
import type { PresetName, Protocol } from './protocol.js';
import { COMMENT, QUIZ, RATINGS, SURVEY } from './questions.js';

const lesson: Protocol = {
  ...DEFAULT_SETTINGS,
  preset: 'lesson',
  title: 'Chip bargaining lesson',
  modes: ['advisor', 'coach', 'delegate'],
  order: 'balanced',
  ratingSeconds: 45,
  minutes: null,
  talk: false,
  bots: true,
  regroup: false,
  deals: 'shared',
  arms: [],
  primaryOutcome: null,
  exclusions: {},
  consent: null,
  quiz: [...QUIZ],
  survey: SURVEY.slice(0, 2),
  ratings: RATINGS.filter(({ id }) => id === 'performance' || id === 'satisfaction'),
  closing: [],
  grade: 'participation',
  pay: null,
  keepDays: null,
};

const workshop: Protocol = {
  ...lesson,
  preset: 'workshop',
  title: 'Chip bargaining workshop',
  modes: ['none', 'all'],
  order: 'fixed',
  // Leaves a few of the 30 minutes for the rules and the debrief.
  minutes: 24,
  talk: true,
  quiz: QUIZ.slice(0, 1),
  survey: SURVEY.slice(0, 1),
  keepDays: 30,
};

/** The design of Zhu et al., arXiv 2602.12089. `docs/researchers.md` lists where it differs. */
const study: Protocol = {
  ...lesson,
  preset: 'study',
  title: 'Chip bargaining study',
  colors: 4,
  offerSeconds: 120,
  answerSeconds: 60,
  ratingSeconds: 120,
  assistant: 'planner',
  fixedBudget: true,
  advice: 'request',
  explain: false,
  coachOnce: true,
  mustOffer: true,
  aliases: true,
  bots: false,
  deals: 'random',
  consent:
    'You are invited to play three short bargaining games with two other people, with optional help from an AI. ' +
    'It takes about 45 minutes. We record your moves, your use of the AI and your answers under a random ID. ' +
    'Taking part is your choice, and you can stop at any time.',
  survey: [...SURVEY],
  ratings: [...RATINGS],
  closing: [COMMENT],
};

export const PRESETS: Readonly<Record<PresetName, Protocol>> = { lesson, workshop, study };

/** Not a preset, since a host sets homework with a command of its own. One game with advice, and then one alone. */
export const HOMEWORK: Protocol = {
  ...lesson,
  title: 'Chip bargaining homework',
  modes: ['advisor', 'none'],
  deals: 'random',
  order: 'fixed',
  quiz: [],
  survey: [],
  ratings: [],
};
