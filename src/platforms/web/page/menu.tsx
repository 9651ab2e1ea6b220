import type { JSX } from 'preact';
import type { CommandSpec } from '../../../chat/command.js';
import { LONGEST_COMMAND } from '../../../chat/parse-command.js';
import { WORDS } from '../../../screens/guests/page-words.js';
import { DEFAULT_NAMES } from '../../../screens/guests/refusals.js';
import { guestButtonId } from '../../../screens/ids/guest-ids.js';
import type { Request, Session } from '../wire.js';
import { setAlerts, wantsAlerts } from './alerts.js';
import { Dialog } from './dialog.js';

/** Something that the reader asks for. A command with options opens a form first. */
export type Wish = Request | { readonly type: 'options'; readonly path: readonly string[]; readonly title?: string };

function typed(text: string): Request {
  return { type: 'typed', text, direct: false };
}

export const PLAY_BOTS: Wish = { type: 'typed', text: '/chips play bots=2', direct: true };
export const PLAY_FRIENDS: Wish = typed('/chips play');
export const HOST_CLASS: Wish = { type: 'options', path: ['chips', 'class', 'open'], title: WORDS.host };

interface Props {
  readonly session: Session;
  readonly commands: readonly CommandSpec[];
  onWish(wish: Wish): void;
  onCode(): void;
  onSignOut(): void;
  onClose(): void;
}

export function Menu({ session, commands, onWish, onCode, onSignOut, onClose }: Props): JSX.Element {
  const item = (label: string, act: Wish | (() => void)): JSX.Element => {
    const onClick = (): void => {
      onClose();
      if (typeof act === 'function') act();
      else onWish(act);
    };
    return (
      <button key={label} type="button" onClick={onClick}>
        {label}
      </button>
    );
  };
  const onType = (event: SubmitEvent): void => {
    event.preventDefault();
    onClose();
    onWish(typed(String(new FormData(event.currentTarget as HTMLFormElement).get('command'))));
  };
  return (
    <Dialog
      title={session.name === null || session.name === DEFAULT_NAMES.player ? WORDS.menu : session.name}
      onClose={onClose}
    >
      <div class="list">
        {item(WORDS.myCard, typed('/chips status'))}
        {item(WORDS.rules, typed('/chips rules'))}
        {item(WORDS.play, PLAY_BOTS)}
        {item(WORDS.playFriends, PLAY_FRIENDS)}
        {item(WORDS.practice, typed('/chips practice'))}
        {item(WORDS.daily, typed('/chips daily'))}
        {item(WORDS.stats, typed('/chips stats'))}
        {item(WORDS.enterCode, onCode)}
        {session.mayHost && [item(WORDS.host, HOST_CLASS), item(WORDS.desk, typed('/chips class status'))]}
        {item(WORDS.move, { type: 'click', ref: null, id: guestButtonId({ verb: 'move' }) })}
        {item(WORDS.signOut, () => confirm(WORDS.signOutWarning) && onSignOut())}
      </div>
      <label class="switch">
        <input
          type="checkbox"
          defaultChecked={wantsAlerts()}
          onChange={({ currentTarget }) => setAlerts(currentTarget.checked)}
        />
        {WORDS.alerts}
      </label>
      <details>
        <summary>{WORDS.commands}</summary>
        <div class="list">
          {commands
            .filter(({ path }) => session.mayHost || path[1] !== 'class')
            .map(({ path, description }) => item(description, { type: 'options', path }))}
        </div>
        <form onSubmit={onType} class="field">
          <label for="command">{WORDS.typeCommand}</label>
          <div class="row">
            <input
              id="command"
              name="command"
              required
              autocapitalize="none"
              maxLength={LONGEST_COMMAND}
              placeholder="/chips help"
            />
            <button type="submit">{WORDS.send}</button>
          </div>
        </form>
      </details>
    </Dialog>
  );
}
