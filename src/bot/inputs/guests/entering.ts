/** How someone in a browser comes by a seat: by a door's code, by a seat's own code, or by walking in. */

import { cryptoRandom, newId } from '../../../base/crypto-random.js';
import { KeyedMutex } from '../../../base/keyed-mutex.js';
import { type Arrival, type Entrance, type Seated, type Site, type Visitor, WEB_SPACE } from '../../../chat/site.js';
import { UserError } from '../../../chat/user-error.js';
import { MOST_PARTICIPANTS } from '../../../classroom/student.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import { DOOR_CLOSED, doorTitle, seatTitle } from '../../../screens/guests/cards.js';
import { isUnnamed, likenessOf, NAME_TAKEN, readGuestName } from '../../../screens/guests/names.js';
import { classButtonId } from '../../../screens/ids/class-ids.js';
import { tableButtonId } from '../../../screens/ids/table-ids.js';
import { personName } from '../../../screens/names.js';
import type { Pass, Person } from '../../../store/store.js';
import { type Gathering, gatheringOf } from '../../context/guests/door.js';
import { findPass, issuePass, revokePasses } from '../../context/guests/passes.js';
import type { Services } from '../../context/services.js';
import { keepOnlyClasses, stillHolds } from './giving-back.js';

/** A visitor's channel is named by their pseudonym, because it is stored in the events of what they open. */
export function visitorFor({ id, userId, name }: Person): Visitor {
  return { userId, person: id, name, channel: id };
}

const likenesses = new WeakMap<Person, string>();

function looksLike(person: Person, likeness: string): boolean {
  if (!likenesses.has(person)) likenesses.set(person, likenessOf(person.name));
  return likenesses.get(person) === likeness;
}

export class Doorway {
  /** Two people who arrive together with one name, or with one seat's code, take turns. */
  private readonly turns = new KeyedMutex();

  constructor(
    private readonly services: Services,
    private readonly site: Site,
  ) {}

  async personOf(pass: { readonly personId: string | null } | null): Promise<Person | null> {
    return pass?.personId ? ((await this.services.people.lookUp([pass.personId])).get(pass.personId) ?? null) : null;
  }

  async newSeat(name: string): Promise<Seated> {
    const person = await this.name(newId('u', cryptoRandom), name);
    return { visitor: visitorFor(person), token: await issuePass(this.services, 'seat', { personId: person.id }) };
  }

  async entranceOf(code: string, visitor: Visitor | null): Promise<Entrance | null> {
    const door = await this.doorOf(code);
    if (door === null) {
      const owner = await this.personOf(await this.movePass(code));
      return owner && { kind: 'seat', title: seatTitle(owner.name), asksName: false };
    }
    const [host = ''] = door.hosts;
    const title =
      door.kind === 'class'
        ? door.classroom.protocol.title
        : doorTitle(personName(await this.services.people.lookUp([host]), host));
    return { kind: 'door', title, asksName: await this.asksName(door, visitor) };
  }

  async enter(arrival: Arrival): Promise<Seated | null> {
    const { code, visitor, press } = arrival;
    const door = await this.doorOf(code);
    if (door === null) return this.turns.run('move', () => this.move(code));
    const join = door.kind === 'class' ? classButtonId(door.id, 'join') : tableButtonId(door.id, 'join');
    if (visitor !== null && !(await this.asksName(door, visitor))) {
      await press(visitor, join, door.id);
      return { visitor, token: null };
    }
    const reading = readGuestName(arrival.name);
    if ('problem' in reading) throw new UserError(reading.problem);
    return this.turns.run(`${door.id}:${likenessOf(reading.name)}`, async () => {
      await this.requireRoomFor(door.id, reading.name);
      const seated =
        visitor === null
          ? await this.newSeat(reading.name)
          : { visitor: visitorFor(await this.name(visitor.userId, reading.name)), token: null };
      await press(seated.visitor, join, door.id);
      // Someone who did not get in would otherwise leave a name behind, which no class's deletion would reach.
      if (visitor === null) await this.requireInside(door.id, seated.visitor);
      return seated;
    });
  }

  name(userId: string, name: string): Promise<Person> {
    return this.services.people.meet({ platform: 'web', space: WEB_SPACE, userId }, name);
  }

  private async doorOf(code: string): Promise<Gathering | null> {
    const pass = (await findPass(this.services, 'link', code)) ?? (await findPass(this.services, 'code', code));
    return pass?.streamId ? gatheringOf(this.services, pass.streamId) : null;
  }

  /** A name is fixed while its bearer is in a class, or they could take another's there by way of some other door. */
  private async asksName(door: Gathering, visitor: Visitor | null): Promise<boolean> {
    if (visitor !== null && isUnnamed(visitor.name) && door.takesPeople) return true;
    if (visitor !== null && [...door.members, ...door.hosts].includes(visitor.person)) return false;
    if (!door.takesPeople) throw new UserError(DOOR_CLOSED);
    const filter = { kind: 'class', ended: false, limit: 1 } as const;
    return (
      visitor === null ||
      (await this.services.store.streams.list({ ...filter, members: [visitor.person] })).length === 0
    );
  }

  private async requireRoomFor(stream: string, name: string): Promise<void> {
    const door = await gatheringOf(this.services, stream);
    if (!door?.takesPeople) throw new UserError(DOOR_CLOSED);
    if (door.members.length >= MOST_PARTICIPANTS) throw new UserError(classRefusalCard({ kind: 'full' }));
    const likeness = likenessOf(name);
    const inside = await this.services.people.lookUp([...door.hosts, ...door.members]);
    if ([...inside.values()].some((person) => looksLike(person, likeness))) throw new UserError(NAME_TAKEN);
  }

  private async requireInside(stream: string, { person: id }: Visitor): Promise<void> {
    const { people } = this.services;
    if ((await gatheringOf(this.services, stream))?.members.includes(id)) return;
    await people.erase([...(await people.lookUp([id])).values()]);
    throw new UserError(DOOR_CLOSED);
  }

  private async movePass(code: string): Promise<Pass | null> {
    const pass = await findPass(this.services, 'move', code);
    return pass !== null && (await stillHolds(this.services, pass)) ? pass : null;
  }

  /** The seat leaves its old device, so its owner would notice if anyone else had taken it. */
  private async move(code: string): Promise<Seated | null> {
    const pass = await this.movePass(code);
    const person = await this.personOf(pass);
    if (pass === null || person === null) return null;
    const byHost = pass.streamId !== null;
    const owner = { personId: person.id };
    await revokePasses(this.services, owner, ['move', 'seat']);
    if (byHost) await keepOnlyClasses(this.services, person);
    this.site.disconnect(person.userId, 'moved');
    if (byHost) this.site.dropCards(visitorFor(person));
    return { visitor: visitorFor(person), token: await issuePass(this.services, 'seat', owner) };
  }
}
