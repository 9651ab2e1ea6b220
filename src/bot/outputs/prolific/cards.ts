/** The cards that a Prolific study shows in place of a class's own. */
import { SECOND } from '../../../base/time.js';
import type { Card } from '../../../chat/card.js';
import { payoutOf } from '../../../classroom/prolific/payout.js';
import { stayOf } from '../../../classroom/prolific/stay.js';
import type { Classroom, Participant } from '../../../classroom/state.js';
import { closingStep, gainsOf, lastMarked, welcomeStep } from '../../../classroom/steps.js';
import { dealsInPlay } from '../../../classroom/views.js';
import { markBlock } from '../../../screens/class/question.js';
import { reviewButtons } from '../../../screens/class/steps.js';
import { awayCard, checkCard, exitCard, waitingCard } from '../../../screens/prolific/participant.js';

/** Null unless they are through the welcome and have no table yet. */
export function waitingRoomCard(classroom: Classroom, participant: Participant): Card | null {
  const { prolific } = classroom.protocol;
  const { status, tables } = participant;
  if (prolific === undefined || tables.length > 0 || welcomeStep(classroom, participant).kind !== 'ready') return null;
  if (status !== 'present') return status === 'left' || status === 'missed' ? awayCard(classroom.id) : null;
  const { check } = stayOf(participant);
  if (check?.answered === false) return checkCard(classroom.id, check.at + prolific.checkSeconds * SECOND);
  const marked = check === null ? lastMarked(classroom, participant) : null;
  return waitingCard(classroom.id, prolific, marked ? [markBlock(marked)] : []);
}

/** Someone who has finished gets their code after the last questions. `rated`: their last game's ratings are done with. */
export function exitCardFor(classroom: Classroom, participant: Participant, rated: boolean): Card | null {
  const payout = payoutOf(classroom, participant);
  if (payout?.exit !== 'finished') return payout && exitCard(payout, []);
  if (!rated || closingStep(classroom, participant)?.kind !== 'done') return null;
  return exitCard(payout, dealsInPlay(classroom) ? [] : reviewButtons(gainsOf(classroom, participant)));
}
