import type { ModelCall } from '../agents/model.js';

/** All times are epoch milliseconds. Every write is durable by the time its promise resolves. */
export interface Store {
  readonly streams: Streams;
  readonly receipts: ReceiptStore;
  readonly people: People;
  readonly notes: Notes;
  readonly modelCalls: ModelCalls;
  readonly passes: Passes;
  readonly practice: PracticeRecords;
  close(): Promise<void>;
}

export type StreamKind = 'table' | 'class';

/** What never changes about a stream. */
export interface StreamIdentity {
  readonly id: string;
  readonly kind: StreamKind;
  readonly platform: string;
  readonly space: string;
  /** The class that a table belongs to. */
  readonly classId: string | null;
}

export interface StreamHead extends StreamIdentity {
  /** How many events it holds. */
  readonly version: number;
  /** The last version whose messages and thinking were all done. */
  readonly shownVersion: number;
  readonly wakeAt: number | null;
  readonly createdAt: number;
  readonly endedAt: number | null;
}

export interface Append extends StreamIdentity {
  /** Zero creates the stream. */
  readonly expectedVersion: number;
  readonly at: number;
  readonly events: readonly { readonly type: string }[];
  /** People to add to the stream's members. Adding one twice is harmless. */
  readonly newMembers: readonly string[];
  readonly endedAt: number | null;
}

/** Every field that is present must match. */
export interface StreamFilter {
  readonly kind?: StreamKind;
  readonly platform?: string;
  readonly space?: string;
  readonly classId?: string | null;
  /** Streams with any of these people as a member. */
  readonly members?: readonly string[];
  readonly ended?: boolean;
  readonly limit?: number;
}

export interface Streams {
  /** All or nothing. `conflict` if the stream is not at the expected version. */
  append(change: Append): Promise<'stored' | 'conflict'>;
  /** Events come back in order as JSON text, for their owner to parse and validate. */
  load(id: string): Promise<{ readonly head: StreamHead; readonly events: readonly string[] } | null>;
  /** Newest first. */
  list(filter: StreamFilter): Promise<StreamHead[]>;
  /** Streams of these platforms that are behind or whose `wakeAt` has come. Finished ones cost it nothing. */
  due(now: number, platforms: readonly string[]): Promise<StreamHead[]>;
  /** Records a finished sweep. A stream that has moved past `shownVersion` stays due. A missing one is ignored. */
  settle(id: string, shownVersion: number, wakeAt: number | null): Promise<void>;
  /** Takes a person off the members of every table that belongs to no class. The events stay. */
  dropCasualMember(personId: string): Promise<void>;
  /** Deletes a stream with its events, members, receipts, notes and model calls. */
  remove(id: string): Promise<void>;
}

/** What was last sent under one key. `body` is JSON text that only the runtime reads. */
export interface StoredReceipt {
  readonly streamId: string;
  readonly key: string;
  readonly body: string;
}

export interface ReceiptStore {
  list(streamId: string): Promise<StoredReceipt[]>;
  /** Replaces any receipt with the same stream and key. Ignored if the stream is gone. */
  save(receipt: StoredReceipt): Promise<void>;
}

export interface Account {
  readonly platform: string;
  readonly space: string;
  readonly userId: string;
}

/** One account in one server or workspace. Events hold only `id`, a random pseudonym. */
export interface Person extends Account {
  readonly id: string;
  readonly name: string;
  readonly wantsDms: boolean;
  readonly onLeaderboard: boolean;
}

export interface People {
  /** Finds the account's person and updates the name, or creates them with `newId` and both flags off. */
  meet(account: Account, name: string, newId: string): Promise<Person>;
  /** The user's people in every space. */
  find(platform: string, userId: string): Promise<Person[]>;
  /** Leaves out anyone who is unknown or erased. */
  get(ids: readonly string[]): Promise<Person[]>;
  onLeaderboard(platform: string, space: string): Promise<Person[]>;
  update(id: string, change: Partial<Pick<Person, 'wantsDms' | 'onLeaderboard'>>): Promise<void>;
  /** Deletes these people, their notes, and every receipt whose key holds one of their ids. Events stay. */
  erase(...ids: readonly string[]): Promise<void>;
}

/** Free text and rosters. They live apart from events so that they can be erased. */
export interface Note {
  readonly streamId: string;
  readonly key: string;
  /** Whose words these are. */
  readonly personId: string | null;
  readonly body: string;
}

export interface Notes {
  /** Replaces any note with the same stream and key. Ignored if the stream is gone. */
  save(note: Note): Promise<void>;
  get(streamId: string, key: string): Promise<Note | null>;
  list(streamId: string): Promise<Note[]>;
  remove(streamId: string, key: string): Promise<void>;
}

export interface LoggedModelCall extends ModelCall {
  readonly streamId: string;
  /** From 0. */
  readonly turn: number;
  readonly seat: number;
  readonly at: number;
}

export interface ModelCalls {
  /** Ignored if the stream is gone. */
  log(call: LoggedModelCall): Promise<void>;
  /** Oldest first. */
  list(streamId: string): Promise<LoggedModelCall[]>;
  /** Calls that reached a model, so none that was `capped` or `throttled`. The daily cap counts on it across restarts. */
  countSince(time: number): Promise<number>;
}

/** What a browser shows to be let in. It is deleted with its person or its stream. */
export interface Pass {
  /** The hash of a token, or a code that the host may need to see again. */
  readonly id: string;
  readonly kind: string;
  readonly personId: string | null;
  readonly streamId: string | null;
  readonly expiresAt: number;
}

export interface Passes {
  /** Replaces any pass with the same id. Ignored if its person or its stream is gone. */
  save(pass: Pass): Promise<void>;
  /** Gives an expired pass too. */
  get(id: string): Promise<Pass | null>;
  list(owner: { readonly personId: string } | { readonly streamId: string }): Promise<Pass[]>;
  remove(...ids: readonly string[]): Promise<void>;
  removeExpired(now: number): Promise<void>;
}

/** `body` is JSON text that its owner validates. A record is deleted with its person or its stream. */
export interface PracticeRecord {
  readonly id: string;
  readonly topic: string;
  readonly personId: string | null;
  readonly streamId: string | null;
  readonly at: number;
  readonly body: string;
}

export interface PracticeRecords {
  /** Replaces any with the same ids. All or nothing: none is saved if a person or stream of one is gone. */
  save(...records: readonly PracticeRecord[]): Promise<void>;
  get(id: string): Promise<PracticeRecord | null>;
  /** Newest first. */
  list(topic: string, limit?: number): Promise<PracticeRecord[]>;
  removeOf(personId: string): Promise<void>;
}
