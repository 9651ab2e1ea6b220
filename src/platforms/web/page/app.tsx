import type { JSX } from 'preact';
import { useCallback, useEffect, useState } from 'preact/hooks';
import { WORDS } from '../../../screens/guests/page-words.js';
import type { Session } from '../wire.js';
import { ask, takeFromLink, wordsOf } from './api.js';
import type { Ending } from './connection.js';
import { Header } from './header.js';
import type { Wish } from './menu.js';
import { Seat } from './seat.js';
import { Welcome } from './welcome.js';

const TRY_AGAIN_MS = 3000;

interface View {
  /** Rises with each new view, which then starts afresh. */
  readonly number: number;
  readonly session: Session | null;
  /** They are entering a code, though they may have a seat already. */
  readonly entering?: boolean;
  readonly linked?: string | null;
  readonly problem?: string | null;
  readonly wish?: Wish | undefined;
}

async function firstView(hostKey: string | null, linked: string | null): Promise<Omit<View, 'number'>> {
  let problem: string | null = null;
  if (hostKey !== null) problem = await ask('/host', { key: hostKey }).then(() => null, wordsOf);
  return { session: await ask<Session>('/session'), linked, problem, entering: (linked ?? problem) !== null };
}

export function App(): JSX.Element {
  const [view, setView] = useState<View>({ number: 0, session: null });
  const show = useCallback(
    (next: Omit<View, 'number'>) => setView(({ number }) => ({ ...next, number: number + 1 })),
    [],
  );
  const load = useCallback(
    (problem: string | null = null, hostKey = takeFromLink('host'), linked = takeFromLink('join')): void => {
      firstView(hostKey, linked).then(
        (next) => show({ ...next, problem: next.problem ?? problem }),
        (error) => {
          show({ session: null, problem: wordsOf(error) });
          setTimeout(() => load(problem, hostKey, linked), TRY_AGAIN_MS);
        },
      );
    },
    [show],
  );
  useEffect(() => {
    load();
    addEventListener('hashchange', () => load());
  }, [load]);
  const onEnd = useCallback((why: Ending) => load(why === 'moved' || why === 'erased' ? WORDS[why] : null), [load]);

  const { number, session, entering, linked, problem, wish } = view;
  if (session !== null && session.name !== null && !entering)
    return (
      <Seat
        key={number}
        session={session}
        wish={wish}
        onEnd={onEnd}
        onCode={() => show({ session, entering: true })}
        onSeated={(next, first) => show({ session: next, wish: first })}
      />
    );
  return (
    <>
      <Header />
      <main>
        {session === null ? (
          <p role="status" class="pitch">
            {problem}
          </p>
        ) : (
          <Welcome
            key={number}
            session={session}
            linked={linked}
            problem={problem}
            onSeated={(next, first) => show({ session: next, wish: first })}
            onBack={session.name === null ? undefined : () => show({ session })}
          />
        )}
      </main>
    </>
  );
}
