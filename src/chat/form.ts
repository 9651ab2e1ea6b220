import type { Choice } from './card.js';

interface FieldBase {
  readonly name: string;
  /** At most 45 characters. */
  readonly label: string;
  readonly optional?: boolean;
}

export type Field =
  | (FieldBase & { readonly kind: 'line' | 'paragraph'; readonly placeholder?: string; readonly maxLength?: number })
  | (FieldBase & { readonly kind: 'choice'; readonly choices: readonly Choice[] })
  /** Answered with the chosen user's platform id. */
  | (FieldBase & { readonly kind: 'user' })
  | (FieldBase & { readonly kind: 'file' });

/** A modal. Its answers come back as a `submit` input with the same id. */
export interface Form {
  readonly id: string;
  /** At most 24 characters. */
  readonly title: string;
  /** The label of its button, where the platform lets us choose. It is "Send" unless given. */
  readonly submit?: string;
  /** One to five. */
  readonly fields: readonly Field[];
}

export interface Upload {
  readonly name: string;
  /** In bytes, as the platform reports it. Check it before reading. */
  readonly size: number;
  read(): Promise<Uint8Array>;
}
