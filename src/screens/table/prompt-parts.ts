/** What both layouts of a decision's card share. */
import type { CluedRead } from '../../agents/explanation.js';
import { type Block, lines, text } from '../../chat/card.js';
import { sameMove } from '../../game/offer.js';
import type { Turn } from '../../game/rules.js';
import { chips } from '../words.js';
import { adviceLines, betterThan, coachLines, reasonFor } from './advice.js';
import { suggestion } from './prompt-buttons.js';
import { hintLines } from './reads.js';
import { type Prompt, readerOf } from './situation.js';

/** A read that the Advisor's reason gives is not said twice. */
function hintWords(prompt: Prompt, reads: readonly CluedRead[]): string {
  const { advice } = prompt.decision;
  const reason = advice === null || advice === 'thinking' ? '' : reasonFor(prompt, advice);
  return hintLines(readerOf(prompt), reads)
    .filter((line) => !reason.includes(line))
    .join('\n');
}

/** The Coach's comment names the better move, if there is one, so the Advisor's is not said twice. */
export function helpBlocks(prompt: Prompt): Block[] {
  const { advice, coaching, hint } = prompt.decision;
  const coached = coaching?.advice && betterThan(coaching.draft, coaching.advice.thought)?.move;
  const advised = suggestion(prompt.decision);
  const agreed = coached && advised && sameMove(coached, advised);
  const blocks: Block[] = [];
  if (hint === 'thinking') blocks.push(text('🔎 Looking for clues…'));
  else if (hint !== null) blocks.push(text('🔎 Hint: ', hintWords(prompt, hint)));
  if (advice === 'thinking') blocks.push(text('💡 The Advisor is thinking…'));
  else if (advice !== null && !agreed) blocks.push(lines(...adviceLines(prompt, advice)));
  if (coaching?.advice) blocks.push(lines(...coachLines(prompt, coaching.draft, coaching.advice)));
  else if (coaching !== null) blocks.push(text('🎓 The Coach is thinking…'));
  if (agreed) blocks.push(text('💡 The Advisor suggests the same move as the Coach.'));
  return blocks;
}

/** The turns that have ended since the reader's last card, up to three. */
export function turnsToRecap({ view, decision }: Prompt): [index: number, turn: Turn][] {
  return [...view.table.turns.entries()].slice(Math.max(decision.recapFrom, decision.turn - 3));
}

export function warningLines({ names, decision: { draftOffer, warning } }: Prompt): string[] {
  if (draftOffer === null || warning === null) return [];
  return [
    warning === 'losing'
      ? '⚠️ This offer loses you money.'
      : `⚠️ Nobody holds ${chips(draftOffer.get, names)}, so nobody can accept.`,
  ];
}

/** At a Coach's table, no button shows that it is there until there is a draft. */
export function awaitsDraft({ view, decision: { canCoach, coaching } }: Prompt): boolean {
  return canCoach && coaching === null && view.helps.length === 1;
}

export const PAUSED = '⏸️ The host has paused the clock.';
