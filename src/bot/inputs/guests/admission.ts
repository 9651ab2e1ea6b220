import { guestRole } from '../../../chat/site.js';
import { UserError } from '../../../chat/user-error.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import { parseClassId } from '../../../screens/ids/class-ids.js';
import { parseMistakeKey, parsePracticeId } from '../../../screens/ids/practice-ids.js';
import { parseTableId } from '../../../screens/ids/table-ids.js';
import { refusalCard } from '../../../screens/table/refusals.js';
import { peopleAt } from '../../../table/state.js';
import type { Caller } from '../caller.js';

/** A seat that a host gave back is no longer a member of its earlier casual games, though their events still name it. */
async function wasDropped(caller: Caller, tableId: string): Promise<boolean> {
  const { state } = await caller.services.tables.snapshot(tableId);
  if (state === null || state.end === null || state.kind === 'class') return false;
  return !(await caller.streams({ kind: 'table', ended: true })).some(({ id }) => id === tableId);
}

/**
 * A chat user can press only the buttons in their own server, but a browser can send any id. So it reaches a table
 * or a class only if it belongs there already, or has just come in with the code. To anyone else, there is none.
 */
export async function requireAdmitted(caller: Caller, buttonId: string): Promise<void> {
  const { services, input } = caller;
  if (input.sender.platform !== 'web') return;
  const [{ id: person = '' } = {}] = await caller.people();
  const hasCode = (stream: string): boolean => input.sender.roles.includes(guestRole(stream));
  const tableId = parseTableId(buttonId)?.table;
  if (tableId !== undefined && !hasCode(tableId)) {
    const { state } = await services.tables.snapshot(tableId);
    if (state === null || !peopleAt(state).includes(person))
      throw new UserError(refusalCard(tableId, { kind: 'noTable' }));
  }
  const practice = parsePracticeId(buttonId);
  const named = tableId ?? (practice && 'puzzle' in practice ? parseMistakeKey(practice.puzzle)?.table : undefined);
  if (named !== undefined && !hasCode(named) && (await wasDropped(caller, named)))
    throw new UserError(refusalCard(named, { kind: 'noTable' }));
  const classId = parseClassId(buttonId)?.classroom;
  if (classId !== undefined && !hasCode(classId)) {
    const classroom = await services.classes.read(classId);
    if (!classroom?.participants.has(person) && !classroom?.hosts.includes(person))
      throw new UserError(classRefusalCard({ kind: 'noClass' }));
  }
}
