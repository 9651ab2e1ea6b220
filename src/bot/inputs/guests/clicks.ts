/** What a host does about guests, and how a guest moves to another device. */
import type { Card } from '../../../chat/card.js';
import { shownCode } from '../../../chat/codes.js';
import type { Press } from '../../../chat/input.js';
import type { Site } from '../../../chat/site.js';
import { UserError } from '../../../chat/user-error.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import { removedCard } from '../../../screens/class/desk.js';
import {
  DOOR_CLOSED,
  doorCard,
  guestCard,
  guestRemoved,
  moveCard,
  NO_SITE,
  NO_SUCH_GUEST,
  NOT_A_BROWSER,
  ONLY_OPENER,
  projectorCard,
  SEAT_NOT_YOURS_TO_GIVE,
} from '../../../screens/guests/cards.js';
import { likenessOf } from '../../../screens/guests/names.js';
import type { GuestClick } from '../../../screens/ids/guest-ids.js';
import { UNKNOWN_BUTTON } from '../../../screens/trouble.js';
import type { Person } from '../../../store/store.js';
import { addressOf, type Gathering, gatheringOf, invitationOf, mayLetIn, siteOf } from '../../context/guests/door.js';
import { issuePass, passesOf, revokePasses } from '../../context/guests/passes.js';
import type { Services } from '../../context/services.js';
import type { Caller } from '../caller.js';
import { actAsHost } from '../class/host.js';

/** Older projector links than these stop working. */
const PROJECTOR_LINKS = 5;

function requireSite(services: Services): Site {
  const site = siteOf(services);
  if (site === null) throw new UserError(NO_SITE);
  return site;
}

async function guestsOf({ people }: Services, { members, hosts }: Gathering): Promise<Person[]> {
  const guests = [...(await people.lookUp(members)).values()].filter(
    ({ id, platform }) => platform === 'web' && !hosts.includes(id),
  );
  return guests.sort((a, b) => a.name.localeCompare(b.name));
}

/** Replies with the door's card. With `open`, a locked door is opened first. */
export async function showDoor(caller: Caller, gathering: Gathering, manner: 'renew' | 'open'): Promise<void> {
  const { services } = caller;
  const { id: stream, kind, takesPeople } = gathering;
  const site = requireSite(services);
  if (manner === 'open') await services.store.passes.removeExpired(services.clock.now());
  const invitation = takesPeople ? await invitationOf(services, site, stream, manner) : null;
  const open = invitation && { ...invitation, qr: site.qrCode(invitation.link) };
  const isStudy = gathering.kind === 'class' && gathering.classroom.protocol.prolific !== undefined;
  const key =
    open && isStudy ? (await passesOf(services, { streamId: stream })).find((pass) => pass.kind === 'link') : null;
  const study = key ? site.linkTo('study', key.id) : undefined;
  await caller.reply(doorCard({ stream, kind, takesPeople, open, study, guests: await guestsOf(services, gathering) }));
}

async function moveCardFor(services: Services, person: Person, askedBy: 'owner' | 'host'): Promise<Card> {
  const site = requireSite(services);
  await revokePasses(services, { personId: person.id }, ['move']);
  const code = await issuePass(services, 'move', { personId: person.id });
  const link = site.linkTo('join', code);
  const invitation = { address: addressOf(site), code: shownCode(code), link };
  return moveCard(invitation, site.qrCode(link), askedBy === 'host' ? person.name : null);
}

/** The host could use the code themselves, so it must open nothing that they play against or do not host. */
async function mayGiveSeat({ store, classes }: Services, host: Person, guest: Person): Promise<boolean> {
  const hostsOwn = new Set((await store.streams.list({ kind: 'table', members: [host.id] })).map(({ id }) => id));
  for (const { id, kind, classId, endedAt } of await store.streams.list({ members: [guest.id] })) {
    // A game that is over still has its review, which shows how they used the AI.
    if (hostsOwn.has(id) || (kind === 'table' && classId === null && endedAt === null)) return false;
    const classroom = kind === 'class' ? await classes.read(id) : null;
    if (classroom === null) continue;
    if (classroom.hosts.includes(guest.id) || !classroom.hosts.includes(host.id)) return false;
    if (classroom.classes === null && classroom.participants.has(host.id)) return false;
  }
  return true;
}

async function removeGuest(caller: Caller, gathering: Gathering, host: Person, { id, name }: Person): Promise<unknown> {
  if (gathering.kind === 'class') {
    await actAsHost(caller, { classroom: gathering.classroom, host }, { kind: 'remove', person: id });
    return caller.reply(removedCard(gathering.id, id, name));
  }
  if (!gathering.takesPeople) throw new UserError(DOOR_CLOSED);
  await caller.services.tables.act(gathering.id, { kind: 'player', person: id, action: { kind: 'leave' } });
  return caller.reply(guestRemoved(name));
}

async function chosenGuest(services: Services, gathering: Gathering, click: GuestClick, press: Press): Promise<Person> {
  const id = 'person' in click ? click.person : press.kind === 'click' ? press.value : undefined;
  const typed = press.kind === 'submit' ? likenessOf(press.answers.name ?? '') : null;
  const guest = (await guestsOf(services, gathering)).find((each) => each.id === id || likenessOf(each.name) === typed);
  if (guest === undefined) throw new UserError(NO_SUCH_GUEST);
  return guest;
}

export async function pressGuests(caller: Caller, click: GuestClick, press: Press): Promise<unknown> {
  const { services } = caller;
  if (click.verb === 'move') {
    const [person] = await caller.people();
    if (person?.platform !== 'web') throw new UserError(NOT_A_BROWSER);
    return caller.reply(await moveCardFor(services, person, 'owner'));
  }
  const gathering = await gatheringOf(services, click.stream);
  const host = gathering && (await caller.known(gathering.venue));
  if (
    gathering === null ||
    host === null ||
    !mayLetIn(gathering, host) ||
    (gathering.kind === 'table' && gathering.table.kind !== 'casual')
  )
    throw new UserError(gathering?.kind === 'table' ? ONLY_OPENER : classRefusalCard({ kind: 'notHost' }));
  const owner = { streamId: gathering.id };
  switch (click.verb) {
    case 'open':
      return showDoor(caller, gathering, 'open');
    case 'lock':
      await revokePasses(services, owner, ['code', 'link']);
      return showDoor(caller, gathering, 'renew');
    case 'projector': {
      if (gathering.kind !== 'class') throw new UserError(UNKNOWN_BUTTON);
      const site = requireSite(services);
      await revokePasses(services, owner, ['projector'], PROJECTOR_LINKS - 1);
      return caller.reply(projectorCard(site.linkTo('projector', await issuePass(services, 'projector', owner))));
    }
    case 'pick':
    case 'find':
      return caller.reply(
        guestCard(gathering.id, gathering.kind, await chosenGuest(services, gathering, click, press)),
      );
    case 'remove':
      return removeGuest(caller, gathering, host, await chosenGuest(services, gathering, click, press));
    case 'seat': {
      const guest = await chosenGuest(services, gathering, click, press);
      if (gathering.kind !== 'class' || !(await mayGiveSeat(services, host, guest)))
        throw new UserError(SEAT_NOT_YOURS_TO_GIVE);
      return caller.reply(await moveCardFor(services, guest, 'host'));
    }
  }
}
