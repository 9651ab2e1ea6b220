import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Block, Button, Card, Select } from '../../../chat/card.js';
import { selectsOf } from '../../../chat/plain-text.js';
import { WORDS } from '../../../screens/guests/page-words.js';
import type { FileLink, Request } from '../wire.js';
import { Builder } from './builder.js';
import { Lines, Words } from './text.js';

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

const MOST_COLUMNS = 7;
/** About how many letters fit across a phone's card. */
const ROW_LETTERS = 30;

/** A scale's points go in even rows. Longer answers go side by side only if all of them fit. */
function columnsFor(answers: readonly Button[]): number {
  const longest = Math.max(...answers.map(({ label }) => label.length));
  if (longest <= 3) return Math.ceil(answers.length / Math.ceil(answers.length / MOST_COLUMNS));
  return (longest + 2) * answers.length <= ROW_LETTERS ? answers.length : 1;
}

export function CardView({ card, source: ref, files = [], board, request, children, ...rest }: Props): JSX.Element {
  const [pressed, setPressed] = useState<string | null>(null);
  const [unsaved, setUnsaved] = useState(false);
  const builder = request && selectsOf(card).find((each) => each.builder)?.builder;

  const alike = card.blocks.flatMap((block) => (block.kind === 'buttons' && block.alike ? [block] : []));
  const answers = alike.flatMap((block) => block.buttons);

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
            <Lines text={block.text} />
          </p>
        );
      case 'divider':
        return <hr />;
      case 'buttons':
        if (!request) return null;
        if (!block.alike) return <div class="row">{block.buttons.map(buttonView)}</div>;
        return block === alike[0] ? (
          <div class={`alike columns-${columnsFor(answers)}`}>{answers.map(buttonView)}</div>
        ) : null;
      case 'select':
        return request && block.builder === undefined ? selectView(block) : null;
    }
  };
  const isControl = ({ kind }: Block): boolean => kind === 'buttons' || kind === 'select';
  const builderView = builder && (
    <Builder
      key={builder.id}
      builder={builder}
      onUnsaved={setUnsaved}
      save={(trade) => request({ type: 'submit', ref, id: builder.id, answers: { trade } })}
    />
  );
  // In a game the board above holds the position. A puzzle's is in its words, which must be read first.
  const builderLeads = board !== undefined && rest.class !== 'panel';
  return (
    <article class={`card ${rest.class ?? ''}`} tabIndex={-1}>
      {children}
      {card.title !== undefined && (
        <h2>
          <Words text={card.title} />
        </h2>
      )}
      {builderLeads && builderView}
      {card.blocks.filter((block) => !isControl(block)).map(blockView)}
      {!builderLeads && builderView}
      {files.map(FileView)}
      {request && card.blocks.some(isControl) && (
        <div class="controls">{card.blocks.filter(isControl).map(blockView)}</div>
      )}
    </article>
  );
}
