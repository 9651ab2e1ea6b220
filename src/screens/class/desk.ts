import {
  type Block,
  type Button,
  bold,
  buttonRows,
  buttons,
  type Card,
  lines,
  note,
  type Text,
  text,
} from '../../chat/card.js';
import type { Desk, DeskTable, Phase } from '../../classroom/desk.js';
import type { Mode } from '../../table/options.js';
import { classButtonId, readmitButtonId } from '../ids/class-ids.js';
import { type Directory, markedName } from '../names.js';
import { recruitingBlock, START_RECRUITING } from '../prolific/host.js';
import { clipped, counted, duration, modeName } from '../words.js';
import { DESK_ACTIONS, DESK_ROWS, DESK_VERBS, type DeskStage, type DeskVerb } from './desk-actions.js';
import { homeworkDeskBlocks } from './homework-desk.js';

const TABLES_SHOWN = 8;
/** Waits are rounded, so that the desk is not edited every time it is looked at. */
const WAIT_STEP_MS = 15_000;

const PHASES: Readonly<Record<Phase, string>> = {
  open: 'Open. Press Start when most are ready.',
  running: 'Running',
  paused: '⏸️ Paused',
  polling: 'The games are over, and the last answers are coming in.',
  finished: 'Finished',
  cancelled: 'Cancelled',
};

const STAGES: Readonly<Record<Phase, DeskStage>> = {
  open: 'before',
  running: 'during',
  paused: 'during',
  polling: 'after',
  finished: 'after',
  cancelled: 'after',
};

export function deskButton(classroom: string, verb: DeskVerb): Button {
  const { label, style } = DESK_ACTIONS[verb];
  return { id: classButtonId(classroom, verb), label, style };
}

function controls(desk: Desk): Block[] {
  return DESK_ROWS.flatMap((row) => {
    const verbs = DESK_VERBS.filter((verb) => {
      const { rows, onlyIf } = DESK_ACTIONS[verb];
      return rows[desk.homework ? 'homework' : STAGES[desk.phase]] === row && (onlyIf?.(desk) ?? true);
    });
    return buttonRows(verbs.map((verb) => deskButton(desk.id, verb)));
  });
}

function shortMode(mode: Mode): string {
  return mode === 'all' ? 'all AI' : modeName(mode);
}

function tableLine(
  { number, position, mode, turn, turns, waitedMs, people }: DeskTable,
  nameOf: (person: string) => string,
): Text {
  const waited = Math.floor(waitedMs / WAIT_STEP_MS) * WAIT_STEP_MS;
  const names = people?.map(({ person, away }) => `${nameOf(person)}${away ? ' (away)' : ''}`) ?? ['your table'];
  const wait = waited > 0 ? ` for ${waited < 120_000 ? `${waited / 1000} s` : duration(waited)}` : '';
  return [
    bold(`Table ${number}`),
    ` · game ${position}, turn ${turn + 1}/${turns}${wait}\n${shortMode(mode)}: ${names.join(', ')}`,
  ];
}

function headcount({ counts, phase }: Desk): string {
  const parts: [number, string][] = [
    [counts.preparing, 'reading or in the quiz'],
    [counts.waiting, phase === 'open' ? 'ready' : 'between games'],
    [counts.playing, 'playing'],
    [counts.polling, 'at the last questions'],
    [counts.done, 'done'],
    [counts.away, 'away'],
  ];
  const shown = parts.filter(([count]) => count > 0).map(([count, words]) => `${count} ${words}`);
  return shown.length === 0 ? 'Nobody has joined yet.' : shown.join(' · ');
}

export function termsOf({ protocol, hash, keepDays }: Pick<Desk, 'protocol' | 'hash' | 'keepDays'>): string {
  const { preset, modes, colors, offerSeconds, answerSeconds, assistant, style } = protocol;
  return [
    `${preset}: ${modes.map(shortMode).join(', ')}`,
    ...(protocol.arms.length === 0 ? [] : [`arms: ${protocol.arms.map(({ name }) => name).join(', ')}`]),
    protocol.scenario === null ? `${colors} colours` : `${protocol.scenario.title}, ${colors} goods`,
    `${offerSeconds} s to offer, ${answerSeconds} s to answer`,
    `${assistant} assistant, ${style}`,
    protocol.consent === null ? 'no consent form' : 'a consent form',
    keepDays === null ? 'kept until you delete it' : `kept for ${counted(keepDays, 'day')}`,
    ...(hash === null ? [] : [`protocol ${hash.slice(0, 12)}`]),
  ].join(' · ');
}

export function deskCard(desk: Desk, directory: Directory): Card {
  const nameOf = (person: string): string => markedName(directory, person, desk, 16);
  const { tables, finishAt, phase, homework } = desk;
  const title = `Host’s desk: ${desk.protocol.title}`;
  if (homework !== null) return { title, blocks: [...homeworkDeskBlocks(desk, homework), ...controls(desk)] };
  const hidden = tables.length - TABLES_SHOWN;
  const rows = [[bold('Slowest first')], ...tables.slice(0, TABLES_SHOWN).map((table) => tableLine(table, nameOf))];
  const timed = finishAt !== null && phase === 'running';
  return {
    title,
    blocks: [
      lines(
        [
          bold(desk.trios && phase === 'open' ? START_RECRUITING : PHASES[phase]),
          ...(timed ? [' · finishes by ', { time: finishAt, span: 'near' } as const] : []),
        ],
        headcount(desk),
      ),
      ...(desk.trios === null ? [] : [recruitingBlock(desk.trios)]),
      ...(tables.length === 0
        ? []
        : [lines(...rows, ...(hidden > 0 ? [`…and ${counted(hidden, 'table')} further on.`] : []))]),
      note(termsOf(desk)),
      ...controls(desk),
    ],
  };
}

export function confirmCard(classroom: string, title: string, verb: 'cancel' | 'delete'): Card {
  const words = {
    cancel: `Cancel “${title}”? Every game stops now, with no poll. To end with results, use /chips class finish.`,
    delete: `Delete “${title}”? Its games, answers and class list are gone for good.`,
  };
  return { blocks: [text(words[verb]), ...buttons(deskButton(classroom, `${verb}!`))] };
}

export function removedCard(classroom: string, person: string, name: string): Card {
  const undo = { id: readmitButtonId(classroom, person), label: 'Let them back' };
  return { blocks: [text(`${clipped(name, 40)} is out of the class. Their table plays on.`), ...buttons(undo)] };
}

/** Newest first. */
export function classListCard(
  classrooms: readonly { id: string; title: string; openedAt: number; phase: Phase }[],
): Card {
  const rows = classrooms.map(
    ({ title, openedAt, phase }, index): Text => [
      `${index + 1}. `,
      bold(title),
      ' · ',
      { time: openedAt, span: 'far' },
      ` · ${phase}`,
    ],
  );
  const desks = classrooms.map(
    ({ id }, index): Button => ({ id: classButtonId(id, 'desk'), label: `Desk ${index + 1}` }),
  );
  return {
    title: 'Your classes',
    blocks: [lines(...rows), ...buttonRows(desks)],
  };
}
