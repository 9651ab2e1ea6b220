import type { Press } from '../../../chat/input.js';
import { UserError } from '../../../chat/user-error.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import type { ListClick } from '../../../screens/ids/list-ids.js';
import type { Caller } from '../caller.js';
import { asHost } from './host.js';
import { pressDraft } from './list-upload.js';
import { pressCheck } from './rosters.js';

/** A host's press on the preview of a class list, or on "Who is here". */
export async function pressList(caller: Caller, click: ListClick, press: Press): Promise<unknown> {
  const classroom = await caller.services.classes.read(click.classroom);
  if (classroom === null || !caller.canReach(classroom.venue))
    throw new UserError(classRefusalCard({ kind: 'noClass' }));
  const hosted = await asHost(caller, classroom);
  const value = press.kind === 'click' ? press.value : undefined;
  return click.kind === 'draft'
    ? pressDraft(caller, hosted, click.list, click.verb, value)
    : pressCheck(caller, hosted, click.list, click.verb, value);
}
