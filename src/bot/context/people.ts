import { LRUCache } from 'lru-cache';
import { newId } from '../../base/crypto-random.js';
import type { Random } from '../../base/random.js';
import type { Account, Person, Store } from '../../store/store.js';

export type People = ReadonlyMap<string, Person>;

/** Those whom a public message on this platform can mention. */
export function onPlatform(people: People, { platform }: { readonly platform: string }): People {
  return new Map([...people].filter(([, person]) => person.platform === platform));
}

/** Who is behind each pseudonym. Every card needs names, so they are kept in memory. */
export class PeopleCache {
  private readonly byId = new LRUCache<string, { readonly person: Person | null }>({ max: 5000 });
  private readonly byUser = new LRUCache<string, readonly Person[]>({ max: 5000 });
  /** Rises with every change, so that a read which began before one is not kept. */
  private edition = 0;
  private readonly erasureListeners: ((person: Person) => void)[] = [];

  constructor(
    private readonly store: Store,
    private readonly random: Random,
  ) {}

  /** The user's people in every server or workspace. */
  async find(platform: string, userId: string): Promise<readonly Person[]> {
    const key = `${platform}:${userId}`;
    const { edition } = this;
    const people = this.byUser.get(key) ?? (await this.store.people.find(platform, userId));
    if (edition === this.edition) this.byUser.set(key, people);
    return people;
  }

  /** With a null name, someone who is known keeps theirs. */
  async meet(account: Account, name: string | null): Promise<Person> {
    const known = (await this.find(account.platform, account.userId)).find(({ space }) => space === account.space);
    if (known !== undefined && (name === null || known.name === name)) return known;
    const person = await this.store.people.meet(account, name ?? '', newId('p', this.random));
    this.changed(person);
    return person;
  }

  async lookUp(ids: readonly string[]): Promise<People> {
    const { edition } = this;
    const missing = ids.filter((id) => !this.byId.has(id));
    const cached = ids.flatMap((id) => this.byId.get(id)?.person ?? []);
    const fetched = missing.length === 0 ? [] : await this.store.people.get(missing);
    const people = new Map([...cached, ...fetched].map((person) => [person.id, person]));
    if (edition === this.edition) for (const id of missing) this.byId.set(id, { person: people.get(id) ?? null });
    return people;
  }

  async update(person: Person, change: Partial<Pick<Person, 'wantsDms' | 'onLeaderboard'>>): Promise<Person> {
    await this.store.people.update(person.id, change);
    this.changed(person);
    return { ...person, ...change };
  }

  async erase(people: readonly Person[]): Promise<void> {
    await this.store.people.erase(...people.map(({ id }) => id));
    for (const person of people) {
      this.changed(person);
      for (const listener of this.erasureListeners) listener(person);
    }
  }

  onErased(listener: (person: Person) => void): void {
    this.erasureListeners.push(listener);
  }

  private changed({ id, platform, userId }: Person): void {
    this.edition += 1;
    this.byId.delete(id);
    this.byUser.delete(`${platform}:${userId}`);
  }
}
