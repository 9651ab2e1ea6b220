import { parseClassId, type StudentVerb } from '../../screens/ids/class-ids.js';
import { type DailyClick, parseDailyId } from '../../screens/ids/daily-ids.js';
import { parseGuestId } from '../../screens/ids/guest-ids.js';
import { type PracticeClick, parsePracticeId } from '../../screens/ids/practice-ids.js';
import { parseTableId, type TableVerb } from '../../screens/ids/table-ids.js';

const TABLE_VERBS: readonly TableVerb[] = [
  'join',
  'fill',
  'leave',
  'back',
  'show',
  'rules',
  'more',
  'rematch',
  'review',
  'off',
];
const STUDENT_VERBS: readonly StudentVerb[] = ['join', 'leave', 'back', 'show', 'claim', 'page'];
const PRACTICE_VERBS: readonly (PracticeClick | DailyClick)['verb'][] = ['next', 'open', 'play', 'result', 'share'];

/** Whether a button is answered with a new private message. The others change the card that they are on. */
export function repliesTo(buttonId: string): boolean {
  if (parseGuestId(buttonId) !== null) return true;
  const click = parseClassId(buttonId);
  if (click !== null) return click.kind === 'student' && STUDENT_VERBS.includes(click.verb);
  const practice = (parsePracticeId(buttonId) ?? parseDailyId(buttonId))?.verb;
  if (practice !== undefined) return PRACTICE_VERBS.includes(practice);
  const verb = parseTableId(buttonId)?.verb;
  return verb === 'why' || TABLE_VERBS.some((each) => each === verb);
}
