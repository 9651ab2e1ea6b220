import { UserError } from '../../../chat/user-error.js';
import { isExplained } from '../../../screens/table/reasons.js';
import { NO_GAME } from '../../../screens/table/replies.js';
import { whyCard } from '../../../screens/table/why.js';
import { explainedHelp } from '../../../table/shown-help.js';
import { viewAt } from '../../../table/state.js';
import type { Caller } from '../caller.js';
import { type AtTable, currentGameOf, tablesOfCaller } from '../whereabouts.js';
import { actAsPlayer, seatContextOf } from './playing.js';

export async function sendWhy(caller: Caller, at: AtTable, turn: number | null): Promise<void> {
  const context = await seatContextOf(caller.services, await actAsPlayer(caller, at, { kind: 'why', about: turn }));
  const help = context && explainedHelp(context.table, context.seat, turn);
  if (!help || !isExplained(help.thought)) return;
  const { table, game, names } = context;
  const reader = { view: viewAt(game, help.decision), names, showChance: table.options.confidence === 'shown' };
  await caller.reply(whyCard(reader, help.thought, table.options));
}

/** The Delegate's last move can end the game, so with none under way this means the last one. */
export async function sendLatestWhy(caller: Caller): Promise<void> {
  const at = (await currentGameOf(caller)).at ?? (await tablesOfCaller(caller, { ended: true, limit: 1 }))[0];
  if (at === undefined) throw new UserError(NO_GAME);
  await sendWhy(caller, at, null);
}
