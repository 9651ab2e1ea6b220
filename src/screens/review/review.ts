import type { Review } from '../../analysis/review.js';
import type { ReviewedMove } from '../../analysis/reviewed-move.js';
import { type Block, bold, buttons, type Card, lines, note, type Text, text } from '../../chat/card.js';
import type { Seat } from '../../game/seat.js';
import { tableButtonId } from '../ids/table-ids.js';
import type { Names } from '../names.js';
import { isForRetry, retryButtons, retryLead } from '../practice/retry.js';
import { tradeOffWords } from '../table/reasons.js';
import { chips, counted, goods, modeName, offerWords, percent, plainOffer, roughly, signedMoney } from '../words.js';
import { GRADE_LABELS } from './grades.js';
import { hindsightBlocks, revealBlocks } from './hindsight.js';
import { firstLesson, takeawayBlocks } from './takeaways.js';

function heading({ turn, actor, judgement }: ReviewedMove): string {
  const label = {
    player: judgement === null ? 'Not weighed yet' : GRADE_LABELS[judgement.grade],
    timeout: 'Time ran out',
    delegate: 'Delegated',
  };
  return `Turn ${turn + 1} · ${actor === 'player' || actor === 'timeout' || actor === 'delegate' ? label[actor] : 'You were away'}`;
}

/** After a trade it never says whether there was a draw, which would give away the other answer. */
function story({ actor, move, offer, gain, proposer, partner }: ReviewedMove, seat: Seat, names: Names): string {
  const who = actor === 'player' ? 'You' : actor === 'delegate' ? 'Your Delegate' : 'Your seat';
  if (offer === null) return `${who} passed.`;
  const worth = `(${signedMoney(gain)})`;
  if ('offer' in move) {
    return `${who} offered ${offerWords(offer, names)} ${worth}. ${partner === null ? 'No trade.' : `${names[partner]} took it.`}`;
  }
  const terms = `${names[proposer]}’s ${chips(offer.give, names)} for your ${chips(offer.get, names)} ${worth}`;
  if (!move.accept) return `${who} declined ${terms}.`;
  return `${who} accepted ${terms}${partner === null || partner === seat ? '' : `, but ${names[partner]} won the draw`}.`;
}

function advice({ move, advised, judgement }: ReviewedMove, names: Names): Text[] {
  if (judgement?.tradeOff) return [tradeOffWords(move, judgement.tradeOff, names)];
  if (judgement === null || judgement.grade === 'best' || advised) return [];
  const { best, loss } = judgement;
  const worth = loss === 0 ? 'Too close to call.' : `Worth ${roughly(loss)} more.`;
  if ('accept' in best.move)
    return [`Best: ${best.move.accept ? 'accept' : `decline and keep your ${goods(names)}`}. ${worth}`];
  if (best.move.offer === null) return [`Best: pass. ${worth}`];
  const odds = best.chance === null ? '' : `, ${percent(best.chance)} chance`;
  return [`Best: ${plainOffer(best.move.offer, names)} (${signedMoney(best.gain)}${odds}). ${worth}`];
}

function headline({ gains, seat, play, completed }: Review): Block {
  const sound = ` ${play.sound} of your ${counted(play.judged, 'move')} ${play.sound === 1 ? 'was' : 'were'} best or good.`;
  return text(
    completed ? 'You finished on ' : 'The game ended early, with you on ',
    bold(signedMoney(gains[seat])),
    `.${play.judged === 0 ? '' : sound}`,
  );
}

function smallPrint({ play }: Review): Block[] {
  const method =
    'Moves are judged on what you knew then, as the Advisor weighs them: by the gains expected to the end.';
  return [
    ...(play.judged > 0 ? [note(method)] : []),
    ...(play.pending > 0
      ? [note('Some moves are still being weighed. Try ', { code: '/chips review' }, ' in a minute.')]
      : []),
  ];
}

function gameName({ classLink, mode }: Review): string {
  return classLink === null ? '' : `: game ${classLink.position} of ${classLink.games}, ${modeName(mode)}`;
}

/** Private. What a class sends unasked, in place of the two cards below. It shows everyone's values. */
export function shortReviewCard(review: Review, names: Names): Card {
  return {
    title: `Your review${gameName(review)}`,
    blocks: [
      ...retryLead(review, names),
      text(`💡 ${firstLesson(review, names)}`),
      ...revealBlocks(review, names),
      ...retryButtons(review),
      ...buttons({ id: tableButtonId(review.table, 'review'), label: 'Every move' }),
    ],
  };
}

/** Private. The second card shows everyone's values. */
export function reviewCards(review: Review, names: Names): Card[] {
  const { moves, seat } = review;
  const game = gameName(review);
  const turns = moves.map((move) =>
    lines(
      [bold(heading(move))],
      story(move, seat, names),
      ...(isForRetry(review, move.turn) ? [] : advice(move, names)),
    ),
  );
  return [
    {
      title: `Your review${game}`,
      blocks: [headline(review), ...retryLead(review, names), ...turns, ...smallPrint(review), ...retryButtons(review)],
    },
    { title: `In hindsight${game}`, blocks: [...hindsightBlocks(review, names), ...takeawayBlocks(review, names)] },
  ];
}
