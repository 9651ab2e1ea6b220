import { z } from 'zod';
import { POLICIES, type SearchPolicy, STYLES } from '../../src/agents/thought.js';
import { SECOND } from '../../src/base/time.js';
import type { Command } from '../../src/bot/inputs/caller.js';
import { ADVICE, ASSISTANT, COLORS, CONFIDENCE, numberIn, STYLE, VETO } from '../../src/bot/inputs/class/settings.js';
import { openTable } from '../../src/bot/inputs/table/playing.js';
import type { Options } from '../../src/chat/parse-command.js';
import { UserError } from '../../src/chat/user-error.js';
import { colorCountSchema } from '../../src/game/schemas.js';
import { needsModel } from '../../src/screens/table/replies.js';
import { MODES, PACES, type TableOptions } from '../../src/table/options.js';

const LEVELS = ['easy', 'medium', 'hard'] as const;
const BOT_POLICIES: Readonly<Record<(typeof LEVELS)[number], SearchPolicy>> = {
  easy: 'human-like',
  medium: 'bayesian',
  hard: 'planner',
};

const choicesSchema = z.object({
  mode: z.enum(MODES).optional(),
  colors: z.string().transform(Number).pipe(colorCountSchema).optional(),
  pace: z.enum(PACES).optional(),
  level: z.enum(LEVELS).default('hard'),
  assistant: z.enum(POLICIES).optional(),
  style: z.enum(STYLES).default('balanced'),
  advice: z.enum(['unasked', 'request']).optional(),
  confidence: z.enum(['shown', 'hidden']).optional(),
  veto: z.string().transform(Number).default(0),
});

export function chosenOptions(options: Options, hasModel: boolean): Partial<TableOptions> {
  const { level, assistant, style, veto, ...rest } = choicesSchema.parse(options);
  const policy = assistant ?? (hasModel ? 'hybrid' : 'planner');
  if (!hasModel && (policy === 'llm' || policy === 'llm-refined' || policy === 'hybrid')) {
    throw new UserError(needsModel(policy));
  }
  return {
    ...rest,
    botPolicy: BOT_POLICIES[level],
    assistant: { policy, style, fixedBudget: false },
    vetoMs: veto * SECOND,
  };
}

export const play: Command = {
  path: ['chips', 'play'],
  description: 'Open a table for three',
  options: [
    { kind: 'integer', name: 'bots', description: 'Seats for bots. With 2 you start at once', min: 0, max: 2 },
    { kind: 'choice', name: 'mode', description: 'Which AI help is on offer', choices: MODES },
    COLORS,
    { kind: 'choice', name: 'pace', description: 'Live takes minutes. Slow gives 12 hours a move', choices: PACES },
    { kind: 'choice', name: 'level', description: 'How well the bots play', choices: LEVELS },
    ...[STYLE, ASSISTANT, ADVICE, CONFIDENCE, VETO],
  ],
  run: (caller, options) =>
    openTable(caller, numberIn(options, 'bots') ?? 0, chosenOptions(options, caller.services.model !== null)),
};
