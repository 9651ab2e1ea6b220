/** People in browser tabs, driven as a chat fake's are, so that the same crowd can play through them. */
import type { Place } from '../../../src/base/place.js';
import type { Card, Span } from '../../../src/chat/card.js';
import { buttonsOf, paragraphsOf, selectsOf } from '../../../src/chat/plain-text.js';
import { parseRef, placeOf } from '../../../src/platforms/web/ref.js';
import type { Message, Request } from '../../../src/platforms/web/wire.js';
import type { Ack, FakeUser, FormAnswers, SeenMessage } from '../chat-fake.js';
import { Tab } from './tab.js';

function wordsOf(span: Span) {
  if (typeof span === 'string') return span;
  if ('time' in span) return new Date(span.time).toISOString();
  return 'bold' in span ? span.bold : 'code' in span ? span.code : '';
}

export function textOf(card: Card) {
  return [...(card.title ? [card.title] : []), ...paragraphsOf(card, wordsOf)].join('\n');
}

export class Tabs {
  readonly platform = 'web';
  readonly space = 'web';
  readonly acks: Ack[] = [];
  readonly violations: string[] = [];
  protected readonly tabs = new Map<string, Tab>();
  /** What each user has been shown, by ref. */
  protected readonly seen = new Map<string, Map<string, SeenMessage>>();
  private readonly listeners = new Set<(message: SeenMessage) => void>();

  constructor(public port: number) {}

  tabOf({ id }: Pick<FakeUser, 'id'>) {
    return this.tabs.get(id);
  }

  addUser(name: string): FakeUser {
    const user = { id: `u${this.tabs.size + 1}`, name, space: this.space };
    const tab = new Tab(this.port);
    this.tabs.set(user.id, tab);
    this.seen.set(user.id, new Map());
    tab.on('card', (message) => this.see(user, message));
    return user;
  }

  isConnected() {
    return true;
  }

  type(user: FakeUser, text: string, where?: Place | 'dm') {
    return this.act(user, { type: 'typed', text, direct: where === 'dm' });
  }

  click(user: FakeUser, message: SeenMessage, id: string) {
    if (!message.buttons.some((button) => button.id === id)) throw new Error(`There is no button ${id}.`);
    return this.act(user, { type: 'click', ref: message.id, id });
  }

  select(user: FakeUser, message: SeenMessage, id: string, value: string) {
    return this.act(user, { type: 'click', ref: message.id, id, value });
  }

  openForm(user: FakeUser) {
    return this.tabOf(user).form?.form ?? null;
  }

  async submit(user: FakeUser, given: FormAnswers): Promise<Ack> {
    const tab = this.tabOf(user);
    const { ref, form } = tab.form;
    tab.form = null;
    const answers = Object.fromEntries(Object.entries(given).filter(([, value]) => typeof value === 'string'));
    const request = { type: 'submit', ref, id: form.id, answers } as Request;
    const body = new FormData();
    for (const [name, value] of Object.entries(given))
      if (typeof value !== 'string') body.set(name, new Blob([value.bytes]), value.name);
    if ([...body].length === 0) return this.act(user, request);
    body.set('message', JSON.stringify({ ...request, nonce: `upload${this.acks.length}` }));
    return this.timed(() => this.upload(tab, body));
  }

  visibleTo({ id }: FakeUser) {
    return [...this.seen.get(id).values()];
  }

  publicMessages() {
    const all = [...this.seen.values()].flatMap((messages) => [...messages]);
    return [...new Map(all).values()].filter(({ privateTo }) => privateTo === null);
  }

  onMessage(listener: (message: SeenMessage) => void) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Every tab that had a socket opens a new one, as pages do after a restart. */
  async reconnect() {
    for (const tab of this.tabs.values()) tab.port = this.port;
    await Promise.all([...this.tabs.values()].filter((tab) => tab.socket && !tab.isOpen).map((tab) => tab.connect()));
  }

  async stop() {
    for (const tab of this.tabs.values()) tab.close();
  }

  protected act(user: FakeUser, request: Request) {
    return this.timed(() => this.tabOf(user).send(request));
  }

  protected async upload(tab: Tab, body: FormData) {
    return (await tab.ask('/upload', body)).status === 200;
  }

  protected async timed(work: () => Promise<boolean>) {
    const began = performance.now();
    const ack = { ms: (await work()) ? performance.now() - began : null };
    this.acks.push(ack);
    return ack;
  }

  private see(user: FakeUser, { ref, card, files }: Message) {
    const [parsed, own] = [parseRef(ref), this.seen.get(user.id)];
    const isPublic = parsed.kind === 'place';
    const old = own.get(ref);
    const message: SeenMessage = {
      id: ref,
      place: isPublic ? placeOf(parsed) : { channel: 'private' },
      privateTo: isPublic ? null : user.id,
      direct: parsed.kind === 'dm',
      text: textOf(card),
      buttons: buttonsOf(card),
      selects: selectsOf(card).map(({ id, placeholder, choices, selected }) => ({
        id,
        placeholder,
        choices,
        selected,
      })),
      // A file's bytes are fetched by whoever wants them.
      files: old?.files ?? files.map(({ name, alt }) => ({ name, alt, bytes: new Uint8Array() })),
      pinged: card.pings ?? [],
      edits: old ? old.edits + 1 : 0,
    };
    own.set(ref, message);
    for (const listener of [...this.listeners]) listener(message);
  }
}
