import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { WORDS } from '../../../screens/guests/page-words.js';
import { ask, wordsOf } from './api.js';
import { Header } from './header.js';

/** Where a study link lands. Nothing is claimed before the press, as a link's preview can run a page's script. */
export function Study({ query }: { readonly query: URLSearchParams }): JSX.Element {
  const [problem, setProblem] = useState<string | null>(null);
  const [busy, setBusy] = useState(false);
  const begin = async (): Promise<void> => {
    if (busy) return;
    setBusy(true);
    // Prolific can add its own parameters after ours.
    const last = (name: string): string => query.getAll(name).at(-1) ?? '';
    const ids = { participant: last('PROLIFIC_PID'), study: last('STUDY_ID'), session: last('SESSION_ID') };
    await ask('/study', { key: last('study'), ...ids }).then(
      () => location.replace('/'),
      (error) => setProblem(wordsOf(error)),
    );
    setBusy(false);
  };
  return (
    <>
      <Header />
      <main>
        <div class="card welcome">
          <h2>{WORDS.studyTitle}</h2>
          <p>{WORDS.studyHint}</p>
          {problem !== null && (
            <p class="problem" role="alert">
              {problem}
            </p>
          )}
          <button type="button" class="primary large" aria-busy={busy} onClick={begin}>
            {WORDS.studyBegin}
          </button>
        </div>
      </main>
    </>
  );
}
