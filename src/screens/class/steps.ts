/** A student's private cards: the welcome, the ratings after a game, and the close. */

import { type Block, type Button, bold, buttons, type Card, lines, note, text } from '../../chat/card.js';
import type { Progress } from '../../classroom/homework-progress.js';
import type { Protocol } from '../../classroom/protocol.js';
import type { Status } from '../../classroom/record.js';
import type { ClassTable } from '../../classroom/state.js';
import type { Asking, ClosingStep, Marked, WelcomeStep } from '../../classroom/steps.js';
import type { Cents } from '../../game/chips.js';
import type { Help } from '../../table/options.js';
import { classButtonId, preferButtonId } from '../ids/class-ids.js';
import { tableButtonId } from '../ids/table-ids.js';
import { rulesBlocks, shortRulesBlocks } from '../table/rules.js';
import { counted, HELP_NAMES, modeName, money, signedMoney } from '../words.js';
import { type GradeView, gradeBlocks } from './grade.js';
import { progressBlocks, workWords } from './homework.js';
import { markBlock, questionBlocks } from './question.js';

export interface Student {
  readonly classroom: string;
  readonly protocol: Protocol;
  /** The protocol as each arm plays it. Which of them is this student's is never known here. */
  readonly variants: readonly Protocol[];
  readonly helps: readonly Help[];
  readonly status: Status;
  readonly started: boolean;
  readonly seated: boolean;
  /** No more games will start. */
  readonly closed: boolean;
  /** Others can still play the same deals, so no review can be shown yet. */
  readonly dealsInPlay: boolean;
  readonly inCourse: boolean;
  /** The class has a list, and we cannot tell which entry is theirs. */
  readonly unlisted: boolean;
  /** Null unless they have a grade for decisions. */
  readonly grade: GradeView | null;
  /** Null unless the class is homework. */
  readonly homework: Progress | null;
  /** Null where cards always come by DM. */
  readonly wantsDms: boolean | null;
}

export interface GameGain {
  readonly table: Pick<ClassTable, 'id' | 'position' | 'mode'>;
  readonly gain: Cents;
}

function payBlocks({ pay }: Protocol): Block[] {
  if (pay === null) return [];
  const gain = pay.bonus === 'mean' ? 'your average gain over the games' : 'your gain in one game, drawn at random';
  const bonus = pay.rate === 1 ? gain : `${pay.rate} times ${gain}`;
  return [
    text(
      bold('Pay: '),
      `${money(pay.baseCents)}, plus ${bonus}. A loss counts as zero, and so does a game in which you make no move.`,
    ),
  ];
}

function claimButton(classroom: string): Button {
  return { id: classButtonId(classroom, 'claim'), label: 'Find me on the class list', style: 'primary' };
}

export function claimCard(classroom: string): Card {
  return {
    blocks: [
      text('I can’t tell who you are on the class list. Please tell me, so that you get your credit.'),
      ...buttons(claimButton(classroom)),
    ],
  };
}

function readyBlocks(student: Student): Block[] {
  const { classroom, started, seated, wantsDms, protocol } = student;
  if (student.homework !== null)
    return seated ? [text('✅ You have begun.')] : progressBlocks(classroom, student.homework);
  const wait = protocol.bots ? 'That will be within a minute.' : 'It needs three people who are ready.';
  return [
    text(
      '✅ You are ready. ',
      'Your first card comes here when your game starts.',
      started && !seated ? ` ${wait}` : '',
    ),
    ...buttons(
      { id: classButtonId(classroom, 'show'), label: 'Show my card' },
      wantsDms !== null && {
        id: classButtonId(classroom, wantsDms ? 'replies' : 'dms'),
        label: wantsDms ? 'Stop DMs' : 'Send my cards by DM',
      },
      { id: classButtonId(classroom, 'leave'), label: 'Leave' },
    ),
  ];
}

/** Why someone is not taking part, and the way back if there is one. */
export function absenceCard({ classroom, status, closed }: Student): Card | null {
  const back = (label: string): Block[] =>
    closed ? [] : buttons({ id: classButtonId(classroom, 'back'), label, style: 'primary' });
  switch (status) {
    case 'present':
      return null;
    case 'declined':
      return {
        blocks: [
          text('That’s fine. You are not taking part, and you are left out of the results.'),
          ...back('Read it again'),
        ],
      };
    case 'failed':
      return {
        blocks: [text('Sorry, that was your last try at the quiz, so you cannot take part. Thank you for your time.')],
      };
    case 'removed':
      return { blocks: [text('The host has taken you out of this class.')] };
    case 'released':
      return {
        blocks: [
          text(
            'Sorry, a table needs three people and we could not find enough. You are free to go. Thank you for coming.',
          ),
        ],
      };
    case 'left':
    case 'missed':
      return {
        blocks: [
          text(
            status === 'left'
              ? 'You have left the class.'
              : 'You missed some moves, so the class is not waiting for you.',
          ),
          ...back('I’m back'),
        ],
      };
  }
}

