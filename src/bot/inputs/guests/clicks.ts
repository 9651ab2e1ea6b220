/** What a host does about guests, and how a guest moves to another device. */
import type { Card } from '../../../chat/card.js';
import { shownCode } from '../../../chat/codes.js';
import type { Press } from '../../../chat/input.js';
import type { Site } from '../../../chat/site.js';
import { UserError } from '../../../chat/user-error.js';
import { classRefusalCard } from '../../../screens/class/channel.js';
import { removedCard } from '../../../screens/class/desk.js';
import {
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
import { refusalCard } from '../../../screens/table/refusals.js';
import { UNKNOWN_BUTTON } from '../../../screens/trouble.js';
import type { Person } from '../../../store/store.js';
import { addressOf, type Gathering, gatheringOf, invitationOf, mayLetIn, siteOf } from '../../context/guests/door.js';
import { issuePass, passesOf, revokePasses } from '../../context/guests/passes.js';
import { noteOpener, removeFromTable, withOpener } from '../../context/guests/removal.js';
import type { Services } from '../../context/services.js';
import { refreshBoards } from '../../outputs/guests/boards.js';
import type { Caller } from '../caller.js';
import { actAsHost } from '../class/host.js';
import { issueSeatCode, mayGiveSeat } from './giving-back.js';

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

/** `giver` is the host who asks on the person's behalf. */
async function moveCardFor(services: Services, person: Person, giver?: { class: string; host: string }): Promise<Card> {
  const site = requireSite(services);
  await revokePasses(services, { personId: person.id }, ['move']);
  const code = await (giver
    ? issueSeatCode(services, giver.class, giver.host, person.id)
    : issuePass(services, 'move', { personId: person.id }));
  const link = site.linkTo('join', code);
  const invitation = { address: addressOf(site), code: shownCode(code), link };
  return moveCard(invitation, site.qrCode(link), giver ? person.name : null);
}

async function removeGuest(caller: Caller, gathering: Gathering, host: Person, { id, name }: Person): Promise<unknown> {
  if (gathering.kind === 'class') {
    await actAsHost(caller, { classroom: gathering.classroom, host }, { kind: 'remove', person: id });
    return caller.reply(removedCard(gathering.id, id, name));
  }
  if (gathering.table.end !== null) throw new UserError(refusalCard(gathering.id, { kind: 'over' }));
  const from = await removeFromTable(caller.services, gathering.id, id);
  return caller.reply(guestRemoved(name, from));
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
    return caller.reply(await moveCardFor(services, person));
  }
  const found = await gatheringOf(services, click.stream);
  const gathering = found && (await withOpener(services, found));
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
      if (gathering.kind === 'table') {
        await noteOpener(services, gathering.id, host.id);
        // They may just have given their name.
        refreshBoards(services, gathering.table, []);
      }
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
      if (gathering.kind !== 'class' || !(await mayGiveSeat(services, host.id, guest.id)))
        throw new UserError(SEAT_NOT_YOURS_TO_GIVE);
      return caller.reply(await moveCardFor(services, guest, { class: gathering.id, host: host.id }));
    }
  }
}
