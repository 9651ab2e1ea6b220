/** Whose practice an input means, and where its card goes. */
import type { Card } from '../../../chat/card.js';
import { ChatError } from '../../../chat/port.js';
import { UserError } from '../../../chat/user-error.js';
import { NOT_IN_A_STUDY } from '../../../screens/practice/replies.js';
import type { Person } from '../../../store/store.js';
import type { Caller } from '../caller.js';
import { classesOfCaller, tablesOfCaller } from '../whereabouts.js';

/** Practice would change a study's treatment, so it waits until the study is over. */
export async function refuseInStudy(caller: Caller): Promise<void> {
  const classes = await classesOfCaller(caller, { ended: false });
  if (
    classes.some(
      ({ classroom, participant }) => classroom.protocol.preset === 'study' && participant.status === 'present',
    )
  )
    throw new UserError(NOT_IN_A_STUDY);
}

/** A Discord DM belongs to no server, so there it is the person of the server where they last played. */
export async function practisingPerson(caller: Caller): Promise<Person> {
  await refuseInStudy(caller);
  if (caller.input.sender.space !== null) return caller.meet(caller.venue);
  const [last] = await tablesOfCaller(caller, { limit: 1 });
  return last?.person ?? (await caller.people())[0] ?? caller.meet(caller.venue);
}

/** Changes the private card that was clicked. Where there is none, or it can no longer be edited, it replies. */
export async function replaceCard(caller: Caller, card: Card): Promise<void> {
  const { source, sender } = caller.input;
  const port = caller.services.ports.get(sender.platform);
  try {
    if (port && source?.private)
      return void (await port.edit(source.ref, { key: source.ref, priority: 'prompt', render: () => card }));
  } catch (error) {
    if (!(error instanceof ChatError)) throw error;
  }
  await caller.reply(card);
}
