import type { Form } from '../../chat/form.js';
import type { ClassClick } from '../ids/class-ids.js';
import { ENTRY_FIELD, formOf } from './desk-actions.js';

export const LONGEST_ANSWER = 1000;

export function classForm(id: string, click: ClassClick): Form | null {
  if (click.kind === 'form') return { id, ...formOf(click.verb) };
  if (click.kind === 'student' && click.verb === 'claim')
    return { id, title: 'Find me on the list', fields: [ENTRY_FIELD] };
  if (click.kind === 'answer' && click.answer.value === 'typed')
    return { id, title: 'Your answer', fields: [{ kind: 'line', name: 'words', label: 'A number', maxLength: 20 }] };
  if (click.kind !== 'answer' || click.answer.value !== 'written') return null;
  return {
    id,
    title: 'Your answer',
    fields: [{ kind: 'paragraph', name: 'words', label: 'Your answer', maxLength: LONGEST_ANSWER }],
  };
}
