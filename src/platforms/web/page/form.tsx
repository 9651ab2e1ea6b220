import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Choice } from '../../../chat/card.js';
import type { CommandOption, CommandSpec } from '../../../chat/command.js';
import type { Field } from '../../../chat/form.js';
import { WORDS } from '../../../screens/guests/page-words.js';
import type { Answers } from '../wire.js';
import { wordsOf } from './api.js';
import { Dialog } from './dialog.js';

/** Of a command's options. The rest are folded away. */
const OPTIONS_SHOWN = 2;

interface Props {
  readonly title: string;
  readonly fields: readonly Field[];
  readonly folded?: readonly Field[];
  readonly people?: readonly Choice[];
  /** The label of the button that sends it. */
  readonly submit?: string | undefined;
  onAnswers(answers: Answers, files: readonly [string, File][]): Promise<void>;
  onClose(): void;
}

function Control({ field, people }: { field: Field; people: readonly Choice[] }): JSX.Element {
  const common = { id: `field-${field.name}`, name: field.name, required: !field.optional };
  switch (field.kind) {
    case 'line':
      return (
        <input
          {...common}
          type="text"
          autocomplete="off"
          placeholder={field.placeholder}
          maxLength={field.maxLength ?? 200}
        />
      );
    case 'paragraph':
      return <textarea {...common} rows={5} placeholder={field.placeholder} maxLength={field.maxLength ?? 3000} />;
    case 'file':
      return <input {...common} type="file" />;
    case 'choice':
    case 'user':
      return (
        <select {...common}>
          <option value="">{field.optional ? WORDS.usual : WORDS.choose}</option>
          {(field.kind === 'user' ? people : field.choices).map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      );
  }
}

export function FormDialog({
  title,
  fields,
  folded = [],
  people = [],
  submit = WORDS.send,
  onAnswers,
  onClose,
}: Props): JSX.Element {
  const [state, setState] = useState<{ busy: boolean; problem?: string }>({ busy: false });
  const onSubmit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (state.busy) return;
    const parts = [...new FormData(event.currentTarget as HTMLFormElement)];
    const answers = parts.flatMap(([name, part]) => (typeof part === 'string' ? [[name, part] as const] : []));
    const files = parts.flatMap(([name, part]): [string, File][] =>
      typeof part !== 'string' && part.name !== '' ? [[name, part]] : [],
    );
    setState({ busy: true });
    await onAnswers(Object.fromEntries(answers), files).then(onClose, (error) =>
      setState({ busy: false, problem: wordsOf(error) }),
    );
  };
  const fieldView = (field: Field): JSX.Element => (
    <div class="field" key={field.name}>
      <label for={`field-${field.name}`}>
        {field.label} {field.optional && fields.includes(field) && <span class="muted">{WORDS.optional}</span>}
      </label>
      <Control field={field} people={people} />
    </div>
  );
  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={onSubmit}>
        {fields.map(fieldView)}
        {folded.length > 0 && (
          <details>
            <summary>{WORDS.moreSettings}</summary>
            {folded.map(fieldView)}
          </details>
        )}
        {state.problem && (
          <p class="problem" role="alert">
            {state.problem}
          </p>
        )}
        <div class="row">
          <button type="submit" class="primary" aria-busy={state.busy}>
            {submit}
          </button>
          <button type="button" onClick={onClose}>
            {WORDS.cancel}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function fieldOf(option: CommandOption): Field {
  const base = { name: option.name, label: option.description, optional: !option.required };
  if (option.kind === 'choice')
    return { ...base, kind: 'choice', choices: option.choices.map((value) => ({ value, label: value })) };
  return { ...base, kind: 'line', placeholder: option.kind === 'integer' ? `${option.min}–${option.max}` : undefined };
}

/** Any slash command's options, as a form. */
export function fieldsOf({ options }: CommandSpec): Pick<Props, 'fields' | 'folded'> {
  const fields = options.map(fieldOf);
  const shown = fields.filter(({ optional }, index) => !optional || index < OPTIONS_SHOWN);
  return { fields: shown, folded: fields.filter((field) => !shown.includes(field)) };
}
