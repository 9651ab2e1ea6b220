import { type Attachment, type Card, text } from '../../chat/card.js';
import type { Classroom } from '../../classroom/state.js';
import { counted } from '../words.js';

export function file(name: string, content: string): Attachment {
  return { name, bytes: new TextEncoder().encode(content) };
}

export function withFiles(words: readonly (string | false)[], ...files: Attachment[]): Card {
  return { blocks: [text(words.filter(Boolean).join(' '))], files };
}

export function unfinished(classroom: Classroom): string | false {
  const live = [...classroom.tables.values()].filter(({ end }) => end === null).length;
  return live > 0 && `${counted(live, 'game is', 'games are')} still being played, and left out.`;
}
