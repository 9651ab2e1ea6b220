import type { Command } from '../../src/bot/inputs/caller.js';
import { storyOfCaller } from '../../src/bot/inputs/table/typed.js';
import { helpCard, rulesCard } from '../../src/screens/table/rules.js';
import { HELPS } from '../../src/table/options.js';

export const rules: Command = {
  path: ['chips', 'rules'],
  description: 'How to play',
  options: [],
  async run(caller) {
    const { scenario } = await storyOfCaller(caller);
    await caller.reply(rulesCard(HELPS, undefined, scenario));
  },
};

export const help: Command = {
  path: ['chips', 'help'],
  description: 'List the commands',
  options: [],
  run: async (caller) => void (await caller.reply(helpCard())),
};
