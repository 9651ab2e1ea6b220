import type { FormAnswers, SeenForm } from '../chat-fake.js';
import type { World } from './world.js';

const OPTION_TYPES = { subcommand: 1, group: 2, integer: 4 };
const FIELD_KINDS = { 3: 'choice', 5: 'user', 19: 'file' };
const BOT_DM = 1;

function optionValue(option, typed: string) {
  const value = option.type === OPTION_TYPES.integer ? Number(typed) : typed;
  const fits =
    option.type === OPTION_TYPES.integer
      ? Number.isInteger(value) && !(value < option.min_value) && !(value > option.max_value)
      : (option.choices?.some((choice) => choice.value === value) ?? true);
  if (!fits) throw new Error(`Discord would not let anyone give "${typed}" as ${option.name}.`);
  return { name: option.name, type: option.type, value };
}

function optionsOf(node, words: string[]) {
  const options = node.options ?? [];
  if (options.some((option) => option.type <= OPTION_TYPES.group)) {
    const child = options.find((option) => option.name === words[0]);
    if (!child) throw new Error(`Discord offers no "${words[0]}" under ${node.name}.`);
    return [{ name: child.name, type: child.type, options: optionsOf(child, words.slice(1)) }];
  }
  // Words with no name go where a person would put them: on with the last option, or into the first that takes text.
  const typed = new Map();
  let current = options.find((option) => option.type !== OPTION_TYPES.integer);
  for (const word of words) {
    const [, name, value] = /^(\w+)=(.*)$/.exec(word) ?? [];
    if (name) current = options.find((option) => option.name === name);
    if (!current) throw new Error(`Discord offers no place for "${word}" in ${node.name}.`);
    typed.set(current, name ? value : `${typed.get(current) ?? ''} ${word}`.trim());
  }
  const missing = options.find((option) => option.required && !typed.has(option));
  if (missing) throw new Error(`Discord would not send ${node.name} without ${missing.name}.`);
  return [...typed].map(([option, value]) => optionValue(option, value));
}

/** What Discord's app makes of a typed command, given the commands that the bot registered. */
export function commandData(world: World, typed: string, direct: boolean) {
  const [first, ...words] = typed.trim().split(/\s+/);
  const command = world.commands.find(({ name }) => `/${name}` === first);
  if (!command || (direct && !command.contexts?.includes(BOT_DM))) throw new Error(`Discord offers no ${first} here.`);
  return { id: command.id, type: 1, name: command.name, options: optionsOf(command, words) };
}

export function seenForm(modal): SeenForm {
  const fields = modal.components.map(({ label, component }) => ({
    name: component.custom_id,
    label,
    kind: FIELD_KINDS[component.type] ?? (component.style === 1 ? 'line' : 'paragraph'),
    optional: component.required === false,
  }));
  return { title: modal.title, fields };
}

export function submissionData(world: World, origin: string, modal, answers: FormAnswers) {
  const names = modal.components.map(({ component }) => component.custom_id);
  const stray = Object.keys(answers).find((name) => !names.includes(name));
  if (stray) throw new Error(`The form has no field "${stray}".`);
  const attachments = {};
  const components = modal.components.map(({ component: field }, index) => {
    const { type, custom_id } = field;
    let answer = answers[custom_id] ?? '';
    if (answer === '' && field.required !== false) throw new Error(`The form needs "${custom_id}".`);
    if (typeof answer !== 'string') {
      const id = world.newId();
      world.uploads.set(`/attachments/${id}`, answer.bytes);
      attachments[id] = { id, filename: answer.name, size: answer.bytes.length, url: `${origin}/attachments/${id}` };
      answer = id;
    }
    const offered = answer === '' || (field.options?.some((option) => option.value === answer) ?? true);
    if (!offered || answer.length > (field.max_length ?? 4000))
      throw new Error(`"${custom_id}" cannot take that answer.`);
    const given = type in FIELD_KINDS ? { values: answer === '' ? [] : [answer] } : { value: answer };
    return { type: 18, id: index * 2 + 1, component: { type, id: index * 2 + 2, custom_id, ...given } };
  });
  return { custom_id: modal.custom_id, components, resolved: { attachments } };
}
