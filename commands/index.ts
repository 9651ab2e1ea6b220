import type { Command } from '../src/bot/inputs/caller.js';
import { advise, coach, hint, why } from './chips/advice.js';
import { classCommands } from './chips/class.js';
import { course } from './chips/course.js';
import { help, rules } from './chips/help.js';
import { accept, decline, offer, pass } from './chips/moves.js';
import { play } from './chips/play.js';
import { daily, practice } from './chips/practice.js';
import { forget, review, stats } from './chips/record.js';
import { back, leave, status } from './chips/seat.js';
import { delegate } from './delegate.js';

export const COMMANDS: readonly Command[] = [
  ...[play, offer, accept, decline, pass, advise, coach, hint, why],
  ...[status, rules, help, leave, back, review, practice, daily, stats, forget],
  course,
  ...classCommands,
  delegate,
];
