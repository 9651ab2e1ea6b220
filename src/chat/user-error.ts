import { type Card, notice } from './card.js';
import { paragraphsOf } from './plain-text.js';

/**
 * Bad input or a bad setting, refused before anything has changed. In chat the sender gets its card in private.
 * The command line prints its message alone, with no stack trace.
 */
export class UserError extends Error {
  readonly card: Card;

  constructor(reason: string | Card) {
    super(typeof reason === 'string' ? reason : paragraphsOf(reason, String).join(' '));
    this.card = typeof reason === 'string' ? notice(reason) : reason;
  }
}
