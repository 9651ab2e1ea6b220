import { z } from 'zod';
import type { SearchPolicy } from '../../src/agents/thought.js';
import type { Command } from '../../src/bot/inputs/caller.js';
import { openTable } from '../../src/bot/inputs/table/playing.js';
import { numberIn, settingsFrom, slashOptions } from '../../src/bot/inputs/table/slash-options.js';
import type { Options } from '../../src/chat/parse-command.js';
import { UserError } from '../../src/chat/user-error.js';
import { noModelFor } from '../../src/screens/table/refusals.js';
import { MODES, needsModel, PACES, type TableOptions, tableOptions, withAssistant } from '../../src/table/options.js';

const LEVELS = ['easy', 'medium', 'hard'] as const;
const BOT_POLICIES: Readonly<Record<(typeof LEVELS)[number], SearchPolicy>> = {
  easy: 'human-like',
  medium: 'bayesian',
  hard: 'planner',
};

const choicesSchema = z.object({
  mode: z.enum(MODES).optional(),
  pace: z.enum(PACES).optional(),
  level: z.enum(LEVELS).default('hard'),
});

export function chosenOptions(options: Options, hasModel: boolean): TableOptions {
  const { level, mode, pace } = choicesSchema.parse(options);
  const settings = withAssistant(settingsFrom(options), hasModel);
  if (!hasModel && needsModel(settings)) throw new UserError(noModelFor(settings.assistant));
  return tableOptions({ mode, pace, botPolicy: BOT_POLICIES[level] }, settings);
}

const { colors, style, ...otherSettings } = slashOptions('play');

export const play: Command = {
  path: ['chips', 'play'],
  description: 'Open a table for three',
  options: [
    { kind: 'integer', name: 'bots', description: 'Seats for bots. With 2 you start at once', min: 0, max: 2 },
    { kind: 'choice', name: 'mode', description: 'Which AI help is on offer', choices: MODES },
    ...colors,
    { kind: 'choice', name: 'pace', description: 'Live takes minutes. Slow gives 12 hours a move', choices: PACES },
    { kind: 'choice', name: 'level', description: 'How well the bots play', choices: LEVELS },
    ...style,
    ...Object.values(otherSettings).flat(),
  ],
  run: (caller, options) =>
    openTable(caller, numberIn(options, 'bots') ?? 0, chosenOptions(options, caller.services.model !== null)),
};
