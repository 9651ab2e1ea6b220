import { createReadStream } from 'node:fs';
import { type Command, Option } from 'commander';
import { z } from 'zod';
import { STYLES, type Style } from '../agents/thought.js';
import type { RecordedGame, RecordedTurn } from '../arena/review-game.js';
import { UserError } from '../chat/user-error.js';
import { colorsOf } from '../game/chips.js';
import { STANDARD_RULES } from '../game/rule-set.js';
import { ableToPay, describeFault, type Holdings, historyFault, proposerOf } from '../game/rules.js';
import { bySeatSchema, dealSchema, turnSchema } from '../game/schemas.js';
import { SEATS } from '../game/seat.js';
import { holdingsIn } from '../game/view.js';
import { effortOption, seedOption } from './agent-options.js';
import { requireFile } from './bad-input.js';
import { readJsonLines } from './json-lines.js';

const answersSchema = z.object({ answers: bySeatSchema(z.boolean().nullable()).nullish() });
const gameSchema: z.ZodType<RecordedGame> = z.object({
  values: dealSchema,
  turns: z.array(turnSchema.and(answersSchema)),
});

interface ReviewOptions {
  readonly style: Style;
  readonly seed: number;
  readonly effort: number;
}

/** How a turn's answers contradict the rest of it, if they do. */
function answersFault({ offer, partner, answers }: RecordedTurn, index: number, holdings: Holdings): string | null {
  if (!answers) return null;
  const proposer = proposerOf(index);
  if (answers[proposer] !== null) return `seat ${proposer} proposes, so its answer must be null`;
  if (partner !== null && answers[partner] === false) return `seat ${partner} traded, so it cannot have declined`;
  for (const seat of SEATS.filter((each) => answers[each])) {
    if (offer === null) return `seat ${seat} cannot accept a pass`;
    if (!ableToPay(holdings, proposer, offer).includes(seat)) return `seat ${seat} lacks the chips to accept`;
    if (partner === null) return `seat ${seat} accepted, so there must be a partner`;
  }
  return null;
}

function checkGame({ values, turns }: RecordedGame, line: number): void {
  const found = historyFault(colorsOf(values[0]), turns, STANDARD_RULES);
  if (found !== null) throw new UserError(`Line ${line}, turn ${found.turn + 1}: ${describeFault(found.fault)}.`);
  for (const [index, turn] of turns.entries()) {
    const fault = answersFault(turn, index, holdingsIn({ values: values[0], turns: turns.slice(0, index) }));
    if (fault !== null) throw new UserError(`Line ${line}, turn ${index + 1}: ${fault}.`);
  }
}

export function addReview(program: Command): void {
  program
    .command('review')
    .description('grade every move of games given as JSON lines')
    .argument('<file>', 'one game a line, or - for standard input')
    .addOption(new Option('--style <style>', 'whose gain the judge counts').choices(STYLES).default('balanced'))
    .addOption(seedOption())
    .addOption(effortOption())
    .action(async (file: string, options: ReviewOptions): Promise<void> => {
      if (file !== '-') await requireFile(file);
      const { reviewGame } = await import('../arena/review-game.js');
      const input = file === '-' ? process.stdin : createReadStream(file);
      for await (const { line, value: game } of readJsonLines(input, gameSchema)) {
        checkGame(game, line);
        process.stdout.write(`${JSON.stringify({ moves: reviewGame(game, options) })}\n`);
      }
    });
}
