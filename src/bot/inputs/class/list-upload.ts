/** A class list, from its upload, through the host's corrections, to its saving. */
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { newId } from '../../../base/crypto-random.js';
import { MINUTE } from '../../../base/time.js';
import type { Submission } from '../../../chat/input.js';
import { UserError } from '../../../chat/user-error.js';
import type { Classroom, Listing } from '../../../classroom/state.js';
import type { Corrections, Layout } from '../../../roster/layout.js';
import { carriedRows } from '../../../roster/match.js';
import type { RosterFile, RosterReading } from '../../../roster/read-roster.js';
import { MOST_ROSTER_BYTES, type Roster, TOO_LARGE } from '../../../roster/roster.js';
import { FILE_OR_PASTE } from '../../../screens/class/class-list.js';
import { DRAFT_DISCARDED, DRAFT_GONE, LIST_SAVED, previewCard } from '../../../screens/class/list-preview.js';
import type { DraftVerb } from '../../../screens/ids/list-ids.js';
import { UNKNOWN_BUTTON } from '../../../screens/trouble.js';
import { editingRoster, indexed, rosterOf, saveRoster } from '../../context/rosters.js';
import type { Services } from '../../context/services.js';
import type { Caller } from '../caller.js';
import { actAsHost, type Hosted } from './host.js';
import { attendance } from './rosters.js';
import { download } from './uploads.js';

/** Each correction makes a draft with a new id, so that Save stores exactly what its own card showed. */
interface Draft {
  readonly id: string;
  readonly file: RosterFile;
  readonly reading: Exclude<RosterReading, { kind: 'fault' }>;
}

/** One for each host of each class. An upload can hold other grades, so it stays in memory and is never stored. */
const drafts = new WeakMap<Services, LRUCache<string, Draft>>();

function draftsOf(services: Services): LRUCache<string, Draft> {
  const held =
    drafts.get(services) ??
    new LRUCache<string, Draft>({
      maxSize: 10 * MOST_ROSTER_BYTES,
      sizeCalculation: ({ file }) => file.bytes.length + 10_000,
      ttl: 30 * MINUTE,
      ttlAutopurge: true,
    });
  drafts.set(services, held);
  return held;
}

const draftKey = ({ classroom, host }: Hosted): string => `${classroom.id}:${host.id}`;

async function preview(caller: Caller, hosted: Hosted, file: RosterFile, inPlace: boolean): Promise<unknown> {
  const { services } = caller;
  const reading = await services.workers.run('roster', file, 'report');
  if (reading.kind === 'fault') throw new UserError(reading.message);
  const id = newId('roster', services.random);
  draftsOf(services).set(draftKey(hosted), { id, file, reading });
  const card = previewCard(hosted.classroom.id, id, reading);
  return inPlace ? caller.replace(card) : caller.reply(card);
}

export async function uploadRoster(caller: Caller, hosted: Hosted, { answers, uploads }: Submission): Promise<unknown> {
  const pasted = answers.list?.trim() ?? '';
  if ((uploads.file === undefined) === (pasted === '')) throw new UserError(FILE_OR_PASTE);
  const file = uploads.file
    ? { bytes: await download(uploads.file, MOST_ROSTER_BYTES, TOO_LARGE), name: uploads.file.name }
    : { bytes: new TextEncoder().encode(pasted), name: '', corrections: { encoding: 'UTF-8' } };
  return preview(caller, hosted, file, false);
}

const columnChoice = z.string().regex(/^(?:none|\d{1,4}(?:\+\d{1,4})?)$/);
const readingChoice = z.string().regex(/^(?:(?:sheet|header):\d{1,5}|encoding:[\w-]{1,20})$/);

function corrected(
  old: Corrections,
  layout: Layout,
  verb: Exclude<DraftVerb, 'save' | 'discard'>,
  value: unknown,
): Corrections {
  const { data } = (verb === 'reading' ? readingChoice : columnChoice).safeParse(value);
  if (data === undefined) throw new UserError(UNKNOWN_BUTTON);
  const [head = '', tail] = data.split(/[:+]/);
  if (verb === 'id' || verb === 'email') return { ...old, columns: { ...old.columns, [verb]: head } };
  if (verb === 'name') {
    const name = tail === undefined ? { name: head } : { name: 'none', first: head, last: tail };
    return { ...old, columns: { id: old.columns?.id, email: old.columns?.email, ...name } };
  }
  // Another sheet or another table has other columns.
  if (head === 'sheet') return { sheet: layout.sheets[Number(tail)] };
  return head === 'header' ? { ...old, columns: {}, header: Number(tail) } : { ...old, encoding: tail };
}

/** A corrected or newer list keeps the matches made on the old one, whatever their students are called by now. */
async function matchesToCarry(services: Services, classroom: Classroom, next: Roster): Promise<Map<string, Listing>> {
  const old = await rosterOf(services, classroom);
  const held = [...classroom.participants.values()].flatMap(({ person, listing }) =>
    listing === null || listing.row === null ? [] : [{ person, listing, row: listing.row }],
  );
  const rows =
    old &&
    carriedRows(
      old,
      held.map(({ row }) => row),
      await indexed(next),
    );
  return new Map(
    held.flatMap(({ person, listing, row }) => {
      const moved = rows?.get(row);
      return moved === undefined ? [] : [[person, { ...listing, row: moved }] as const];
    }),
  );
}

function save(caller: Caller, hosted: Hosted, note: string, roster: Roster): Promise<Classroom> {
  const { services } = caller;
  return editingRoster(services, hosted.classroom, async (classroom) => {
    const carried = await matchesToCarry(services, classroom, roster);
    await saveRoster(services, classroom, note, roster);
    const after = await actAsHost(caller, hosted, { kind: 'setRoster', note, carried });
    if (classroom.roster !== null) await saveRoster(services, classroom, classroom.roster, null);
    return after;
  });
}

export async function pressDraft(
  caller: Caller,
  hosted: Hosted,
  id: string,
  verb: DraftVerb,
  value: unknown,
): Promise<unknown> {
  const { services } = caller;
  if (hosted.classroom.roster === id) return caller.reply(LIST_SAVED);
  const draft = draftsOf(services).get(draftKey(hosted));
  if (draft?.id !== id) throw new UserError(DRAFT_GONE);
  const { file, reading } = draft;
  if (verb !== 'save' && verb !== 'discard')
    return preview(
      caller,
      hosted,
      { ...file, corrections: corrected(file.corrections ?? {}, reading.layout, verb, value) },
      true,
    );
  const saved = verb === 'save' && reading.kind === 'roster' ? await save(caller, hosted, id, reading.roster) : null;
  draftsOf(services).delete(draftKey(hosted));
  await caller.replace(saved ? LIST_SAVED : DRAFT_DISCARDED);
  return saved && caller.reply(await attendance(services, saved));
}
