import { z } from 'zod';
import type { Command } from '../src/bot/inputs/caller.js';
import { delegateSeat, requireTable } from '../src/bot/inputs/table/playing.js';
import { SCOPES } from '../src/table/events.js';

const scopeSchema = z.enum(SCOPES).default('turn');

export const delegate: Command = {
  path: ['delegate'],
  description: 'Let the AI play for you. Nobody else can tell',
  options: [
    {
      kind: 'choice',
      name: 'scope',
      description: 'One decision, the rest of the game, or off to take it back',
      choices: SCOPES,
      bare: true,
    },
  ],
  run: async (caller, { scope }) => delegateSeat(caller, await requireTable(caller), scopeSchema.parse(scope)),
};
