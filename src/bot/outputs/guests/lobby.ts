import type { Card } from '../../../chat/card.js';
import { inviteButton } from '../../../screens/guests/cards.js';
import { lobbyWaitCard } from '../../../screens/table/thread.js';
import type { Person } from '../../../store/store.js';
import type { Table } from '../../../table/state.js';
import { lobbyView } from '../../../table/views.js';
import { mayLetIn, siteOf, tableGathering } from '../../context/guests/door.js';
import type { Services } from '../../context/services.js';

/** For someone who waits at a table. Where the web server is on, whoever opened the table can let guests in. */
export function lobbySeatCard(services: Services, table: Table, person: Person): Card {
  const invites = siteOf(services) !== null && mayLetIn(tableGathering(table), person);
  return lobbyWaitCard(lobbyView(table), invites && inviteButton(table.id));
}
