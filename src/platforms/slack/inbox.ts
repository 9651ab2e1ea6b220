import type { WebClient } from '@slack/web-api';
import { KeyedMutex } from '../../base/keyed-mutex.js';
import type { Place } from '../../base/place.js';
import { notice } from '../../chat/card.js';
import type { Form, Upload } from '../../chat/form.js';
import type { Action, Input, Receiver } from '../../chat/input.js';
import { unescapeEntities } from './blocks.js';
import type { Directory } from './directory.js';
import { toChatError } from './errors.js';
import type { Files } from './files.js';
import { type Origin, originIn, toModal } from './modal.js';
import type { SlackOptions } from './options.js';
import type { Outbox, ReplyTarget } from './outbox.js';
import { type Click, type Command, type Identity, type Payload, payloadSchema, type Submission } from './payloads.js';
import { isDirectChannel, refOf, tagIn } from './refs.js';
import { ResponseUrl, type ResponseUrls } from './response-urls.js';

interface Parts {
  readonly options: SlackOptions;
  readonly web: WebClient;
  readonly responseUrls: ResponseUrls;
  readonly directory: Directory;
  readonly files: Files;
  readonly outbox: Outbox;
}

interface Arrival extends Pick<Input, 'source' | 'action'> {
  readonly replyTo: ReplyTarget;
}

interface Actor {
  readonly userId: string;
  readonly handle: string | undefined;
  readonly space: string | undefined;
}

/** The space is the workspace that has the app, read as Bolt reads it, and not that of a guest from another. */
function actorOf(payload: Payload): Actor {
  if (payload.type === 'command') return { userId: payload.user_id, handle: payload.user_name, space: payload.team_id };
  const installed = payload.type === 'view_submission' ? payload.view.app_installed_team_id : undefined;
  const { id, username, name } = payload.user;
  return { userId: id, handle: username ?? name, space: installed ?? payload.team?.id };
}

function placeOf({ channel, thread }: Origin): Place {
  return thread === undefined ? { channel } : { channel, thread };
}

/** Turns acknowledged payloads into inputs. */
export class Inbox {
  /** Keeps a person's input from overtaking an earlier one that still waits for a look-up. */
  private readonly inOrder = new KeyedMutex();

  constructor(
    private readonly parts: Parts,
    private readonly receiver: Receiver,
    private readonly identity: Identity,
  ) {}

  async take(body: unknown): Promise<void> {
    const parsed = payloadSchema.safeParse(body);
    if (!parsed.success) return this.parts.options.log.warn({ platform: 'slack' }, 'Ignored an unreadable payload');
    const payload = parsed.data;
    if (payload.type === 'command') return this.pass(actorOf(payload), this.typed(payload));
    return this.pass(
      actorOf(payload),
      payload.type === 'block_actions' ? this.clicked(payload) : this.submitted(payload),
    );
  }

  private async pass({ userId, handle, space }: Actor, arriving: Promise<Arrival | null>): Promise<void> {
    const { directory, outbox, options } = this.parts;
    const ready = Promise.all([arriving, directory.nameOf(userId, handle)]);
    // Awaited beside its turn, so that a failure is handled even while an earlier input is still waiting.
    const [[arrival, name]] = await Promise.all([ready, this.inOrder.run(userId, () => ready)]);
    if (arrival === null) return;
    const { replyTo, source, action } = arrival;
    await this.receiver.receive({
      sender: { platform: 'slack', space: this.spaceFor(space), userId, name, roles: [] },
      place: replyTo.place,
      direct: replyTo.direct,
      source,
      action,
      reply: (card) => outbox.reply(replyTo, card).catch((error) => Promise.reject(toChatError(error, options.speed))),
    });
  }

  /** An app installed across an organisation hears a workspace in commands and none in clicks, so all of it is one space. */
  private spaceFor(named: string | undefined): string {
    const { team_id: home, is_enterprise_install: orgWide } = this.identity;
    return orgWide ? home : (named ?? home);
  }

