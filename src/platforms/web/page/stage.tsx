import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Button } from '../../../chat/card.js';
import { buttonsOf, selectsOf } from '../../../chat/plain-text.js';
import { WORDS } from '../../../screens/guests/page-words.js';
import { deadlineOf, type Layout, type Screen } from '../screen.js';
import type { Message, Request } from '../wire.js';
import { alertPlayer } from './alerts.js';
import { BoardView } from './board.js';
import { CardView } from './card.js';
import { CloseButton } from './dialog.js';
import { Words } from './text.js';
import type { SeatControls } from './use-seat.js';

interface Props {
  readonly screen: Screen;
  readonly layout: Layout;
  readonly controls: SeatControls;
}

/** Moves a keyboard or a screen reader to the new card, unless the reader is busy elsewhere. */
function bringForward(card: HTMLElement | null | undefined): void {
  if (!card || document.querySelector('dialog') !== null) return;
  card.focus({ preventScroll: true });
  const { top } = card.getBoundingClientRect();
  const covered = Math.max(0, document.querySelector('header')?.getBoundingClientRect().bottom ?? 0);
  if (top < covered || top > innerHeight * 0.7)
    (card.offsetTop < innerHeight * 0.7 ? document.body : card).scrollIntoView();
}

/** The board, the current card, and whatever else is open. */
export function Stage({ screen: { board }, layout, controls }: Props): JSX.Element {
  const { current, panels, following, news } = layout;
  const root = useRef<HTMLDivElement>(null);
  const timed = board?.kind === 'table' && current !== null && deadlineOf(current.card) !== null;
  useEffect(() => {
    bringForward(root.current?.querySelector<HTMLElement>('.current'));
    if (timed || (current !== null && document.hidden)) alertPlayer(current.card.summary ?? current.card.title ?? '');
  }, [current?.raisedAt]);
  // A puzzle turns into its solution in place, but must stay still while an offer is built on it.
  const [panel] = panels;
  const asked = panel && selectsOf(panel.card).length === 0 && buttonsOf(panel.card)[0]?.id;
  useEffect(() => bringForward(root.current?.querySelector<HTMLElement>('.panel')), [panel?.ref, asked]);

  const close = (ref?: string): void =>
    controls.update(({ screen }) => ({
      screen: { ...screen, panels: screen.panels.filter((each) => each !== (ref ?? each)) },
    }));
  const fromCurrent = (request: Request): Promise<void> => {
    if (request.type === 'click') close();
    return controls.request(request);
  };
  const panelView = ({ ref, card, files }: Message): JSX.Element => {
    // A dangerous button answers the question that its card asks.
    const request = (sent: Request, button?: Button): Promise<void> =>
      controls.request(sent).then(() => (button?.style === 'danger' ? close(ref) : undefined));
    return (
      <CardView key={ref} class="panel" card={card} files={files} source={ref} board={board?.table} request={request}>
        <CloseButton onClose={() => close(ref)} />
      </CardView>
    );
  };
  const isNewer = ({ at }: Message): boolean => board === null || at > (current?.raisedAt ?? 0);
  const [above, below] = [
    panels.filter(isNewer).map(panelView),
    panels.filter((each) => !isNewer(each)).map(panelView),
  ];
  const table = board?.kind === 'table' ? board : null;
  const side = table ? <BoardView board={table} /> : current && above.length > 0 && above;
  return (
    <div ref={root} class={side ? 'stage split' : 'stage'}>
      {side && <div class="side">{side}</div>}
      <div class="cards">
        {side !== above && above}
        {board?.kind === 'lobby' && <CardView class="current" card={board.card} source={null} request={fromCurrent} />}
        {table && !timed && (
          <p class="status" role="status">
            <Words text={table.status} />
          </p>
        )}
        {current && (
          <CardView
            key={`${current.ref}:${current.raisedAt}`}
            class={timed ? 'current timed' : 'current'}
            card={current.card}
            files={current.files}
            source={current.ref}
            board={table?.table}
            request={fromCurrent}
          />
        )}
        {below}
        {following.map(({ ref, card, files }) => (
          <CardView key={ref} card={card} files={files} source={ref} request={controls.request} />
        ))}
        {news && <CardView key={news.ref} class="past" card={news.card} source={null} />}
      </div>
    </div>
  );
}

export function Earlier({
  messages,
  request,
}: {
  messages: readonly Message[];
  request: SeatControls['request'];
}): JSX.Element | null {
  const [open, setOpen] = useState(false);
  if (messages.length === 0) return null;
  return (
    <details class="earlier" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{WORDS.earlier}</summary>
      {open &&
        messages.map(({ ref, card, files }) => (
          <CardView key={ref} class="past" card={card} files={files} source={ref} request={request} />
        ))}
    </details>
  );
}
