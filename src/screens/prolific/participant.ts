/** What someone from Prolific reads: at the study link, in the waiting room, and on the way out. */
import { type Block, bold, buttons, type Card, lines, link, note, text } from '../../chat/card.js';
import type { Payout } from '../../classroom/prolific/payout.js';
import type { Exit } from '../../classroom/prolific/stay.js';
import type { ProlificTerms } from '../../classroom/prolific/terms.js';
import { classButtonId } from '../ids/class-ids.js';
import { counted, money } from '../words.js';

const PROLIFIC = 'https://app.prolific.com';

export const TURNED_AWAY = {
  noId: 'This link has no valid Prolific ID. Please open the study from Prolific again.',
  early: 'This study has not started yet. Please try again later.',
  closed: 'Sorry, this study has closed. Please return your submission on Prolific.',
  taken:
    'This Prolific ID has already been used here. Go on in the browser where you began, or message the researcher.',
  otherId: 'This browser has already taken part in this study, under another Prolific ID.',
  host: 'You host this study. To try its link, use a private window.',
  linkOnly: 'This study takes people only through its Prolific link.',
} as const;

/** The id is never a name, since names reach other players. */
export function participantName(number: number): string {
  return `Participant ${number}`;
}

export function waitingCard(classroom: string, terms: ProlificTerms, marking: readonly Block[]): Card {
  const { waitMinutes, waitCentsPerMinute, checkSeconds } = terms;
  const paid = waitCentsPerMinute > 0 ? ` Waiting pays ${money(waitCentsPerMinute)} a minute.` : '';
  return {
    title: 'Waiting room',
    blocks: [
      ...marking,
      text(`A game needs three people. Keep this page in view: you will have ${checkSeconds} seconds to take a seat.`),
      note(`With no game after ${counted(waitMinutes, 'minute')}, you get a completion code.${paid}`),
      ...buttons({ id: classButtonId(classroom, 'leave'), label: 'Leave' }),
    ],
  };
}

export function checkCard(classroom: string, deadline: number): Card {
  return {
    title: 'Are you still there?',
    blocks: [
      text('A game is about to start. Answer by ', { time: deadline, span: 'near' }, '.'),
      ...buttons({ id: classButtonId(classroom, 'here'), label: 'I’m here', style: 'primary' }),
    ],
  };
}

export function awayCard(classroom: string): Card {
  return {
    title: 'You are out of the waiting room',
    blocks: [
      text('Come back to wait for a game. If you would rather stop, please return your submission on Prolific.'),
      ...buttons({ id: classButtonId(classroom, 'back'), label: 'I’m back', style: 'primary' }),
    ],
  };
}

const REASONS: Readonly<Record<Exit, string>> = {
  finished: 'You have finished the study.',
  noConsent: 'You chose not to take part, which is fine.',
  failedQuiz: 'Sorry, the games are only for those who pass the quiz.',
  unmatched: 'Sorry, we could not find you a game.',
  partnerLeft: 'Another player has left, so your games end here.',
  dropped: 'The study has gone on without you, so there is no completion code.',
};

export function exitCard({ exit, code, approve, base, bonus, forWaiting }: Payout, reviews: readonly Block[]): Card {
  const waiting = forWaiting > 0 ? `, of which ${money(forWaiting)} is for waiting` : '';
  const pay = [
    ...(approve ? [[bold('Reward: '), money(base)]] : []),
    ...(bonus > 0 ? [[bold('Bonus: '), `${money(bonus)}${waiting}`]] : []),
  ];
  return {
    title: 'Thank you',
    blocks: [
      text(REASONS[exit]),
      ...(code === null
        ? [text('Go back to ', link(PROLIFIC))]
        : [
            text('Your completion code is ', { code }),
            text(bold('Hand it in at '), link(`${PROLIFIC}/submissions/complete?cc=${code}`)),
          ]),
      ...(pay.length > 0 ? [lines(...pay)] : []),
      ...(approve
        ? []
        : [text(`Please return your submission on Prolific.${bonus > 0 ? ' You keep the bonus.' : ''}`)]),
      ...reviews,
    ],
  };
}
