import type { BlockReason } from '../chat/blocked.js';
import { bold, type Card, text } from '../chat/card.js';

const CAUSES: Readonly<Record<BlockReason, string>> = {
  token: 'It has refused my token. Whoever runs the bot must put in a new one and restart it.',
  limit: 'It has limited how many messages I may send. I will keep trying. On Slack, a paid plan lifts this limit.',
  errors: 'Everything that I have sent for a minute has failed. I will keep trying.',
};

export function blockedCard(platform: string, reason: BlockReason): Card {
  const name = platform.charAt(0).toUpperCase() + platform.slice(1);
  return {
    blocks: [
      text(bold(`⚠️ ${name} has stopped taking my messages.`), ` ${CAUSES[reason]}`),
      text(
        'Every move is saved, and no clock runs on a card that has not arrived. To get your card meanwhile, type ',
        { code: '/chips status' },
        '.',
      ),
    ],
  };
}
