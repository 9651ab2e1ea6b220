import type { Field, Form } from '../../chat/form.js';
import type { ClassClick, FormVerb } from '../ids/class-ids.js';

export const LONGEST_ANSWER = 1000;
export const LONGEST_BROADCAST = 1500;

const student: Field = { kind: 'user', name: 'user', label: 'Who' };
const entry: Field = { kind: 'line', name: 'entry', label: 'Full name, email or ID on the class list', maxLength: 200 };

const HOST_FORMS: Readonly<Record<FormVerb, Omit<Form, 'id'>>> = {
  settings: {
    title: 'Change the protocol',
    fields: [
      {
        kind: 'line',
        name: 'words',
        label: 'Settings',
        placeholder: 'colors=4 games=2 regroup=on',
        optional: true,
        maxLength: 400,
      },
      { kind: 'paragraph', name: 'consent', label: 'Consent text', optional: true, maxLength: 2800 },
      { kind: 'file', name: 'file', label: 'A protocol file (JSON), for everything else', optional: true },
    ],
  },
  roster: {
    title: 'Class list',
    fields: [
      { kind: 'file', name: 'file', label: 'Upload a gradebook or a spreadsheet', optional: true },
      {
        kind: 'paragraph',
        name: 'list',
        label: 'Or paste names or emails, one a line',
        optional: true,
        maxLength: 3000,
      },
    ],
  },
  match: { title: 'Match a student', fields: [student, entry] },
  cohost: { title: 'Add a co-host', fields: [student] },
  remove: { title: 'Remove someone', fields: [student] },
  time: {
    title: 'Add time',
    fields: [
      { kind: 'line', name: 'minutes', label: 'Minutes to add to every running clock', placeholder: '1', maxLength: 6 },
    ],
  },
  finish: {
    title: 'Finish by',
    fields: [
      {
        kind: 'line',
        name: 'minutes',
        label: 'Minutes from now (0 ends the games now)',
        placeholder: '5',
        maxLength: 6,
      },
    ],
  },
  say: {
    title: 'Broadcast',
    fields: [{ kind: 'paragraph', name: 'words', label: 'Message to everyone', maxLength: LONGEST_BROADCAST }],
  },
  keep: {
    title: 'Keep the class for',
    fields: [
      { kind: 'line', name: 'days', label: 'Days after it ends, or “forever”', placeholder: '30', maxLength: 10 },
    ],
  },
};

export function classForm(id: string, click: ClassClick): Form | null {
  if (click.kind === 'form') return { id, ...HOST_FORMS[click.verb] };
  if (click.kind === 'student' && click.verb === 'claim') return { id, title: 'Find me on the list', fields: [entry] };
  if (click.kind !== 'answer' || click.answer.value !== 'written') return null;
  return {
    id,
    title: 'Your answer',
    fields: [{ kind: 'paragraph', name: 'words', label: 'Your answer', maxLength: LONGEST_ANSWER }],
  };
}
