/** When a class saves messages by keeping one card a student, and editing it in place. */
import type { Classroom } from '../../classroom/state.js';
import type { Person } from '../../store/store.js';
import type { Services } from './services.js';

/** Past this many, a class needs more threads than Discord opens at once, and more posts than Slack takes. */
const LARGE_CLASS = 150;

export function isLarge(classroom: Classroom | null): boolean {
  return (classroom?.participants.size ?? 0) > LARGE_CLASS;
}

export function hasQuietReplies({ ports }: Services, { platform }: { readonly platform: string }): boolean {
  return ports.get(platform)?.quietReplies !== undefined;
}

export function keepsOneCard(services: Services, classroom: Classroom | null, person: Person): boolean {
  if (classroom === null || person.wantsDms) return false;
  return hasQuietReplies(services, person) || (person.platform === 'slack' && isLarge(classroom));
}
