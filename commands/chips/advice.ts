import type { Command } from '../../src/bot/inputs/caller.js';
import { playAndShow } from '../../src/bot/inputs/table/playing.js';
import { playTyped, readTyped, requireTable } from '../../src/bot/inputs/table/typed.js';
import { sendLatestWhy } from '../../src/bot/inputs/table/why.js';
import { OFFER_EXAMPLE, parseMove } from '../../src/screens/typed-move.js';

export const advise: Command = {
  path: ['chips', 'advise'],
  description: 'Ask the Advisor for a move',
  options: [],
  run: async (caller) => playAndShow(caller, await requireTable(caller), { kind: 'advise', turn: null }),
};

export const coach: Command = {
  path: ['chips', 'coach'],
  description: 'Ask the Coach about a move before you make it',
  options: [
    {
      kind: 'text',
      name: 'move',
      description: `Say accept, decline, or an offer like ${OFFER_EXAMPLE}`,
      required: true,
      bare: true,
    },
  ],
  async run(caller, { move = '' }) {
    const parsed = await readTyped(caller, (story) => parseMove(move, story));
    await playTyped(caller, { kind: 'coach', turn: null, draft: parsed.move });
  },
};

export const hint: Command = {
  path: ['chips', 'hint'],
  description: 'Ask what you could know about the others, with no move named',
  options: [],
  run: async (caller) => playAndShow(caller, await requireTable(caller), { kind: 'hint', turn: null }),
};

export const why: Command = {
  path: ['chips', 'why'],
  description: 'See the reasons behind the last advice, comment or delegated move',
  options: [],
  run: sendLatestWhy,
};
