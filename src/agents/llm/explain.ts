import { z } from 'zod';
import { type Move, sameMove } from '../../game/offer.js';
import type { SeatView } from '../../game/view.js';
import type { Model, Wording } from '../model.js';
import { type Evaluation, evaluationOf, type Style, type Thought } from '../thought.js';
import { gainOf, gainText, lotText, offerText, turnsAfterThis, valuesText } from './briefing.js';
import { Conversation } from './conversation.js';
import { checkWords } from './words.js';

/** Later than this, the player has read the built-in words and moved on. */
const WORDING_DEADLINE_MS = 8_000;
/** Expected cents. A draft this near to the best move is not worth changing. */
const NEAR_ENOUGH = 5;

export interface ExplainOptions {
  readonly draft: Move | null;
  readonly showChance: boolean;
  /** The planner's reason as a player would read it, with each opponent called "Player A", "Player B" or "Player C". */
  readonly reason?: string;
  readonly deadlineMs?: number;
}

const SYSTEM = [
  'You speak for the assistant in a game where three players trade coloured chips that each values differently.',
  'A planner has already chosen the move. Put its advice to the player, as "you", in two short, kind, plain sentences',
  'of British English, under 45 words in all. Advise no other move. Use only the facts given: copy any figure exactly,',
  'with its colour or unit, and work out no new one. Write an offer as it is given. No names, links, markup or emoji.',
  'Reply in JSON: {"words": "..."}.',
].join('\n');

const AIMS: Readonly<Record<Style, string>> = {
  competitive: "the player's own gain",
  balanced: "the player's own gain, with some care for the others",
  cooperative: "the whole table's gain, at no loss to the player",
};

const replySchema = z.object({ words: z.string() });

function percentOf(evaluation: Evaluation | null): number[] {
  return typeof evaluation?.chance === 'number' ? [Math.round(evaluation.chance * 100)] : [];
}

function moveFacts(view: SeatView, move: Move, percents: readonly number[]): string {
  if ('accept' in move) return move.accept ? 'accept.' : 'decline.';
  if (move.offer === null) return 'pass.';
  const chance = percents.map((percent) => ` The chance that someone accepts is ${percent}%.`).join('');
  return `offer ${offerText(move.offer)}. If it is taken, the player ${gainText(gainOf(view, move))}.${chance}`;
}

function pendingFacts(view: SeatView, choice: Move): string[] {
  if (view.offer === undefined) return [];
  const gain = gainOf(view, { accept: true });
  const trade = `receive ${lotText(view.offer.give)} and pay ${lotText(view.offer.get)}`;
  const holdsOut = gain > 0 && sameMove(choice, { accept: false });
  return [
    `The player is asked to ${trade}. By accepting, the player ${gainText(gain)}.`,
    ...(holdsOut ? ['The planner expects more from keeping those chips for later.'] : []),
  ];
}

function isAsGood(draft: Evaluation | null, { choice, explanation }: Thought): boolean {
  if (draft === null || draft.gain < 0) return false;
  if (explanation?.draft) return explanation.draft.loss === 0;
  return choice.value - draft.value <= Math.max(NEAR_ENOUGH, 2 * draft.error);
}

/** Words the planner's choice, or coaches a draft against it. One call, no retry, and it never throws. */
export async function explain(
  model: Model,
  view: SeatView,
  thought: Thought,
  options: ExplainOptions,
): Promise<Wording> {
  const { draft, showChance, reason, deadlineMs = WORDING_DEADLINE_MS } = options;
  const { choice, explanation } = thought;
  const drafted = draft === null ? null : evaluationOf(thought, draft);
  const shown = (evaluation: Evaluation | null): number[] => (showChance ? percentOf(evaluation) : []);
  const keeps = draft !== null && (sameMove(draft, choice.move) || isAsGood(drafted, thought));
  const verdict = keeps
    ? 'The draft is as good as any move the planner found. Tell the player so, and why.'
    : "The planner's move is better. Say what the draft gets right or risks, then name the planner's move.";
  const prompt = [
    `The player's value for each chip: ${valuesText(view)}. There are ${turnsAfterThis(view)} turns left after this.`,
    `The planner aims for ${AIMS[thought.style]}.`,
    ...pendingFacts(view, choice.move),
    `The planner's move: ${moveFacts(view, choice.move, shown(choice))}`,
    ...(draft === null
      ? ['Give that move and why.']
      : [`The player's draft: ${moveFacts(view, draft, shown(drafted))}`, verdict]),
    ...(reason === undefined
      ? []
      : [`The planner's reason, which is the one to give, naming players as it does: ${reason}`]),
    ...(showChance ? [] : ['Say nothing of chances, or of how likely anyone is to accept.']),
  ].join('\n');
  const rival = explanation && 'rival' in explanation.reason ? explanation.reason.rival : null;
  const script = {
    reason: reason === undefined ? undefined : { words: reason, rival },
    view,
    advised: keeps ? [choice.move, draft] : [choice.move],
    draft: keeps ? null : draft,
    percents: showChance ? [...shown(choice), ...shown(drafted)] : null,
  };
  const conversation = new Conversation(model, deadlineMs);
  const words = await conversation.ask({
    purpose: draft === null ? 'explain' : 'coach',
    system: SYSTEM,
    prompt,
    schema: replySchema,
    retries: 0,
    judge: (reply) => checkWords(reply.words, script),
  });
  return { words, calls: conversation.calls };
}
