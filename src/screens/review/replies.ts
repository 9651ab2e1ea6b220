import type { Button } from '../../chat/card.js';
import { selfButtonId } from '../ids/class-ids.js';

export const REVIEW_AFTER_GAME = 'The review comes when the game is over.';
export const REVIEW_NOT_READY = 'Your review is not ready. Try /chips review in a minute.';
export const NOTHING_TO_REVIEW = 'You have no finished game to review. Start one with /chips play bots=2.';
export const NO_STATS = 'You have not finished a game here yet. Start one with /chips play bots=2.';
export const CHART_CAPTION = 'The game, turn by turn.';

export function leaderboardButton(onLeaderboard: boolean): Button {
  return onLeaderboard
    ? { id: selfButtonId('unrank'), label: 'Leave the leaderboard' }
    : { id: selfButtonId('rank'), label: 'Join the leaderboard' };
}
