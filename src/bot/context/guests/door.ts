/** A table's or a class's door is open while it has a link. Locking it revokes the link and the code. */
import type { Venue } from '../../../base/place.js';
import { shownCode } from '../../../chat/codes.js';
import type { Invitation } from '../../../chat/scene.js';
import { isSite, type Site } from '../../../chat/site.js';
import { type Classroom, isOpen } from '../../../classroom/state.js';
import type { Person } from '../../../store/store.js';
import { peopleAt, type Table } from '../../../table/state.js';
import type { Services } from '../services.js';
import { issuePass, passesOf } from './passes.js';

/** Null where the web server is off. */
export function siteOf({ ports }: Pick<Services, 'ports'>): Site | null {
  const port = ports.get('web');
  return port !== undefined && isSite(port) ? port : null;
}

/** A table or a class, as its door sees it. */
export type Gathering = {
  readonly id: string;
  readonly venue: Venue;
  readonly members: readonly string[];
  /** Who may let guests in. */
  readonly hosts: readonly string[];
  readonly takesPeople: boolean;
} & ({ readonly kind: 'class'; readonly classroom: Classroom } | { readonly kind: 'table'; readonly table: Table });

export function tableGathering(table: Table): Gathering {
  const { id, venue, game, end, lobby } = table;
  const takesPeople = game === null && end === null;
  return { kind: 'table', table, id, venue, members: peopleAt(table), hosts: lobby.slice(0, 1), takesPeople };
}

export function classGathering(classroom: Classroom): Gathering {
  const { id, venue, hosts, participants } = classroom;
  return {
    kind: 'class',
    classroom,
    id,
    venue,
    members: [...participants.keys()],
    hosts,
    takesPeople: isOpen(classroom),
  };
}

export async function gatheringOf({ classes, tables }: Services, id: string): Promise<Gathering | null> {
  const classroom = await classes.read(id);
  if (classroom !== null) return classGathering(classroom);
  const table = await tables.read(id);
  return table && tableGathering(table);
}

export function addressOf(site: Site): string {
  // A phone that is given no scheme may try TLS first.
  return site.url.replace(/^https:\/\//, '');
}

/** With `renew`, a door that is open gets a new code if its last has expired. With `open`, a locked one is opened. */
export async function invitationOf(
  services: Services,
  site: Site,
  streamId: string,
  manner: 'look' | 'renew' | 'open',
): Promise<Invitation | null> {
  const passes = await passesOf(services, { streamId });
  const pass = async (kind: 'link' | 'code', make: boolean): Promise<string | null> =>
    passes.find((each) => each.kind === kind)?.id ?? (make ? issuePass(services, kind, { streamId }) : null);
  const key = await pass('link', manner === 'open');
  const code = key === null ? null : await pass('code', manner !== 'look');
  if (key === null || code === null) return null;
  return { address: addressOf(site), code: shownCode(code), link: site.linkTo('join', key) };
}

/** A guest who is left first in a chat table's lobby does not become its host. */
export function mayLetIn({ hosts, venue }: Gathering, person: Person): boolean {
  return hosts.includes(person.id) && person.platform === venue.platform;
}
