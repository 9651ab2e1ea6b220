import type { Command } from '../../src/bot/inputs/caller.js';
import { showCourses } from '../../src/bot/inputs/class/course-reports.js';

export const course: Command = {
  path: ['chips', 'course'],
  description: 'Your course, from week to week',
  options: [],
  run: showCourses,
};
