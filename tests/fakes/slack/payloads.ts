import type { FakeUser, FormAnswers } from '../chat-fake.js';
import type { View } from './block-kit.js';
import { BOT, handleOf } from './web-api.js';
import type { Channel, Content, Message } from './workspace.js';

export interface Tickets {
  readonly trigger_id: string;
  readonly response_url: string;
}

const APP = { token: 'verification', api_app_id: BOT.app, is_enterprise_install: false };

function actor(user: FakeUser) {
  const handle = handleOf(user.id);
  return {
    ...APP,
    team: { id: user.space, domain: 'example' },
    enterprise: null,
    user: { id: user.id, username: handle, name: handle, team_id: user.space },
  };
}

const nameOf = (channel: Channel) => (channel.people ? 'directmessage' : 'general');

export function commandPayload(user: FakeUser, channel: Channel, typed: string, tickets: Tickets) {
  const [command] = typed.split(' ');
  const text = typed.slice(command.length + 1);
  return {
    ...APP,
    ...tickets,
    team_id: user.space,
    team_domain: 'example',
    channel_id: channel.id,
    channel_name: nameOf(channel),
    user_id: user.id,
    user_name: handleOf(user.id),
    command,
    text: text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  };
}

/** With `value`, a choice in a select. */
export function clickPayload(
  user: FakeUser,
  { message, content }: { message: Message; content: Content },
  { id, value }: { id: string; value?: string },
  tickets: Tickets,
) {
  const [action] = content.blocks.flatMap((block, index) => {
    const control = block.type === 'actions' ? block.elements.find((each) => each.action_id === id) : undefined;
    const common = { action_id: id, block_id: block.block_id ?? `auto${index}`, action_ts: message.ts };
    if (control?.type === 'button' && value === undefined) return [{ ...common, type: 'button', text: control.text }];
    const chosen = control?.type === 'static_select' && control.options.find((option) => option.value === value);
    return chosen ? [{ ...common, type: 'static_select', selected_option: chosen }] : [];
  });
  if (!action) throw new Error(`That message has no ${value === undefined ? 'button' : `choice ${value} in`} ${id}.`);
  // A message that has replies names itself as its thread.
  const thread_ts = message.thread ?? (message.replies > 0 ? message.ts : undefined);
  const { ts, channel, ephemeralTo } = message;
  return {
    type: 'block_actions',
    ...actor(user),
    ...tickets,
    container: { type: 'message', message_ts: ts, channel_id: channel.id, is_ephemeral: !!ephemeralTo, thread_ts },
    channel: { id: channel.id, name: nameOf(channel) },
    ...(!ephemeralTo && { message: { type: 'message', user: BOT.user, bot_id: BOT.id, ts, thread_ts, ...content } }),
    state: { values: {} },
    actions: [action],
  };
}

type Store = (file: { name: string; bytes: Uint8Array }) => object;

function stateOf({ element, optional }: View['blocks'][number], answer: FormAnswers[string] | undefined, store: Store) {
  const { type, action_id: name } = element;
  if (!answer && !optional) throw new Error(`Slack will not submit the form without ${name}.`);
  if (type === 'file_input') {
    if (typeof answer === 'string') throw new Error(`${name} takes a file.`);
    return { type, files: answer ? [store(answer)] : [] };
  }
  if (typeof answer === 'object') throw new Error(`${name} does not take a file.`);
  if (type === 'users_select') return { type, selected_user: answer || null };
  if (type === 'plain_text_input') {
    if ((answer?.length ?? 0) > (element.max_length ?? 3000)) throw new Error(`${name} is too long to submit.`);
    return { type, value: answer || null };
  }
  const chosen = element.options.find((option) => option.value === answer) ?? null;
  if (answer && !chosen) throw new Error(`${name} has no choice ${answer}.`);
  return { type, selected_option: chosen };
}

/** It names no channel and has no response_url. */
export function submissionPayload(user: FakeUser, view: View, answers: FormAnswers, store: Store) {
  const stray = Object.keys(answers).find((name) => !view.blocks.some(({ element }) => element.action_id === name));
  if (stray) throw new Error(`The form has no field ${stray}.`);
  const values = view.blocks.map((block, index) => {
    const name = block.element.action_id;
    return [block.block_id ?? `auto${index}`, { [name]: stateOf(block, answers[name], store) }];
  });
  const installed = { team_id: user.space, app_installed_team_id: user.space, app_id: BOT.app, bot_id: BOT.id };
  return {
    type: 'view_submission',
    ...actor(user),
    trigger_id: 'unused',
    view: { ...view, ...installed, id: 'V0FORM', hash: '1.abc', state: { values: Object.fromEntries(values) } },
  };
}
