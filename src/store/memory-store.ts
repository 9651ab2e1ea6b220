import { memoryPasses } from './memory-passes.js';
import { memoryPractice } from './memory-practice.js';
import type {
  Append,
  LoggedModelCall,
  ModelCalls,
  Note,
  Notes,
  People,
  Person,
  ReceiptStore,
  Store,
  StreamFilter,
  StreamHead,
  Streams,
} from './store.js';
import { headMatches, newestFirst, requireEvents } from './stream-heads.js';

interface Stream {
  head: StreamHead;
  readonly events: string[];
  readonly members: Set<string>;
  readonly receipts: Map<string, string>;
  readonly notes: Map<string, Note>;
  readonly modelCalls: LoggedModelCall[];
}

type StreamsById = Map<string, Stream>;

/** A store that lasts as long as the process, for rehearsals and tests. It keeps the same contract as the databases. */
export function memoryStore(): Store {
  const streams: StreamsById = new Map();
  const people = memoryPeople(streams);
  return {
    streams: memoryStreams(streams),
    receipts: memoryReceipts(streams),
    people,
    notes: memoryNotes(streams),
    modelCalls: memoryModelCalls(streams),
    passes: memoryPasses(people, streams),
    practice: memoryPractice(people, streams),
    close: async () => {},
  };
}

function emptyStream({ id, kind, platform, space, classId, at }: Append): Stream {
  const head = {
    id,
    kind,
    platform,
    space,
    classId,
    version: 0,
    shownVersion: 0,
    wakeAt: null,
    createdAt: at,
    endedAt: null,
  };
  return { head, events: [], members: new Set(), receipts: new Map(), notes: new Map(), modelCalls: [] };
}

function matches({ head, members }: Stream, filter: StreamFilter): boolean {
  return headMatches(head, filter) && (filter.members?.some((id) => members.has(id)) ?? true);
}

function memoryStreams(streams: StreamsById): Streams {
  return {
    async append(change) {
      requireEvents(change);
      const stream = streams.get(change.id) ?? emptyStream(change);
      if (stream.head.version !== change.expectedVersion) return 'conflict';
      stream.events.push(...change.events.map((event) => JSON.stringify(event)));
      for (const id of change.newMembers) stream.members.add(id);
      stream.head = { ...stream.head, version: stream.events.length, endedAt: change.endedAt };
      streams.set(change.id, stream);
      return 'stored';
    },
    async load(id) {
      const stream = streams.get(id);
      return stream ? { head: stream.head, events: [...stream.events] } : null;
    },
    async list(filter) {
      const heads = [...streams.values()].filter((stream) => matches(stream, filter)).map((stream) => stream.head);
      return newestFirst(heads, filter.limit);
    },
    async due(now, platforms) {
      const heads: StreamHead[] = [];
      for (const { head } of streams.values()) {
        const isDue = head.shownVersion < head.version || (head.wakeAt !== null && head.wakeAt <= now);
        if (isDue && platforms.includes(head.platform)) heads.push(head);
      }
      return heads;
    },
    async settle(id, shownVersion, wakeAt) {
      const stream = streams.get(id);
      if (stream) stream.head = { ...stream.head, shownVersion, wakeAt };
    },
    async dropCasualMember(personId) {
      for (const { head, members } of streams.values())
        if (head.kind === 'table' && head.classId === null) members.delete(personId);
    },
    async remove(id) {
      streams.delete(id);
    },
  };
}

function memoryReceipts(streams: StreamsById): ReceiptStore {
  return {
    list: async (streamId) =>
      [...(streams.get(streamId)?.receipts ?? [])].map(([key, body]) => ({ streamId, key, body })),
    async save({ streamId, key, body }) {
      streams.get(streamId)?.receipts.set(key, body);
    },
  };
}

function memoryPeople(streams: StreamsById): People {
  const people = new Map<string, Person>();
  const idsByAccount = new Map<string, string>();
  return {
    async meet({ platform, space, userId }, name, newId) {
      const account = JSON.stringify([platform, space, userId]);
      const known = people.get(idsByAccount.get(account) ?? '');
      const person = known
        ? { ...known, name }
        : { id: newId, platform, space, userId, name, wantsDms: false, onLeaderboard: false };
      people.set(person.id, person);
      idsByAccount.set(account, person.id);
      return person;
    },
    find: async (platform, userId) =>
      [...people.values()].filter((person) => person.platform === platform && person.userId === userId),
    get: async (ids) => [...new Set(ids)].flatMap((id) => people.get(id) ?? []),
    onLeaderboard: async (platform, space) =>
      [...people.values()].filter(
        (person) => person.onLeaderboard && person.platform === platform && person.space === space,
      ),
    async update(id, change) {
      const person = people.get(id);
      if (person)
        people.set(id, {
          ...person,
          wantsDms: change.wantsDms ?? person.wantsDms,
          onLeaderboard: change.onLeaderboard ?? person.onLeaderboard,
        });
    },
    async erase(...ids) {
      for (const id of ids.filter(Boolean)) {
        people.delete(id);
        for (const [account, personId] of idsByAccount) if (personId === id) idsByAccount.delete(account);
        for (const { notes, receipts } of streams.values()) {
          for (const note of notes.values()) if (note.personId === id) notes.delete(note.key);
          for (const key of receipts.keys()) if (key.includes(id)) receipts.delete(key);
        }
      }
    },
  };
}

function memoryNotes(streams: StreamsById): Notes {
  return {
    async save(note) {
      streams.get(note.streamId)?.notes.set(note.key, { ...note });
    },
    get: async (streamId, key) => streams.get(streamId)?.notes.get(key) ?? null,
    list: async (streamId) => [...(streams.get(streamId)?.notes.values() ?? [])],
    async remove(streamId, key) {
      streams.get(streamId)?.notes.delete(key);
    },
  };
}

function memoryModelCalls(streams: StreamsById): ModelCalls {
  return {
    async log(call) {
      streams.get(call.streamId)?.modelCalls.push({ ...call });
    },
    list: async (streamId) => [...(streams.get(streamId)?.modelCalls ?? [])].sort((a, b) => a.at - b.at),
    async countSince(time) {
      let count = 0;
      for (const { modelCalls } of streams.values())
        count += modelCalls.filter((call) => call.at >= time && !['capped', 'throttled'].includes(call.outcome)).length;
      return count;
    },
  };
}
