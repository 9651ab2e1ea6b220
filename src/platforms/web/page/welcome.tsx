import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Entrance } from '../../../chat/site.js';
import { COLORS } from '../../../game/chips.js';
import { WORDS } from '../../../screens/guests/page-words.js';
import type { Session } from '../wire.js';
import { ask, wordsOf } from './api.js';
import { HOST_CLASS, PLAY_BOTS, PLAY_FRIENDS, type Wish } from './menu.js';
import { Chip } from './text.js';

interface Props {
  readonly session: Session;
  /** From the link that was opened. */
  readonly linked?: string | null;
  readonly problem?: string | null;
  onSeated(session: Session, wish?: Wish): void;
  onBack?: (() => void) | undefined;
}

function answerIn(event: SubmitEvent, name: string): string {
  event.preventDefault();
  return String(new FormData(event.currentTarget as HTMLFormElement).get(name) ?? '');
}

/** The first page: a code and a name, or a game against the bots. */
export function Welcome({ session, linked = null, problem: given = null, onSeated, onBack }: Props): JSX.Element {
  const [door, setDoor] = useState<(Entrance & { readonly code: string }) | null>(null);
  const [problem, setProblem] = useState(given);
  const [busy, setBusy] = useState<string | null>(null);
  const attempt = async (name: string, work: () => Promise<void>): Promise<void> => {
    if (busy !== null) return;
    setBusy(name);
    setProblem(null);
    await work().catch((error) => setProblem(wordsOf(error)));
    setBusy(null);
  };
  const lookUp = (code: string): Promise<void> =>
    attempt('code', async () => setDoor({ ...(await ask<Entrance>('/entrance', { code })), code }));
  useEffect(() => void (linked !== null && lookUp(linked)), [linked]);

  const action = (label: string, work: () => Promise<void>, style?: string): JSX.Element => (
    <button type="button" class={style} aria-busy={busy === label} onClick={() => attempt(label, work)}>
      {label}
    </button>
  );
  const seatFor = (wish: Wish) => async (): Promise<void> =>
    onSeated(session.name !== null ? session : await ask(wish === HOST_CLASS ? '/host' : '/seat', { key: '' }), wish);
  const rehearse = async (): Promise<void> => {
    await ask('/rehearsal', {});
    location.assign('/rehearsal');
  };
  const trouble = problem !== null && (
    <p class="problem" role="alert">
      {problem}
    </p>
  );

  if (door !== null) {
    const enter = (event: SubmitEvent): Promise<void> => {
      const name = answerIn(event, 'name');
      return attempt('enter', async () => onSeated(await ask('/enter', { code: door.code, name })));
    };
    return (
      <form class="card welcome" onSubmit={enter}>
        <h2 dir="auto">{door.title}</h2>
        {door.asksName && (
          <div class="field">
            <label for="name">{WORDS.yourName}</label>
            <input
              id="name"
              name="name"
              required
              autocomplete="name"
              aria-describedby="name-hint"
              ref={(input) => input?.focus()}
            />
            <p id="name-hint" class="note">
              {WORDS.nameHint}
            </p>
          </div>
        )}
        {door.kind === 'seat' && <p>{WORDS.takeSeatHint}</p>}
        {trouble}
        <div class="row">
          <button type="submit" class="primary" aria-busy={busy !== null}>
            {door.kind === 'seat' ? WORDS.takeSeat : WORDS.join}
          </button>
          {action(WORDS.back, async () => setDoor(null))}
        </div>
      </form>
    );
  }
  const offers = onBack === undefined;
  return (
    <div class="welcome">
      <p class="hero">
        {COLORS.map((color) => (
          <Chip key={color} color={color} />
        ))}
      </p>
      <p class="pitch">{WORDS.pitch}</p>
      {offers && session.mayPlay && action(WORDS.play, seatFor(PLAY_BOTS), 'primary large')}
      <form class="card field" onSubmit={(event) => lookUp(answerIn(event, 'code'))}>
        <label for="code">{WORDS.haveCode}</label>
        <div class="row">
          <input
            id="code"
            name="code"
            required
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            maxLength={20}
            placeholder={WORDS.code}
          />
          <button type="submit" class={session.mayPlay ? undefined : 'primary'} aria-busy={busy === 'code'}>
            {WORDS.next}
          </button>
        </div>
        {trouble}
      </form>
      <div class="list">
        {offers && session.mayPlay && action(WORDS.playFriends, seatFor(PLAY_FRIENDS))}
        {offers && session.mayHost && action(WORDS.host, seatFor(HOST_CLASS))}
        {offers && session.hasRehearsal && action(WORDS.rehearsal, rehearse)}
        {onBack && action(WORDS.back, async () => onBack())}
      </div>
      <p class="note" role="status">
        {busy === WORDS.rehearsal && WORDS.rehearsing}
      </p>
    </div>
  );
}
