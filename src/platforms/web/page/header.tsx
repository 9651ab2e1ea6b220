import type { ComponentChildren, JSX } from 'preact';
import { WORDS } from '../../../screens/guests/page-words.js';

export function Header({
  title = WORDS.product,
  children,
}: {
  title?: string | undefined;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <header>
      <img src="/icon.svg" alt="" width={24} height={24} />
      <h1>{title}</h1>
      {children}
    </header>
  );
}
