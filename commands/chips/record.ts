import type { Command } from '../../src/bot/inputs/caller.js';
import { sendStats } from '../../src/bot/inputs/practice/stats.js';
import { reviewLastGame } from '../../src/bot/inputs/table/reviews.js';
import { forgetCard } from '../../src/screens/table/rules.js';

export const review: Command = {
  path: ['chips', 'review'],
  description: 'Go through your last game, move by move',
  options: [],
  run: reviewLastGame,
};

export const stats: Command = {
  path: ['chips', 'stats'],
  description: 'Your progress, your history and the leaderboard',
  options: [],
  run: sendStats,
};

export const forget: Command = {
  path: ['chips', 'forget'],
  description: 'Erase your name and your written answers',
  options: [],
  run: async (caller) => void (await caller.reply(forgetCard())),
};
