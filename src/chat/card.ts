/** A plain string is literal text: each platform escapes it on the way out. Lines break at `\n`. */
export type Span =
  | string
  | { readonly bold: string }
  /** With `link` it is one of our own addresses, and can be opened. */
  | { readonly code: string; readonly link?: true }
  /** Shown as a mention. It notifies only if the card's `pings` lists the user. */
  | { readonly mention: string }
  /** Epoch milliseconds, shown in each reader's own time zone. `near` is minutes away and `far` may be days. */
  | { readonly time: number; readonly span: 'near' | 'far' };

export type Text = string | readonly Span[];

/** Ids are at most 100 characters and unique within a card. */
export interface Button {
  readonly id: string;
  readonly label: string;
  readonly style?: 'primary' | 'danger';
}

export interface Choice {
  readonly value: string;
  readonly label: string;
}

export interface Select {
  readonly id: string;
  readonly placeholder: string;
  /** One to 25. */
  readonly choices: readonly Choice[];
  readonly selected?: string;
  /** A browser draws this once, in place of all the selects that have it. */
  readonly builder?: OfferBuilder;
}

/** What it takes to build an offer by tapping. The draft comes back as the `trade` answer of a form with this `id`. */
export interface OfferBuilder {
  readonly id: string;
  readonly chips: readonly {
    readonly color: string;
    readonly name: string;
    readonly cents: number;
    readonly most: Readonly<Record<'give' | 'get', number>>;
  }[];
  readonly draft: Readonly<Record<'give' | 'get', { readonly color: string; readonly count: number }>> | null;
}

/** A card holds at most five `buttons` and `select` blocks in all, and they come last. */
export type Block =
  /** A `note` is small print. A browser leaves out a block while it shows the board of the table that `onBoard` names. */
  | { readonly kind: 'text'; readonly text: Text; readonly onBoard?: string }
  | { readonly kind: 'note'; readonly text: Text; readonly onBoard?: string }
  | { readonly kind: 'divider' }
  /** One to five. Rows that are `alike` hold one set of answers, which a browser draws at one size. */
  | { readonly kind: 'buttons'; readonly buttons: readonly Button[]; readonly alike?: true }
  | ({ readonly kind: 'select' } & Select);

export interface Attachment {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Present on a picture. */
  readonly alt?: string;
}

/** A message as plain data. Keep its text under 3,500 characters, which every platform can show. */
export interface Card {
  readonly title?: string;
  /** One line for a phone's notification. Without it the title, or else the first text, serves. */
  readonly summary?: string;
  readonly blocks: readonly Block[];
  /** Platform ids of the users to notify. Nobody else ever is. */
  readonly pings?: readonly string[];
  /** Sent with a new message, and left alone by an edit. */
  readonly files?: readonly Attachment[];
}

export function text(...spans: readonly Span[]): Block {
  return { kind: 'text', text: spans };
}

export function note(...spans: readonly Span[]): Block {
  return { kind: 'note', text: spans };
}

export function bold(words: string): Span {
  return { bold: words };
}

/** A row of those buttons that apply, or nothing if none does. Spread it into a card's blocks. */
export function buttons(...candidates: readonly (Button | false | null)[]): Block[] {
  const present = candidates.filter((button): button is Button => Boolean(button));
  return present.length === 0 ? [] : [{ kind: 'buttons', buttons: present }];
}

const BUTTONS_IN_A_ROW = 5;

/** As many rows as these buttons need. */
export function buttonRows(all: readonly Button[]): Block[] {
  return all.length === 0
    ? []
    : [...buttons(...all.slice(0, BUTTONS_IN_A_ROW)), ...buttonRows(all.slice(BUTTONS_IN_A_ROW))];
}

/** The answers to one question, of which none may look likelier than another. */
export function answerRows(all: readonly Button[]): Block[] {
  return buttonRows(all).map((block) => (block.kind === 'buttons' ? { ...block, alike: true } : block));
}

export function spansOf(value: Text): readonly Span[] {
  return typeof value === 'string' ? [value] : value;
}

/** One text block with each item on a line of its own. */
export function lines(...items: readonly Text[]): Block {
  return text(...items.flatMap((item, index) => (index === 0 ? spansOf(item) : ['\n', ...spansOf(item)])));
}

/** A card that only says something. */
export function notice(...spans: readonly Span[]): Card {
  return { blocks: [text(...spans)] };
}

export function link(address: string): Span {
  return { code: address, link: true };
}

/** Marks words that a browser's board, or its offer builder, shows already. */
export function onBoard(table: string, block: Block): Block {
  return 'text' in block ? { ...block, onBoard: table } : block;
}
