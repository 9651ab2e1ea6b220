import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Block, Button, Card, Select } from '../../../chat/card.js';
import { selectsOf } from '../../../chat/plain-text.js';
import { WORDS } from '../../../screens/guests/page-words.js';
import type { FileLink, Request } from '../wire.js';
import { Builder } from './builder.js';
import { Words } from './text.js';

interface Props {
  readonly card: Card;
  readonly source: string | null;
  readonly files?: readonly FileLink[];
  /** The table whose board is on screen. What the board shows is left out of the card. */
  readonly board?: string | undefined;
  readonly class?: string;
  readonly children?: ComponentChildren;
  /** Without it, the card is only to be read. */
  request?(request: Request, button?: Button): Promise<void>;
}

function FileView({ name, url, alt }: FileLink): JSX.Element {
  if (alt !== undefined) return <img src={url} alt={alt} />;
  return (
    <p class="row">
      {name.endsWith('.html') && (
        <a class="button primary" href={url} target="_blank" rel="noreferrer">
          {WORDS.open} {name}
        </a>
      )}
      <a class="button" href={url} download={name}>
        {WORDS.download} {name}
      </a>
    </p>
  );
}

export function CardView({ card, source: ref, files = [], board, request, children, ...rest }: Props): JSX.Element {
  const [pressed, setPressed] = useState<string | null>(null);
  const [unsaved, setUnsaved] = useState(false);
  const builder = request && selectsOf(card).find((each) => each.builder)?.builder;

  const press = async (button: Button): Promise<void> => {
    if (pressed !== null || unsaved) return;
    setPressed(button.id);
    await request?.({ type: 'click', ref, id: button.id }, button);
    setPressed(null);
  };
  const buttonView = (button: Button): JSX.Element => (
    <button
      key={button.id}
      type="button"
      class={button.style}
      aria-busy={pressed === button.id}
      aria-disabled={unsaved}
      onClick={() => press(button)}
    >
      <Words text={button.label} />
    </button>
  );
  const selectView = ({ id, placeholder, choices, selected = '' }: Select): JSX.Element => (
    <select
      aria-label={placeholder}
      value={selected}
      onChange={({ currentTarget: { value } }) => request?.({ type: 'click', ref, id, value })}
    >
      <option value="" disabled>
        {placeholder}
      </option>
      {choices.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
  const blockView = (block: Block): JSX.Element | null => {
    switch (block.kind) {
      case 'text':
      case 'note':
        return block.onBoard !== undefined && block.onBoard === board ? null : (
          <p class={block.kind}>
            <Words text={block.text} />
          </p>
        );
      case 'divider':
        return <hr />;
      case 'buttons':
        return request ? <div class="row">{block.buttons.map(buttonView)}</div> : null;
      case 'select':
        return request && block.builder === undefined ? selectView(block) : null;
    }
  };
  const isControl = ({ kind }: Block): boolean => kind === 'buttons' || kind === 'select';
  return (
    <article class={`card ${rest.class ?? ''}`} tabIndex={-1}>
      {children}
      {card.title !== undefined && (
        <h2>
          <Words text={card.title} />
        </h2>
      )}
      {builder && (
        <Builder
          key={builder.id}
          builder={builder}
          onUnsaved={setUnsaved}
          save={(trade) => request({ type: 'submit', ref, id: builder.id, answers: { trade } })}
        />
      )}
      {card.blocks.filter((block) => !isControl(block)).map(blockView)}
      {files.map(FileView)}
      {request && card.blocks.some(isControl) && (
        <div class="controls">{card.blocks.filter(isControl).map(blockView)}</div>
      )}
    </article>
  );
}