function talkWords(variants: readonly Protocol[]): string {
  const allowed = variants.map(({ talk }) => talk);
  if (allowed.every(Boolean)) return 'You may talk at your table.';
  return allowed.some(Boolean)
    ? 'Your table will say whether you may talk.'
    : 'Please don’t talk to the other players.';
}

function whatIsAhead({ protocol, variants, homework }: Student): string {
  if (homework !== null) return `Your homework is ${workWords(homework)}.`;
  return `You will play ${counted(protocol.modes.length, 'game')}. ${talkWords(variants)}`;
}

export function welcomeCard(student: Student, step: WelcomeStep, marked: Marked | null): Card {
  const { classroom, protocol, started } = student;
  const card = (...blocks: Block[]): Card => ({ title: protocol.title, blocks });
  if (student.homework?.status === 'closed' && !student.seated)
    return card(...progressBlocks(classroom, student.homework));
  if (student.closed && !student.seated && student.homework === null)
    return card(text('This class has closed. Thank you for coming.'));
  const late =
    started && step.kind !== 'ready' && student.homework === null && student.protocol.prolific === undefined
      ? [note('The games have begun. Finish these steps, and you get the next free seat.')]
      : [];
  const mark = marked === null ? [] : [markBlock(marked)];
  switch (step.kind) {
    case 'consent':
      return card(
        text(step.text),
        ...buttons(
          { id: classButtonId(classroom, 'agree'), label: 'I agree', style: 'primary' },
          { id: classButtonId(classroom, 'refuse'), label: 'No, thank you' },
        ),
      );
    case 'rules':
      return card(
        text(whatIsAhead(student)),
        ...(student.variants.every(({ explain }) => explain)
          ? shortRulesBlocks(protocol.scenario)
          : rulesBlocks(student.helps, undefined, protocol.scenario)),
        ...payBlocks(protocol),
        ...late,
        ...buttons({ id: classButtonId(classroom, 'ready'), label: 'Got it', style: 'primary' }),
      );
    case 'question':
      return card(...mark, ...late, ...questionBlocks(classroom, step));
    case 'ready':
      return card(...mark, ...readyBlocks(student));
  }
}

/** A player's own gain, and nothing else of the game. */
export function afterGameCard(
  student: Student,
  { table, gain }: GameGain,
  asking: Asking | null,
  waiting: boolean,
): Card {
  const title = `Game ${table.position} of ${student.protocol.modes.length}: ${signedMoney(gain)} for you`;
  if (asking !== null) return { title, blocks: questionBlocks(student.classroom, asking) };
  if (waiting && student.homework !== null)
    return { title, blocks: progressBlocks(student.classroom, student.homework) };
  const absence = waiting ? absenceCard(student) : null;
  return {
    title,
    blocks: absence?.blocks ?? [
      text(waiting ? 'Thank you. Your next game starts when your table is ready.' : 'Thank you.'),
    ],
  };
}

export function reviewButtons(gains: readonly GameGain[]): Block[] {
  const all = gains.map(
    ({ table }): Button => ({ id: tableButtonId(table.id, 'review'), label: `Review game ${table.position}` }),
  );
  return [...buttons(...all.slice(0, 3)), ...buttons(...all.slice(3))];
}

export function closingCard(student: Student, step: ClosingStep, gains: readonly GameGain[]): Card {
  const { classroom } = student;
  if (step.kind === 'question') return { title: 'Nearly done', blocks: questionBlocks(classroom, step) };
  if (step.kind === 'poll') {
    const choices = step.helps.map(
      (help): Button => ({ id: preferButtonId(classroom, help), label: HELP_NAMES[help] }),
    );
    return {
      title: 'Nearly done',
      blocks: [
        text(bold('If you played again, which help would you want?')),
        note('Your results and review come next.'),
        ...buttons(...choices, { id: preferButtonId(classroom, 'none'), label: 'No AI' }),
      ],
    };
  }
  const rows = gains.map(({ table, gain }) => [
    `Game ${table.position} (${modeName(table.mode)}): `,
    bold(signedMoney(gain)),
  ]);
  return {
    title: student.homework?.status === 'closed' ? 'Time is up' : 'All done. Thank you!',
    blocks: [
      ...(student.homework?.status === 'closed' ? progressBlocks(classroom, student.homework) : []),
      lines(...rows),
      ...(student.grade ? gradeBlocks(student.grade) : []),
      ...(student.inCourse && !student.dealsInPlay
        ? [note('/chips course shows your results from week to week.')]
        : []),
      ...(student.dealsInPlay
        ? [
            note(
              'Others are playing the same deals, so please keep your values to yourself. Your review comes when they finish.',
            ),
          ]
        : reviewButtons(gains)),
      ...buttons(
        !student.dealsInPlay && gains.length > 0 && { id: classButtonId(classroom, 'page'), label: 'My page' },
        student.unlisted && claimButton(classroom),
      ),
    ],
  };
}
