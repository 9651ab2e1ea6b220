/** How much processor time a new puzzle takes, by theme. `npm run bench:puzzles -- 30` makes 30 of each. */
import { generatePuzzle } from '../dist/src/practice/generate.js';
import { GENERATED_THEMES } from '../dist/src/practice/puzzle.js';

const count = Number(process.argv[2] ?? 20);

// A worker thread that has served any game has compiled the planner already.
await generatePuzzle({ theme: 'price', seed: 0 });

console.log(`Processor time for a new puzzle, in ms, over ${count} of each theme (the target is 1,000)`);
for (const theme of GENERATED_THEMES) {
  const times: number[] = [];
  for (let seed = 1; seed <= count; seed += 1) {
    const before = process.cpuUsage();
    await generatePuzzle({ theme, seed });
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  times.sort((a, b) => a - b);
  const at = (share: number): string => (times[Math.ceil(share * count) - 1] ?? 0).toFixed(0).padStart(5);
  console.log(`${theme.padEnd(8)} median ${at(0.5)}   90th percentile ${at(0.9)}   slowest ${at(1)}`);
}
