import type { Place } from '../../base/place.js';
import type { Button, Card } from '../../chat/card.js';
import type { Action, Receiver, Sender } from '../../chat/input.js';
import { buttonsOf } from '../../chat/plain-text.js';
import type { MessageRef } from '../../chat/platform.js';
import type { ChatPort, Destination, Outgoing, Sent } from '../../chat/port.js';
import { Screen } from './screen.js';

export interface TerminalOptions {
  readonly userId: string;
  readonly name: string;
  /** Somebody is there to choose, so cards show their buttons. */
  readonly interactive: boolean;
  readonly colored: boolean;
  write(text: string): void;
}

export const TERMINAL_PLACE: Place = { channel: 'terminal' };

/** One person's screen. Buttons are numbered, and anything else that is typed is a command. */
export class TerminalPort implements ChatPort {
  readonly platform = 'terminal';
  readonly sender: Sender;
  private receiver: Receiver | null = null;
  private choices: { readonly ref: MessageRef; readonly buttons: readonly Button[] } | null = null;
  private readonly screen: Screen;
  /** Nothing has been printed since the person last typed. */
  private asked = false;
  private sent = 0;

  constructor(private readonly options: TerminalOptions) {
    this.screen = new Screen(options.write, options.colored);
    this.sender = { platform: 'terminal', space: 'local', userId: options.userId, name: options.name, roles: [] };
  }

  async start(receiver: Receiver): Promise<void> {
    this.receiver = receiver;
  }

  async stop(): Promise<void> {
    this.receiver = null;
  }

  isOnline(): boolean {
    return this.receiver !== null;
  }

  /** Public cards with buttons repeat what the private ones say. So do turn summaries, for someone who is playing. */
  async send(to: Destination, outgoing: Outgoing): Promise<Sent> {
    const card = outgoing.render();
    if (card === null) return { kind: 'dropped' };
    const ref = this.newRef(to.kind === 'place' ? 'public' : 'private');
    if (to.kind !== 'place' || (!this.options.interactive && buttonsOf(card).length === 0)) this.print(ref, card);
    return { kind: 'sent', ref };
  }

  /** An edit is printed only if it has something to choose or to report. The next card recaps the rest. */
  async edit(ref: MessageRef, outgoing: Outgoing): Promise<Sent> {
    const card = outgoing.render();
    if (card === null) return { kind: 'dropped' };
    if (this.choices?.ref === ref) this.choices = null;
    const news = buttonsOf(card).length > 1 || card.summary !== undefined;
    if (ref.startsWith('private') && this.options.interactive && news) this.print(ref, card);
    return { kind: 'sent', ref };
  }

  async openThread(): Promise<Place> {
    return { ...TERMINAL_PLACE, thread: this.newRef('thread') };
  }

  /** A number presses that button. `3 red for 2 green`, `accept` and the like need no `/chips`. */
  async type(line: string): Promise<void> {
    const words = line.trim();
    if (words === '') return;
    if (!/^\d+$/.test(words)) {
      const command = words.startsWith('/')
        ? words
        : /^delegate\b/i.test(words)
          ? `/${words}`
          : `/chips ${/^(\d|give\b)/i.test(words) ? 'offer ' : ''}${words}`;
      return this.submit({ kind: 'typed', text: command }, null);
    }
    const button = this.choices?.buttons[Number(words) - 1];
    if (!this.choices || button === undefined)
      return this.options.write(`There is no choice ${words} just now. Type status to see your card.\n`);
    if (this.receiver?.formFor(button.id))
      return this.options.write('Type what you give and what you get, like: 3 red for 2 green\n');
    return this.submit({ kind: 'click', id: button.id }, this.choices.ref);
  }

  private async submit(action: Action, clicked: MessageRef | null): Promise<void> {
    this.asked = true;
    const reply = async (card: Card): Promise<null> => {
      this.print(this.newRef('private'), card);
      return null;
    };
    const source = clicked === null ? null : { ref: clicked, private: true };
    await this.receiver?.receive({ sender: this.sender, place: TERMINAL_PLACE, direct: false, source, action, reply });
  }

  private newRef(kind: string): MessageRef {
    this.sent += 1;
    return `${kind}:${process.pid}:${this.sent}`;
  }

  private print(ref: MessageRef, card: Card): void {
    const buttons = this.options.interactive ? buttonsOf(card) : [];
    if (buttons.length > 0) this.choices = { ref, buttons };
    this.screen.print(card, buttons, this.asked);
    this.asked = false;
  }
}
