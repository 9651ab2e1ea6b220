/** Someone who walks in to play the bots is not asked their name until others would see it. */
import type { Press } from '../../../chat/input.js';
import { UserError } from '../../../chat/user-error.js';
import { isUnnamed, readGuestName } from '../../../screens/guests/names.js';
import { parseClassId, parseSelfId } from '../../../screens/ids/class-ids.js';
import { parseDailyId } from '../../../screens/ids/daily-ids.js';
import { parseGuestId } from '../../../screens/ids/guest-ids.js';
import type { Services } from '../../context/services.js';
import type { Caller } from '../caller.js';

/** Whether pressing this puts the presser's name in front of other people. */
export function showsName(buttonId: string): boolean {
  const inClass = parseClassId(buttonId);
  return (
    (inClass?.kind === 'student' && inClass.verb === 'join') ||
    parseGuestId(buttonId)?.verb === 'open' ||
    parseDailyId(buttonId)?.verb === 'list' ||
    parseSelfId(buttonId) === 'rank'
  );
}

export async function needsName({ people }: Services, person: string, buttonId: string): Promise<boolean> {
  return showsName(buttonId) && isUnnamed((await people.lookUp([person])).get(person)?.name ?? '');
}

/** Stores the name that came with the press, from the form that the page showed first. */
export async function requireName(caller: Caller, press: Press): Promise<void> {
  if (caller.input.sender.platform !== 'web') return;
  const [person] = await caller.people();
  if (person === undefined || !isUnnamed(person.name) || !showsName(press.id)) return;
  const reading = readGuestName(press.kind === 'submit' ? (press.answers.name ?? '') : '');
  if ('problem' in reading) throw new UserError(reading.problem);
  await caller.services.people.meet(person, reading.name);
}
