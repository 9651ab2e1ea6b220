/** A bot that is killed cannot say when it stopped, so a class with a finish time keeps a note of when it last ran. */
import { SECOND } from '../../../base/time.js';
import { type Classroom, isOpen } from '../../../classroom/state.js';
import type { Job } from '../../../engine/post.js';
import type { Receipts } from '../../../engine/receipts.js';
import type { Services } from '../../context/services.js';

const LAST_RUNNING = 'running';
const NOTE_EVERY = 10 * SECOND;

/** Tells the class of any gap between its last note and `awakeSince`. Telling it twice does no harm. */
export async function reportOutage(
  { classes }: Services,
  id: string,
  receipts: Receipts,
  awakeSince: number,
): Promise<void> {
  const from = receipts.get(LAST_RUNNING)?.at ?? awakeSince;
  if (from < awakeSince) await classes.act(id, { kind: 'outage', from, to: awakeSince });
}

export function runningJobs({ clock }: Services, classroom: Classroom, receipts: Receipts): Job[] {
  const at = clock.now();
  const due = at >= (receipts.get(LAST_RUNNING)?.at ?? 0) + NOTE_EVERY;
  if (!due || classroom.finishAt === null || !isOpen(classroom)) return [];
  return [{ key: LAST_RUNNING, run: () => receipts.set(LAST_RUNNING, { ref: null, digest: '', at }) }];
}
