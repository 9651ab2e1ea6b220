import { type Body, type Files, Refused } from './world.js';

const COMPONENTS_V2 = 1 << 15;
const UPLOAD_BYTES = 10 * 1024 * 1024;

export function invalid(problem: string) {
  return new Refused(400, 50035, `Invalid Form Body: ${problem}`, true);
}

function demand(holds: unknown, problem: string) {
  if (!holds) throw invalid(problem);
}

function within(what: string, value: { length: number } | undefined, least: number, most: number) {
  const length = value?.length ?? 0;
  demand(length >= least && length <= most, `${what} must number ${least} to ${most}, not ${length}`);
}

function distinct(what: string, values: unknown[]) {
  demand(new Set(values).size === values.length, `${what} must not repeat`);
}

function checkControl(control) {
  within('custom_id characters', control.custom_id, 1, 100);
  if (control.type === 2) within('button label characters', control.label, 1, 80);
  if (control.type !== 3) return;
  within('select options', control.options, 1, 25);
  within('placeholder characters', control.placeholder, 0, 150);
  distinct(
    'option values',
    control.options.map((option) => option.value),
  );
  for (const option of control.options) {
    within('option label characters', option.label, 1, 100);
    within('option value characters', option.value, 1, 100);
  }
}

/** These hold with or without the OpenAPI file, which misses several of them. */
export function checkMessage(body: Body, files: Files) {
  const { content, embeds = [], components: rows = [] } = body;
  demand(body.allowed_mentions, 'allowed_mentions must be set, or any text could ping');
  within('allowed users', body.allowed_mentions.users, 0, 100);
  within('content characters', content, 0, 2000);
  within('nonce characters', body.nonce, 0, 25);
  demand(!(body.flags & COMPONENTS_V2 && (content || embeds.length)), 'content cannot go with the V2 flag');
  within('embeds', embeds, 0, 10);
  for (const embed of embeds) {
    demand(embed.title || embed.description, 'an embed must not be empty');
    within('embed title characters', embed.title, 0, 256);
    within('embed description characters', embed.description, 0, 4096);
  }
  const words = embeds.flatMap((embed) => [embed.title, embed.description, embed.footer?.text]).join('');
  within('characters in all embeds', words, 0, 6000);
  within('rows', rows, 0, 5);
  for (const row of rows)
    within('controls in a row', row.components, 1, row.components.every(({ type }) => type === 2) ? 5 : 1);
  const controls = rows.flatMap((row) => row.components);
  for (const control of controls) checkControl(control);
  distinct(
    'custom_id',
    controls.map((control) => 'custom_id' in control && control.custom_id),
  );
  within('files', Object.keys(files), 0, 10);
  for (const { id } of body.attachments ?? []) demand(files[`files[${id}]`], `attachment ${id} has no file`);
  if (Object.values(files).some((file) => file.bytes.length > UPLOAD_BYTES)) {
    throw new Refused(413, 40005, 'Request entity too large', true);
  }
}

export function checkModal(modal) {
  within('custom_id characters', modal.custom_id, 1, 100);
  within('modal title characters', modal.title, 1, 45);
  within('parts of a modal', modal.components, 1, 5);
  for (const { label, component } of modal.components) {
    within('label characters', label, 1, 45);
    checkControl(component);
    demand(component.required === false || component.min_values !== 0, 'a required field needs min_values of 1');
  }
  distinct(
    'custom_id',
    modal.components.map(({ component }) => component.custom_id),
  );
}

export function checkCommands(nodes, depth = 0) {
  within('commands or options', nodes, 0, depth === 0 ? 100 : 25);
  distinct(
    'names',
    nodes.map((node) => node.name),
  );
  const holders = nodes.filter((node) => depth === 0 || node.type <= 2);
  demand(holders.length === 0 || holders.length === nodes.length, 'subcommands cannot stand beside options');
  demand(holders.length === 0 || depth <= 2, 'commands nest only two deep');
  for (const [index, node] of nodes.entries()) {
    demand(/^[-_\p{Ll}\p{N}]{1,32}$/u.test(node.name), `"${node.name}" is not a valid name`);
    within(`description characters of ${node.name}`, node.description, 1, 100);
    within('choices', node.choices, 0, 25);
    demand(!node.required || index === 0 || nodes[index - 1].required, 'required options must come first');
    checkCommands(node.options ?? [], depth + 1);
  }
}
