/** One tip between a workshop's games. It speaks of the reader's own moves alone. */

import type { Tip } from '../../analysis/tip.js';
import { bold, type Card, notice } from '../../chat/card.js';
import type { Storied } from '../../game/scenario.js';
import { lesson } from '../review/takeaways.js';

const RULE = 'Swap what you value least for what the others will part with, in big lots.';

export function tipCard({ takeaway, judged }: Tip, names: Storied): Card {
  const praise = judged > 0 ? 'None of your moves was clearly behind the best. ' : '';
  return notice(bold('💡 A tip for your next game. '), takeaway === null ? praise + RULE : lesson(takeaway, names));
}
