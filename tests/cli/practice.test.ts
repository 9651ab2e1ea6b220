import { expect, it } from 'vitest';
import { scratchFolder } from '../store/databases.js';
import { chiptable } from './binary.js';

it('serves puzzles and the daily deal in the terminal, and keeps the rating', { tags: 'slow' }, () => {
  const folder = scratchFolder();
  const { stdout } = chiptable(folder, ['practice', 'size'], { input: '1\n2\n' });
  expect(stdout).toMatch(/How much[\s\S]*Your puzzle rating[\s\S]*\[2\] Another like it[\s\S]*Which offer/);
  const input = `1\n${'pass\ndecline\n'.repeat(9)}stats\n`;
  const daily = chiptable(folder, ['daily'], { input });
  expect(daily.stdout).toMatch(/one attempt[\s\S]*In your seat the planner gained[\s\S]*of 1 puzzle solved/);
  expect([daily.status, daily.stderr]).toEqual([0, '']);
});
