import { createReadStream } from 'node:fs';
import type { Command } from 'commander';
import { z } from 'zod';
import { UserError } from '../chat/user-error.js';
import { colorsOf } from '../game/chips.js';
import { STANDARD_RULES } from '../game/rule-set.js';
import { describeFault, historyFault } from '../game/rules.js';
import { dealSchema, turnSchema } from '../game/schemas.js';
import { scoreGame } from '../game/score.js';
import { requireFile } from './bad-input.js';
import { readJsonLines } from './json-lines.js';

const gameSchema = z.object({ values: dealSchema, turns: z.array(turnSchema) });

export function addScore(program: Command): void {
  program
    .command('score')
    .description('score games given as JSON lines')
    .argument('<file>', 'one game a line, or - for standard input')
    .action(async (file: string): Promise<void> => {
      if (file !== '-') await requireFile(file);
      const input = file === '-' ? process.stdin : createReadStream(file);
      for await (const { line, value: game } of readJsonLines(input, gameSchema)) {
        const found = historyFault(colorsOf(game.values[0]), game.turns, STANDARD_RULES);
        if (found !== null) throw new UserError(`Line ${line}, turn ${found.turn + 1}: ${describeFault(found.fault)}.`);
        process.stdout.write(`${JSON.stringify(scoreGame(game.values, game.turns, STANDARD_RULES))}\n`);
      }
    });
}
