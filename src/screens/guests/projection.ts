import type { Invitation, Projection } from '../../chat/scene.js';
import type { Phase } from '../../classroom/desk.js';
import type { RoomView } from '../../classroom/room.js';
import { counted } from '../words.js';

const STATUS: Readonly<Record<Phase, string>> = {
  open: 'Read the rules on your own screen. The games start soon.',
  running: 'The games are on.',
  paused: 'Paused. Every clock is stopped.',
  polling: 'The games are over. Please answer the last questions on your own screen.',
  finished: 'That is all. Thank you for playing.',
  cancelled: 'This class was cancelled.',
};

export function projectionOf(room: RoomView, invitation: Invitation | null): Projection {
  const { title, phase, joined, games, finishAt, hasDebrief } = room;
  const playing = phase === 'running' || phase === 'paused';
  return {
    title,
    status: STATUS[phase],
    joined: `${counted(joined, 'person', 'people')} joined`,
    invitation,
    tables: (playing ? room.tables : []).map(({ number, position, played, turns }) => ({
      name: `Table ${number}`,
      progress: `Game ${position} of ${games} · ${played < turns ? `turn ${played + 1}` : 'over'}`,
      done: (position - 1) * turns + played,
      total: games * turns,
    })),
    started: phase !== 'open',
    finishAt: phase === 'running' ? finishAt : null,
    hasDebrief,
  };
}
