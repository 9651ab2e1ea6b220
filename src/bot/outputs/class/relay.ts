import { openingOf, ordersFor, resultsOf } from '../../../classroom/relay.js';
import { type Classroom, type ClassTable, liveTables } from '../../../classroom/state.js';
import type { Snapshot } from '../../../engine/act.js';
import type { Job } from '../../../engine/post.js';
import { isPlaying, type Table } from '../../../table/state.js';
import type { Services } from '../../context/services.js';

export type Snapshots = ReadonlyMap<string, Snapshot<Table>>;

export async function snapshotsOf({ tables }: Services, classroom: Classroom): Promise<Snapshots> {
  return new Map(
    await Promise.all(liveTables(classroom).map(async ({ id }) => [id, await tables.snapshot(id)] as const)),
  );
}

/** A person holds one live game, so a casual one that they began while waiting goes to a stand-in. */
async function leaveCasualGames({ store, tables }: Services, people: readonly string[]): Promise<void> {
  for (const { id } of await store.streams.list({ kind: 'table', ended: false, classId: null, members: people })) {
    const table = await tables.read(id);
    for (const person of people) {
      if (table?.options.pace === 'live' && isPlaying(table, person))
        await tables.act(id, { kind: 'player', person, action: { kind: 'leave' } });
    }
  }
}

/** Opens a table, passes on the host's orders, and brings its result back. A damaged table counts as ended. */
function jobsFor(
  services: Services,
  classroom: Classroom,
  table: ClassTable,
  snapshot: Snapshot<Table> | undefined,
  offered: string | undefined,
): Job[] {
  const { tables, classes } = services;
  const { id } = table;
  if (snapshot === undefined) return [];
  const { state, damaged } = snapshot;
  const job = (run: Job['run']): Job[] => [{ key: `relay:${id}`, run }];
  if (offered !== undefined) {
    return job(async () => {
      const taken = !damaged && (await tables.act(id, { kind: 'seat', person: offered })).refusal === null;
      if (taken) await leaveCasualGames(services, [offered]);
      await classes.act(classroom.id, { kind: 'seatSettled', person: offered, taken });
    });
  }
  if (damaged || state?.end)
    return job(() =>
      classes.act(classroom.id, { kind: 'tableEnded', table: id, results: state?.game ? resultsOf(state.game) : [] }),
    );
  if (state === null) {
    return job(async () => {
      const present = table.founders.filter((person) => classroom.participants.get(person)?.status === 'present');
      if (present.length > 0 && classroom.homework === null) await leaveCasualGames(services, present);
      await tables.act(id, openingOf(classroom, table));
    });
  }
  const orders = ordersFor(classroom, state);
  if (orders.length === 0) return [];
  return job(async () => {
    for (const command of orders) {
      if (command.kind === 'order' && command.order.kind === 'back')
        await leaveCasualGames(services, [command.order.person]);
      await tables.act(id, command);
    }
  });
}

export function relayJobs(services: Services, classroom: Classroom, snapshots: Snapshots): Job[] {
  const offers = new Map<string, string>();
  for (const { offered, person } of classroom.participants.values()) if (offered !== null) offers.set(offered, person);
  return liveTables(classroom).flatMap((table) =>
    jobsFor(services, classroom, table, snapshots.get(table.id), offers.get(table.id)),
  );
}
