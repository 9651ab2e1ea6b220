import { describe, expect, it } from 'vitest';
import { buttons, type Card, notice, text } from '../../../src/chat/card.js';
import { Feed } from '../../../src/platforms/web/feed.js';
import { EMPTY, greeted, layoutOf, withMessage } from '../../../src/platforms/web/screen.js';

function asking(title: string, id = title): Card {
  return { title, blocks: [text('By ', { time: 9, span: 'near' }), ...buttons({ id, label: 'Go' })] };
}

/** A feed, and the page that reads it. */
function reader() {
  let screen = EMPTY;
  const feed = new Feed(
    () => 1,
    (told) => {
      if (told.type === 'message') screen = withMessage(screen, told.message);
    },
  );
  const add = (kind: 'dm' | 'reply', card: Card, priority: 'prompt' | 'tidy' = 'prompt') => {
    const ref = { kind, owner: 'u', at: feed.nextTime() };
    feed.add(ref, card, priority, { files: [], batch: kind === 'reply' ? ref.at : null });
    return ref;
  };
  const titles = (shown = screen) => {
    const { current, panels, following } = layoutOf(shown);
    return [[current], panels, following].map((messages) => messages.map(({ card }) => card.title));
  };
  return { feed, add, titles, notice: () => screen.notice?.card };
}

describe('what the page puts on screen', () => {
  it('keeps a card in front once its move is made, and puts a review under it', () => {
    const { feed, add, titles } = reader();
    add('dm', asking('Values'));
    feed.edit(add('dm', asking('Turn 1')), { title: 'You passed', blocks: [] }, 'tidy');
    add('dm', asking('Review'), 'tidy');
    expect(titles()).toEqual([['You passed'], [], ['Review']]);
  });

  it('never hides a move behind replies, however many, even after a reload', () => {
    const { feed, add, titles } = reader();
    add('dm', asking('Turn 1'));
    for (let count = 1; count <= 100; count += 1) add('reply', asking(`Reply ${count}`));
    expect(titles()).toEqual([['Turn 1'], ['Reply 100'], []]);
    expect(titles(greeted(EMPTY, feed.messages, null))).toEqual(titles());
  });

  it('shows a copy of the current card once, and a broadcast beside it', () => {
    const { add, titles, notice: shown } = reader();
    add('dm', asking('Turn 1'));
    add('reply', asking('Turn 1'));
    add('dm', notice('Five minutes left'));
    expect([titles(), shown()]).toEqual([[['Turn 1'], [], []], notice('Five minutes left')]);
  });

  it('does not bring out a copy of the current card once that has moved on', () => {
    const { feed, add, titles } = reader();
    const room = add('dm', asking('Waiting room'));
    add('reply', asking('Waiting room'));
    feed.edit(room, { title: 'Thank you', blocks: [] }, 'prompt');
    expect(titles()).toEqual([['Thank you'], [], []]);
  });

  it('closes an old choice when a new move is asked for, and leaves the rules open', () => {
    const { add, titles } = reader();
    add('reply', asking('Leave?'));
    add('dm', asking('Turn 1'));
    expect(titles()[1]).toEqual([]);
    add('reply', { title: 'Rules', blocks: [] });
    add('dm', asking('Turn 2'));
    expect(titles()).toEqual([['Turn 2'], ['Rules'], []]);
  });
});
