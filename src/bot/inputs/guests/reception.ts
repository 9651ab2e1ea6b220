import type { Choice } from '../../../chat/card.js';
import type { Reception, Site, Visitor } from '../../../chat/site.js';
import { nameForm } from '../../../screens/guests/cards.js';
import { parseClassId } from '../../../screens/ids/class-ids.js';
import { personName } from '../../../screens/names.js';
import { findPass } from '../../context/guests/passes.js';
import type { Services } from '../../context/services.js';
import { Projector } from '../../outputs/guests/projector.js';
import { Redrawer } from '../../outputs/guests/redraw.js';
import { StudyDoor } from '../prolific/study-door.js';
import { Doorway, visitorFor } from './entering.js';
import { needsName, showsName } from './naming.js';

export async function hostsAClass({ store, classes }: Services, person: string): Promise<boolean> {
  for (const { id } of await store.streams.list({ kind: 'class', members: [person] }))
    if ((await classes.read(id))?.hosts.includes(person)) return true;
  return false;
}

/** The class's people, for its hosts alone. */
async function peopleFor(services: Services, { person }: Visitor, buttonId: string): Promise<Choice[]> {
  const click = parseClassId(buttonId);
  const classroom = click && (await services.classes.read(click.classroom));
  if (!classroom?.hosts.includes(person)) return [];
  const people = await services.people.lookUp([...classroom.participants.keys()]);
  const choices = [...people.values()].map(({ id, userId }) => ({ value: userId, label: personName(people, id, 40) }));
  return choices.sort((a, b) => a.label.localeCompare(b.label));
}

/** What the web server may ask of the bot, besides passing on inputs. */
export function receptionFor(services: Services, site: Site): Reception {
  const [doorway, redrawer, projector] = [
    new Doorway(services, site),
    new Redrawer(services),
    new Projector(services, site),
  ];
  const studyDoor = new StudyDoor(services, doorway);
  services.people.onErased((person) => {
    if (person.platform !== 'web') return;
    site.disconnect(person.userId, 'erased');
    site.dropCards(visitorFor(person));
  });
  return {
    async visitorOf(token) {
      const person = await doorway.personOf(await findPass(services, 'seat', token));
      return person && visitorFor(person);
    },
    newSeat: (name) => doorway.newSeat(name),
    async signOut(token) {
      const pass = await findPass(services, 'seat', token);
      if (pass !== null) await services.store.passes.remove(pass.id);
    },
    entranceOf: (code, visitor) => doorway.entranceOf(code, visitor),
    enter: (arrival) => doorway.enter(arrival),
    enterStudy: (arrival) => studyDoor.enter(arrival),
    async redraw({ person: personId }) {
      const person = await doorway.personOf({ personId });
      return person === null ? { cards: [], board: null } : redrawer.redraw(person);
    },
    hostsAClass: ({ person }) => hostsAClass(services, person),
    showsName,
    nameFormFor: async ({ person }, buttonId) =>
      (await needsName(services, person, buttonId)) ? nameForm(buttonId) : null,
    peopleFor: (visitor, buttonId) => peopleFor(services, visitor, buttonId),
    projectedClass: async (key) => (await findPass(services, 'projector', key))?.streamId ?? null,
    projection: (classId) => projector.projection(classId),
    debriefPage: (classId) => projector.debriefPage(classId),
  };
}
