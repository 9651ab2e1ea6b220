/** The study link. Prolific does not sign its ids, so an id can claim a new seat once, and never opens an old one. */
import { KeyedMutex } from '../../../base/keyed-mutex.js';
import type { Seated, StudyArrival } from '../../../chat/site.js';
import { UserError } from '../../../chat/user-error.js';
import { prolificId } from '../../../classroom/pay.js';
import { isOpen } from '../../../classroom/state.js';
import { isUnnamed } from '../../../screens/guests/names.js';
import { participantName, TURNED_AWAY } from '../../../screens/prolific/participant.js';
import { findPass } from '../../context/guests/passes.js';
import { idsIn, idsNoteKey, isUsed, markUsed, saveIds } from '../../context/prolific-ids.js';
import type { Services } from '../../context/services.js';
import type { Doorway } from '../guests/entering.js';

export class StudyDoor {
  /** Arrivals at one study take turns, so that two with one id cannot both get in. */
  private readonly turns = new KeyedMutex();

  constructor(
    private readonly services: Services,
    private readonly doorway: Doorway,
  ) {}

  async enter(arrival: StudyArrival): Promise<Seated | null> {
    const classId = (await findPass(this.services, 'link', arrival.key))?.streamId;
    return classId ? this.turns.run(classId, () => this.admit(classId, arrival)) : null;
  }

  private async admit(classId: string, { visitor, ...given }: StudyArrival): Promise<Seated | null> {
    const { services } = this;
    const classroom = await services.classes.read(classId);
    if (classroom?.protocol.prolific === undefined) return null;
    const id = prolificId(given.participant);
    if (id === null) throw new UserError(TURNED_AWAY.noId);
    if (visitor !== null && classroom.hosts.includes(visitor.person)) throw new UserError(TURNED_AWAY.host);
    if (visitor !== null && classroom.participants.has(visitor.person)) {
      const theirs = idsIn((await services.store.notes.get(classId, idsNoteKey(visitor.person)))?.body);
      if (theirs?.participant !== id) throw new UserError(TURNED_AWAY.otherId);
      return { visitor, token: null };
    }
    if (await isUsed(services, classId, id)) throw new UserError(TURNED_AWAY.taken);
    if (!isOpen(classroom)) throw new UserError(TURNED_AWAY.closed);
    if (classroom.start === null) throw new UserError(TURNED_AWAY.early);
    const name = participantName(classroom.participants.size + 1);
    const seated = visitor ? { visitor, token: null } : await this.doorway.newSeat(name);
    if (visitor !== null && isUnnamed(visitor.name)) await this.doorway.name(visitor.userId, name);
    const { person } = seated.visitor;
    const { refusal } = await services.classes.act(classId, { kind: 'student', person, action: { kind: 'join' } });
    if (refusal !== null) {
      if (visitor === null) await services.people.erase([...(await services.people.lookUp([person])).values()]);
      throw new UserError(TURNED_AWAY.closed);
    }
    const ids = { participant: id, study: prolificId(given.study), session: prolificId(given.session) };
    await saveIds(services, classId, person, ids);
    // Last, so that a stop half-way leaves them free to try again.
    await markUsed(services, classId, id);
    return seated;
  }
}
