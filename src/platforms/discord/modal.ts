import {
  type APIComponentInLabel,
  type APIModalInteractionResponseCallbackData,
  ComponentType,
  TextInputStyle,
} from 'discord.js';
import type { Field, Form } from '../../chat/form.js';
import { clip } from './markdown.js';
import { selectOptions } from './message.js';
import { LIMITS } from './options.js';

function componentOf(field: Field): APIComponentInLabel {
  const common = { custom_id: field.name, required: !field.optional };
  const atMostOne = { ...common, min_values: field.optional ? 0 : 1, max_values: 1 };
  switch (field.kind) {
    case 'line':
    case 'paragraph':
      return {
        ...common,
        type: ComponentType.TextInput,
        style: field.kind === 'line' ? TextInputStyle.Short : TextInputStyle.Paragraph,
        placeholder: field.placeholder && clip(field.placeholder, LIMITS.inputPlaceholder),
        max_length: Math.min(field.maxLength ?? LIMITS.inputText, LIMITS.inputText),
      };
    case 'choice':
      return { ...atMostOne, type: ComponentType.StringSelect, options: selectOptions(field.choices) };
    case 'user':
      return { ...atMostOne, type: ComponentType.UserSelect };
    case 'file':
      return { ...atMostOne, type: ComponentType.FileUpload };
  }
}

export function modalOf(form: Form): APIModalInteractionResponseCallbackData {
  return {
    custom_id: form.id,
    title: clip(form.title, LIMITS.formLabel),
    components: form.fields.map((field) => ({
      type: ComponentType.Label,
      label: clip(field.label, LIMITS.formLabel),
      component: componentOf(field),
    })),
  };
}
