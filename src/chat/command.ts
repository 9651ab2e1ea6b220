interface OptionBase {
  readonly name: string;
  /** At most 100 characters. */
  readonly description: string;
  readonly required?: boolean;
  /** Where a command is typed as text, this option takes the words that have no `name=`. */
  readonly bare?: boolean;
}

export type CommandOption =
  | (OptionBase & { readonly kind: 'text' })
  | (OptionBase & { readonly kind: 'integer'; readonly min: number; readonly max: number })
  | (OptionBase & { readonly kind: 'choice'; readonly choices: readonly string[] });

export interface CommandSpec {
  /** Such as `['delegate']`, `['chips', 'play']` or `['chips', 'class', 'open']`. */
  readonly path: readonly string[];
  /** At most 100 characters. */
  readonly description: string;
  readonly options: readonly CommandOption[];
}

/** What the platforms show for the commands that only hold others. */
export const GROUP_DESCRIPTIONS: Readonly<Record<string, string>> = {
  chips: 'Play the chip bargaining game',
  'chips class': 'Host a class, workshop or study',
};
