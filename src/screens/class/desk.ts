import { type Block, type Button, bold, buttons, type Card, lines, note, type Text, text } from '../../chat/card.js';
import type { Desk, DeskTable, Phase } from '../../classroom/desk.js';
import type { Mode } from '../../table/options.js';
import { classButtonId, type FormVerb, type HostVerb, readmitButtonId } from '../ids/class-ids.js';
import { type Directory, personName } from '../names.js';
import { clipped, counted, duration, listed, modeName } from '../words.js';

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

const LABELS: Readonly<Record<HostVerb | FormVerb, string>> = {
  desk: 'Refresh',
  start: 'Start',
  pause: 'Pause',
  resume: 'Resume',
  time: 'Add time',
  finish: 'Finish by…',
  say: 'Broadcast',
  remove: 'Remove someone',
  cohost: 'Add a co-host',
  who: 'Who is here',
  settings: 'Change protocol',
  protocol: 'Get protocol',
  roster: 'Class list',
  match: 'Match a student',
  debrief: 'Debrief',
  export: 'Data',
  key: 'Key to names',
  grades: 'Grades',
  pay: 'Pay',
  keep: 'Keep for…',
  others: 'Other classes',
  'debrief!': 'Post them anyway',
  cancel: 'Cancel class',
  'cancel!': 'Yes, cancel it',
  delete: 'Delete class',
  'delete!': 'Yes, delete it',
};

export function deskButton(classroom: string, verb: HostVerb | FormVerb): Button {
  const style = verb.endsWith('!')
    ? 'danger'
    : verb === 'start' || verb === 'resume' || verb === 'debrief'
      ? 'primary'
      : undefined;
  return { id: classButtonId(classroom, verb), label: LABELS[verb], style };
}

function controls({ id, phase, hasRoster, protocol }: Desk): Block[] {
  const row = (...verbs: (HostVerb | FormVerb | false)[]): Block[] =>
    buttons(...verbs.map((verb) => verb && deskButton(id, verb)));
  const people = row('who', 'roster', hasRoster && 'match', 'cohost', 'others');
  if (phase === 'open')
    return [...row('start', 'settings', 'protocol', 'say'), ...people, ...row('desk', 'remove', 'keep', 'cancel')];
  if (phase === 'running' || phase === 'paused') {
    return [
      ...row(phase === 'paused' ? 'resume' : 'pause', 'time', 'finish', 'say'),
      ...people,
      ...row('desk', 'remove', 'protocol', 'cancel'),
    ];
  }
  return [
    ...row('debrief', 'grades', protocol.pay !== null && 'pay', 'export', 'key'),
    ...people,
    ...row('desk', 'protocol', 'keep', 'delete'),
  ];
}

function shortMode(mode: Mode): string {
  return mode === 'all' ? 'all AI' : modeName(mode);
}

function tableLine({ number, position, mode, turn, turns, waitedMs, people }: DeskTable, directory: Directory): Text {
  const waited = Math.floor(waitedMs / WAIT_STEP_MS) * WAIT_STEP_MS;
  const names = people?.map(({ person, away }) => `${personName(directory, person, 16)}${away ? ' (away)' : ''}`) ?? [
    'your table',
  ];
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
    `${colors} colours`,
    `${offerSeconds} s to offer, ${answerSeconds} s to answer`,
    `${assistant} assistant, ${style}`,
    protocol.consent === null ? 'no consent form' : 'a consent form',
    keepDays === null ? 'kept until you delete it' : `kept for ${counted(keepDays, 'day')}`,
    ...(hash === null ? [] : [`protocol ${hash.slice(0, 12)}`]),
  ].join(' · ');
}

export function deskCard(desk: Desk, directory: Directory): Card {
  const { tables, finishAt, phase } = desk;
  const hidden = tables.length - TABLES_SHOWN;
  const rows = [[bold('Slowest first')], ...tables.slice(0, TABLES_SHOWN).map((table) => tableLine(table, directory))];
  const timed = finishAt !== null && phase === 'running';
  return {
    title: `Host’s desk: ${desk.protocol.title}`,
    blocks: [
      lines(
        [bold(PHASES[phase]), ...(timed ? [' · finishes by ', { time: finishAt, span: 'near' } as const] : [])],
        headcount(desk),
      ),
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
    blocks: [lines(...rows), ...[0, 5, 10, 15].flatMap((from) => buttons(...desks.slice(from, from + 5)))],
  };
}

export interface Attendance {
  readonly joined: readonly string[];
  /** Null without a class list. */
  readonly roster: {
    readonly size: number;
    readonly missing: readonly string[];
    readonly unmatched: readonly string[];
  } | null;
}

const NAMES_SHOWN = 30;

function nameList(heading: string, names: readonly string[]): Block[] {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => clipped(name, 40));
  const more = names.length > NAMES_SHOWN ? [`${names.length - NAMES_SHOWN} more, in the file`] : [];
  return names.length === 0 ? [] : [text(bold(`${heading} (${names.length}): `), listed([...shown, ...more]))];
}

export function attendanceCard({ joined, roster }: Attendance, notes: readonly string[] = []): Card {
  const lists: [string, readonly string[]][] =
    roster === null
      ? [['Joined', joined]]
      : [
          ['Missing', roster.missing],
          ['Joined, but not matched to the list', roster.unmatched],
        ];
  const summary =
    roster === null
      ? `${counted(joined.length, 'person', 'people')} joined.`
      : `${roster.size - roster.missing.length} of the ${roster.size} on the list have joined.`;
  const whole = lists.map(([heading, names]) => `${heading}\n${names.join('\n')}\n`).join('\n');
  const long = lists.some(([, names]) => names.length > NAMES_SHOWN);
  return {
    blocks: [
      text(summary),
      ...lists.flatMap(([heading, names]) => nameList(heading, names)),
      ...notes.map((each) => note(each)),
    ],
    files: long ? [{ name: 'attendance.txt', bytes: new TextEncoder().encode(whole) }] : undefined,
  };
}