  private async typed(command: Command): Promise<Arrival> {
    const { directory, responseUrls, options } = this.parts;
    const { user_id: userId, channel_id: channel } = command;
    const responseUrl = new ResponseUrl(command.response_url, options);
    const direct = await directory.isDm(userId, channel);
    if (direct) responseUrls.keepForDm(userId, responseUrl);
    const text = `${command.command} ${unescapeEntities(command.text)}`.trim();
    return {
      replyTo: { userId, place: { channel }, direct, responseUrl },
      source: null,
      action: { kind: 'typed', text },
    };
  }

  private async clicked(click: Click): Promise<Arrival | null> {
    const { responseUrls, options } = this.parts;
    const userId = click.user.id;
    const [{ action_id: id, selected_option: chosen }] = click.actions;
    const origin = this.originOf(click);
    const responseUrl = new ResponseUrl(click.response_url, options);
    responseUrls.keepForMessage(origin.ref, responseUrl);
    if (origin.direct && origin.thread === undefined && !click.container.is_ephemeral)
      responseUrls.keepForDm(userId, responseUrl);
    const replyTo: ReplyTarget = { userId, place: placeOf(origin), direct: origin.direct, responseUrl };
    const form = chosen ? null : this.receiver.formFor(id);
    if (form) {
      responseUrls.keepForForm(userId, origin.ref, responseUrl);
      void this.open(form, click.trigger_id, origin, replyTo);
      return null;
    }
    const action: Action = chosen ? { kind: 'click', id, value: chosen.value } : { kind: 'click', id };
    return { replyTo, source: { ref: origin.ref, private: origin.private }, action };
  }

  private originOf({ user, container, message, actions }: Click): Origin {
    const { directory, outbox } = this.parts;
    const { channel_id: channel, message_ts: ts, is_ephemeral: ephemeral } = container;
    const parent = container.thread_ts ?? message?.thread_ts;
    const thread = parent === ts ? undefined : parent;
    // The only DM in which the bot leaves lasting messages is its own.
    if (!ephemeral && isDirectChannel(channel)) directory.noteDm(user.id, channel);
    const direct = directory.knowsAsDm(user.id, channel);
    const tag = tagIn(actions[0].block_id);
    if (tag && !ephemeral) outbox.locate(tag, { kind: 'message', channel, ts, thread });
    const ref = refOf(
      tag ? { kind: 'tagged', tag } : { kind: ephemeral ? 'ephemeral' : 'message', channel, ts, thread },
    );
    return { channel, thread, direct, ref, private: ephemeral || direct };
  }

  /** A trigger lives three seconds, so this neither queues nor retries. */
  private async open(form: Form, trigger: string, origin: Origin, replyTo: ReplyTarget): Promise<void> {
    const { web, outbox, options } = this.parts;
    const warn = (error: unknown, message: string): void =>
      options.log.warn({ platform: 'slack', reason: toChatError(error).message }, message);
    try {
      await web.views.open({ trigger_id: trigger, view: toModal(form, origin) });
    } catch (error) {
      warn(error, 'Could not open a form');
      const apology = notice('Slack could not open that form just now. Please press the button again.');
      await outbox.reply(replyTo, apology).catch((second) => warn(second, 'Could not say that a form failed'));
    }
  }

  private async submitted({ user, view }: Submission): Promise<Arrival | null> {
    const { responseUrls, files, options } = this.parts;
    const origin = originIn(view.private_metadata);
    if (origin === null) {
      options.log.warn({ platform: 'slack' }, 'Ignored a form that this bot did not open');
      return null;
    }
    const answers: Record<string, string> = {};
    const uploads: Record<string, Upload> = {};
    for (const [name, field] of Object.values(view.state.values).flatMap((block) => Object.entries(block))) {
      const answer = field.value ?? field.selected_option?.value ?? field.selected_user;
      if (answer) answers[name] = answer;
      if (field.files?.[0]) uploads[name] = files.uploadOf(field.files[0]);
    }
    const responseUrl = responseUrls.forForm(user.id, origin.ref);
    return {
      replyTo: { userId: user.id, place: placeOf(origin), direct: origin.direct, responseUrl },
      source: { ref: origin.ref, private: origin.private },
      action: { kind: 'submit', id: view.callback_id, answers, uploads },
    };
  }
}
