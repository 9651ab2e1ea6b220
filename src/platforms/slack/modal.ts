import type { types } from '@slack/bolt';
import { z } from 'zod';
import type { Field, Form } from '../../chat/form.js';
import { option, plain } from './blocks.js';

/** In characters, from Slack's Block Kit reference. */
const MOST = { title: 24, label: 2000, placeholder: 150, answer: 3000 } as const;

const originSchema = z.object({
  channel: z.string(),
  thread: z.string().optional(),
  direct: z.boolean(),
  ref: z.string(),
  private: z.boolean(),
});

/** The click that opened a form. A submission names no channel, so this rides in the modal and outlives a restart. */
export type Origin = z.infer<typeof originSchema>;

export function originIn(metadata: string): Origin | null {
  try {
    return originSchema.parse(JSON.parse(metadata));
  } catch {
    return null;
  }
}

function elementOf(field: Field): types.InputBlockElement {
  const action_id = field.name;
  switch (field.kind) {
    case 'line':
    case 'paragraph':
      return {
        type: 'plain_text_input',
        action_id,
        multiline: field.kind === 'paragraph',
        ...(field.placeholder ? { placeholder: plain(field.placeholder, MOST.placeholder) } : {}),
        ...(field.maxLength ? { max_length: Math.min(field.maxLength, MOST.answer) } : {}),
      };
    case 'choice':
      return { type: 'static_select', action_id, options: field.choices.map(option) };
    case 'user':
      return { type: 'users_select', action_id };
    case 'file':
      return { type: 'file_input', action_id, max_files: 1 };
  }
}

export function toModal(form: Form, origin: Origin): types.ModalView {
  return {
    type: 'modal',
    callback_id: form.id,
    private_metadata: JSON.stringify(origin),
    title: plain(form.title, MOST.title),
    submit: plain(form.submit ?? 'Send', MOST.title),
    close: plain('Cancel', MOST.title),
    blocks: form.fields.map((field) => ({
      type: 'input',
      block_id: field.name,
      label: plain(field.label, MOST.label),
      optional: field.optional ?? false,
      element: elementOf(field),
    })),
  };
}
