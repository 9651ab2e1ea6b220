import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { WORDS } from '../../../screens/guests/page-words.js';

export function CloseButton({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <button type="button" class="close" aria-label={WORDS.close} onClick={onClose}>
      ×
    </button>
  );
}

/** The browser's own dialog keeps the focus inside it, closes on Escape, and then gives the focus back. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} aria-label={title} onCancel={onClose}>
      <h2>{title}</h2>
      {children}
      <CloseButton onClose={onClose} />
    </dialog>
  );
}
