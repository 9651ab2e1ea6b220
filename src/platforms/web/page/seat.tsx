import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { WORDS } from '../../../screens/guests/page-words.js';
import { deadlineOf, layoutOf } from '../screen.js';
import type { Answers, Session } from '../wire.js';
import { ask } from './api.js';
import { CardView } from './card.js';
import { Countdown } from './clock.js';
import type { Ending } from './connection.js';
import { CloseButton } from './dialog.js';
import { FormDialog, fieldsOf } from './form.js';
import { Header } from './header.js';
import { Menu, type Wish } from './menu.js';
import { Earlier, Stage } from './stage.js';
import { newNonce, type OpenForm, type SeatControls, useSeat } from './use-seat.js';
import { Welcome } from './welcome.js';

/** A reply answers something that the reader has just done. A post, such as a broadcast, may find them looking away. */
const NOTICE_MS = { reply: 5000, post: 60_000, public: 0 };

interface Props {
  readonly session: Session;
  /** What they asked for on the first page. */
  readonly wish?: Wish | undefined;
  onSeated(session: Session, wish?: Wish): void;
  onEnd(why: Ending): void;
  onCode(): void;
}

async function submitForm(
  { request }: SeatControls,
  { ref, form }: OpenForm,
  answers: Answers,
  files: readonly [string, File][],
): Promise<void> {
  const submission = { type: 'submit', ref, id: form.id, answers } as const;
  if (files.length === 0) return request(submission);
  const body = new FormData();
  body.set('message', JSON.stringify({ ...submission, nonce: newNonce() }));
  for (const [name, file] of files) body.set(name, file);
  await ask('/upload', body);
}

export function Seat({ session, wish: first, onSeated, onEnd, onCode }: Props): JSX.Element {
  const [{ status, screen, commands, form }, controls] = useSeat(onEnd);
  const [wish, setWish] = useState(first ?? null);
  const [menu, setMenu] = useState(false);
  const spec = wish?.type === 'options' ? commands.find(({ path }) => path.join() === wish.path.join()) : undefined;
  useEffect(() => {
    const finish = (): void => setWish((now) => (now === wish ? null : now));
    if (wish !== null && wish.type !== 'options') void controls.request(wish).then(finish);
    else if (spec?.options.length === 0)
      void controls.request({ type: 'command', path: spec.path, options: {} }).then(finish);
  }, [wish, spec?.path.join()]);

  const { notice, board } = screen;
  const hideNotice = (): void => controls.update((state) => ({ screen: { ...state.screen, notice: null } }));
  useEffect(() => {
    const timer = notice === null ? 0 : setTimeout(hideNotice, NOTICE_MS[notice.origin]);
    return () => clearTimeout(timer);
  }, [notice]);

  const layout = layoutOf(screen);
  const { current, panels, following } = layout;
  const deadline = current && deadlineOf(current.card);
  const idle = status === 'open' && wish === null && !board && !current && panels.length + following.length === 0;
  const signOut = (): void => void ask('/sign-out', {}).finally(() => onEnd('signedOut'));
  return (
    <>
      <Header title={board?.kind === 'table' ? board.title : undefined}>
        {deadline !== null && <Countdown until={deadline} />}
        <button type="button" aria-haspopup="dialog" onClick={() => setMenu(true)}>
          {WORDS.menu}
        </button>
      </Header>
      <main>
        <div role="status">
          {status === 'lost' && <p class="card notice">{WORDS.reconnecting}</p>}
          {status === 'tooManyTabs' && (
            <p class="card notice">
              {WORDS.otherTab}{' '}
              <button type="button" onClick={controls.reopen}>
                {WORDS.useHere}
              </button>
            </p>
          )}
          {notice && (
            <CardView key={notice.ref} class={`notice ${notice.origin}`} card={notice.card} source={null}>
              <CloseButton onClose={hideNotice} />
            </CardView>
          )}
        </div>
        {idle ? (
          <Welcome session={session} onSeated={(next, wished) => (wished ? setWish({ ...wished }) : onSeated(next))} />
        ) : (
          <Stage screen={screen} layout={layout} controls={controls} />
        )}
        <Earlier messages={layout.earlier} request={controls.request} />
      </main>
      {menu && (
        <Menu
          session={session}
          commands={commands}
          onWish={(wished) => setWish({ ...wished })}
          onCode={onCode}
          onSignOut={signOut}
          onClose={() => setMenu(false)}
        />
      )}
      {form && (
        <FormDialog
          key={form.form.id}
          {...form.form}
          people={form.people}
          onAnswers={(answers, files) => submitForm(controls, form, answers, files)}
          onClose={() => controls.update(() => ({ form: null }))}
        />
      )}
      {wish?.type === 'options' && spec && spec.options.length > 0 && (
        <FormDialog
          title={wish.title ?? spec.description}
          {...fieldsOf(spec)}
          submit={wish.title}
          onAnswers={(options) => controls.request({ type: 'command', path: spec.path, options })}
          onClose={() => setWish(null)}
        />
      )}
    </>
  );
}
