import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { encode } from 'uqr';
import type { Invitation, Projection } from '../../../chat/scene.js';
import { WORDS } from '../../../screens/guests/page-words.js';
import { REFUSED } from '../../../screens/guests/refusals.js';
import type { ProjectorMessage } from '../wire.js';
import { ask, Refusal, takeFromLink, wordsOf } from './api.js';
import { Countdown, setServerTime } from './clock.js';
import { Connection } from './connection.js';

/** With more tables than these, each is drawn smaller. */
const SIZES = [
  [12, 'few'],
  [35, 'many'],
  [Number.POSITIVE_INFINITY, 'crowd'],
] as const;

function QrCode({ link }: { readonly link: string }): JSX.Element {
  const { size, data } = useMemo(() => encode(link, { border: 3 }), [link]);
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={WORDS.qrCode} shape-rendering="crispEdges">
      <path d={path} />
    </svg>
  );
}

function Join({ address, code, link }: Invitation): JSX.Element {
  return (
    <section class="join">
      <p>
        {WORDS.joinAt} <strong class="address">{address}</strong> {WORDS.withCode} <strong class="code">{code}</strong>
      </p>
      <QrCode link={link} />
    </section>
  );
}

function ProjectionView({
  title,
  status,
  joined,
  invitation,
  tables,
  started,
  finishAt,
  hasDebrief,
}: Projection): JSX.Element {
  return (
    <>
      <div class="heading">
        <h1 dir="auto">{title}</h1>
        {finishAt !== null && <Countdown until={finishAt} />}
      </div>
      {!started && invitation && <Join {...invitation} />}
      {tables.length > 0 && (
        <ul class={`tables ${SIZES.find(([most]) => tables.length <= most)?.[1]}`}>
          {tables.map(({ name, progress, done, total }) => (
            <li key={name}>
              <strong>{name}</strong> <span>{progress}</span>
              <progress value={done} max={total} aria-label={name} />
            </li>
          ))}
        </ul>
      )}
      <div class={tables.length === 0 && (started || !invitation) ? 'footing alone' : 'footing'}>
        <p role="status">
          <strong class="count">{joined}</strong> {status}
        </p>
        {started && invitation && <Join {...invitation} />}
        {hasDebrief && (
          <a class="button primary" href="/projector/debrief">
            {WORDS.showDebrief}
          </a>
        )}
      </div>
    </>
  );
}

export function Projector(): JSX.Element {
  const [projection, setProjection] = useState<Projection | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  useEffect(() => {
    const connection = new Connection<ProjectorMessage>('/projector/socket', {
      onMessage(message) {
        if (message.type !== 'projection') return;
        setServerTime(message.now);
        setProjection(message.projection);
        setProblem(null);
      },
      onLost: () => setProblem(WORDS.offline),
      onEnd(why) {
        setProjection(null);
        setProblem(why === 'tooManyTabs' ? WORDS.otherTab : REFUSED.noProjector);
      },
      isWelcome: () =>
        ask('/projector/session').then(
          () => true,
          (error) => !(error instanceof Refusal && error.status === 401),
        ),
    });
    const key = takeFromLink('key');
    (key === null ? Promise.resolve() : ask('/projector', { key })).then(
      () => connection.open(),
      (error) => setProblem(wordsOf(error)),
    );
    addEventListener('hashchange', () => location.reload());
  }, []);
  return (
    <main class="projector">
      {projection ? <ProjectionView {...projection} /> : <h1>{WORDS.product}</h1>}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </main>
  );
}
