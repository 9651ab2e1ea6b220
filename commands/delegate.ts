import { z } from 'zod';
import type { Command } from '../src/bot/inputs/caller.js';
import { delegateTyped } from '../src/bot/inputs/table/typed.js';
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
  run: (caller, { scope }) => delegateTyped(caller, scopeSchema.parse(scope)),
};
