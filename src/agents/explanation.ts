/** The facts behind the planner's move. They are stored with its thought, and `screens/table` puts them in words. */
import { z } from 'zod';
import { colorSchema, moveSchema } from '../game/schemas.js';
import { readSchema } from './read.js';

/** What an opponent has done in public with a colour. The first three point to a high value, the rest to a low one. */
const CLUES = ['asked', 'took', 'kept', 'offered', 'paid', 'refused'] as const;

export const cluedReadSchema = readSchema.extend({
  /** Null where no move of theirs with this colour points the way that the read leans. */
  clue: z.object({ kind: z.enum(CLUES), times: z.int() }).nullable(),
});
export type CluedRead = z.infer<typeof cluedReadSchema>;

/** `rival` is the move that the choice was compared with: the player's draft, or else the obvious alternative. */
const reasonSchema = z.discriminatedUnion('kind', [
  // The choice is an offer or a pass.
  /** The rival pays less if it is taken, or is less likely to be taken. `differs` is the main way it differs. */
  z.object({ kind: z.enum(['paysMore', 'likelier']), rival: moveSchema, differs: z.enum(['colors', 'price', 'size']) }),
  /** The rival is a pass, or is an offer that nobody can fill, or is no worse as far as the search can tell. */
  z.object({ kind: z.enum(['beatsPassing', 'unfillable', 'closeCall']), rival: moveSchema }),
  /** The rival loses money, and would have to ask for `least` chips to profit. */
  z.object({ kind: z.literal('losing'), rival: moveSchema, least: z.int() }),
  /** The chips that the choice leaves in hand should earn `later` cents more. `keeps` is a colour that it spares. */
  z.object({ kind: z.literal('betterLater'), rival: moveSchema, later: z.int(), keeps: colorSchema.nullable() }),
  /** No offer was found that profits the seat and might profit anyone else. */
  z.object({ kind: z.literal('noDeal') }),

  // The choice is an answer.
  /** It would take `least` of the offered chips to profit. */
  z.object({ kind: z.literal('underpriced'), least: z.int() }),
  /** The chips asked for should fetch `later` cents of gain if kept: more than the offer pays, less, or not clearly either. */
  z.object({ kind: z.enum(['holdOut', 'sellNow', 'closeAnswer']), later: z.int() }),
  /** The chips offered should earn `later` cents more in later trades than the chips asked for. */
  z.object({ kind: z.literal('tradeOn'), later: z.int() }),
  z.object({ kind: z.literal('lastTurn') }),

  /** For any move: the rival would pay the seat `own` cents more, and the other two `others` less. */
  z.object({ kind: z.literal('forTheTable'), rival: moveSchema, own: z.int(), others: z.int() }),
]);
export type Reason = z.infer<typeof reasonSchema>;

const tradeOffSchema = z.object({ greedy: moveSchema, generous: moveSchema, own: z.int(), others: z.int() });
/** Two moves, of which the player made one. `greedy` pays the player `own` cents more, and the other two `others` less. */
export type TradeOff = z.infer<typeof tradeOffSchema>;

export const explanationSchema = z.object({
  reads: z.array(cluedReadSchema),
  reason: reasonSchema,
  /** Up to three moves to show beside the choice. The thought holds their evaluations. */
  alternatives: z.array(moveSchema),
  /** The judge's word on the player's draft, if there was one. */
  draft: z.object({ move: moveSchema, loss: z.int(), tradeOff: tradeOffSchema.nullable() }).nullable(),
});
export type Explanation = z.infer<typeof explanationSchema>;
