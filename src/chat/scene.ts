/** What a browser draws besides cards. Like a card, each is plain data with its wording already in it. */
import type { Card } from './card.js';

/** A game as one seat sees it. Players are in one order throughout, with the reader first. */
export interface TableBoard {
  readonly kind: 'table';
  readonly table: string;
  readonly title: string;
  readonly players: readonly { readonly name: string; readonly proposes: boolean }[];
  readonly chips: readonly {
    readonly color: string;
    readonly name: string;
    readonly value: string;
    readonly held: readonly number[];
  }[];
  readonly gain: string;
  /** In a game with a story: its title, then the story and the reader's private brief. */
  readonly story?: { readonly title: string; readonly paragraphs: readonly string[] };
  /** What the table is waiting for. */
  readonly status: string;
  /** One line a turn, oldest first. */
  readonly history: readonly string[];
}

/** Stays on a player's screen, beside their cards, from the lobby to the end of the game. */
export type Board = TableBoard | { readonly kind: 'lobby'; readonly table: string; readonly card: Card };

export interface Invitation {
  /** Where to type the code. */
  readonly address: string;
  readonly code: string;
  /** Needs no code. */
  readonly link: string;
}

/** A class as the whole room may see it. */
export interface Projection {
  readonly title: string;
  readonly status: string;
  readonly joined: string;
  /** Null unless guests can join. */
  readonly invitation: Invitation | null;
  readonly tables: readonly {
    readonly name: string;
    readonly progress: string;
    /** Turns played, and turns in all, over all of the class's games. */
    readonly done: number;
    readonly total: number;
  }[];
  readonly started: boolean;
  readonly finishAt: number | null;
  readonly hasDebrief: boolean;
}
