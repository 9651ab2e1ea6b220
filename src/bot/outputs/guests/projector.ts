import { LRUCache } from 'lru-cache';
import { MINUTE } from '../../../base/time.js';
import type { Projection } from '../../../chat/scene.js';
import type { Site } from '../../../chat/site.js';
import { roomMaySeeDebrief, roomView } from '../../../classroom/room.js';
import { type Classroom, isOpen, liveTables } from '../../../classroom/state.js';
import { projectionOf } from '../../../screens/guests/projection.js';
import type { Table } from '../../../table/state.js';
import { gather } from '../../context/dataset.js';
import { invitationOf } from '../../context/guests/door.js';
import type { Services } from '../../context/services.js';

export class Projector {
  /** Slides take seconds to make, and anyone who has the link can ask again and again. */
  private readonly slides = new LRUCache<string, string>({
    max: 4,
    ttl: MINUTE,
    fetchMethod: (id) => this.makeSlides(id),
  });
  /** A class that has ended is not kept in memory, and reading it back every second would be slow. */
  private readonly ended = new LRUCache<string, Classroom>({ max: 4, ttl: MINUTE / 4 });

  constructor(
    private readonly services: Services,
    private readonly site: Site,
  ) {}

  async projection(classId: string): Promise<Projection | null> {
    const { services, site, ended } = this;
    const classroom = ended.get(classId) ?? (await services.classes.read(classId));
    if (classroom === null) return null;
    if (classroom.end !== null && !ended.has(classId)) ended.set(classId, classroom);
    const states = new Map<string, Table>();
    for (const { id } of liveTables(classroom)) {
      const table = await services.tables.read(id);
      if (table !== null) states.set(id, table);
    }
    const invitation = isOpen(classroom) ? await invitationOf(services, site, classId, 'look') : null;
    return projectionOf(roomView(classroom, states), invitation);
  }

  async debriefPage(classId: string): Promise<string | null> {
    const classroom = await this.services.classes.read(classId);
    return classroom !== null && roomMaySeeDebrief(classroom) ? ((await this.slides.fetch(classId)) ?? null) : null;
  }

  private async makeSlides(classId: string): Promise<string> {
    const { store, clock, workers } = this.services;
    const { dataset } = await gather(store, { classId, now: clock.now(), simulated: false, withLogs: false });
    return (await workers.run('debrief', dataset, 'report')).html;
  }
}
