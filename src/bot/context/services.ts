import type { Model } from '../../agents/model.js';
import type { Clock } from '../../base/clock.js';
import type { Log } from '../../base/log.js';
import type { Venue } from '../../base/place.js';
import type { Random } from '../../base/random.js';
import type { ChatPort } from '../../chat/port.js';
import type { ClassCommand, ClassRefusal } from '../../classroom/commands.js';
import type { ClassEvent } from '../../classroom/events.js';
import type { Classroom } from '../../classroom/state.js';
import type { StreamWriter } from '../../engine/act.js';
import type { Activity } from '../../engine/activity.js';
import type { Presence } from '../../engine/presence.js';
import type { Stream, Sweep } from '../../engine/sweep.js';
import type { Store, StreamKind } from '../../store/store.js';
import type { Refusal, TableCommand } from '../../table/commands.js';
import type { TableEvent } from '../../table/events.js';
import type { Table } from '../../table/state.js';
import type { Workers } from '../../workers/pool.js';
import type { PeopleCache } from './people.js';

/** What the outside world gives a runtime. */
export interface World {
  readonly store: Store;
  readonly clock: Clock;
  readonly random: Random;
  readonly log: Log;
  readonly workers: Workers;
  readonly model: Model | null;
  /** The share of the planner's full budget to spend. */
  readonly effort: number;
  /** Whether a chart is posted with each reveal. */
  readonly charts: boolean;
  /** Whether inputs that come faster than a person could mean them are held back. Off for scripts and fast clocks. */
  readonly throttle: boolean;
  /** User and role ids that may host, each alone or after a server's id and a colon. Empty lets anyone. */
  readonly hosts: readonly string[];
}

export interface Services extends World {
  readonly ports: ReadonlyMap<string, ChatPort>;
  readonly tables: StreamWriter<Table, TableCommand, TableEvent, Refusal>;
  readonly classes: StreamWriter<Classroom, ClassCommand, ClassEvent, ClassRefusal>;
  readonly people: PeopleCache;
  readonly presence: Presence;
  readonly activity: Activity;
  readonly sweep: Sweep;
  /** When this process began. */
  readonly startedAt: number;
  isStopping(): boolean;
}

export function streamOf(kind: StreamKind, { id, venue }: { readonly id: string; readonly venue: Venue }): Stream {
  return { id, kind, platform: venue.platform };
}
