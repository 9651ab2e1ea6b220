/**
 * Everything that a host can do from the desk. The key is the verb in the button's id, so it must never change.
 * Each action needs a handler in `bot/inputs/class/desk-handlers.ts`, or the build fails.
 */
import type { Button } from '../../chat/card.js';
import type { Field, Form } from '../../chat/form.js';
import type { Desk } from '../../classroom/desk.js';

/** The desk's rows of buttons, from the top. Within a row, buttons stand in the order in which they are declared. */
export const DESK_ROWS = ['main', 'people', 'admin'] as const;
/** Before, during or after a live class's games, or at any time in a homework. */
export type DeskStage = 'before' | 'during' | 'after' | 'homework';

export interface DeskAction {
  readonly label: string;
  readonly style?: Button['style'];
  /** Its row at each stage where it shows. With no stage, its button is on some other card. */
  readonly rows: Partial<Record<DeskStage, (typeof DESK_ROWS)[number]>>;
  readonly onlyIf?: (desk: Desk) => boolean;
  /** The button opens this form, and the handler gets its answers. */
  readonly form?: Omit<Form, 'id'>;
}

export const LONGEST_BROADCAST = 1500;
export const ENTRY_FIELD: Field = {
  kind: 'line',
  name: 'entry',
  label: 'Full name, email or ID on the class list',
  maxLength: 200,
};
const WHO_FIELD: Field = { kind: 'user', name: 'user', label: 'Who' };
const PEOPLE_ROW = { before: 'people', during: 'people', after: 'people', homework: 'people' } as const;

function hasEnded(phase: Desk['phase']): boolean {
  return phase === 'finished' || phase === 'cancelled';
}

function minutesField(label: string, placeholder: string): Field {
  return { kind: 'line', name: 'minutes', label, placeholder, maxLength: 6 };
}

const ACTIONS = {
  finishers: { label: 'Who has finished', rows: { homework: 'main' } },
  extend: {
    label: 'Extend…',
    rows: { homework: 'main' },
    onlyIf: ({ phase }) => !hasEnded(phase),
    form: {
      title: 'Give more time',
      fields: [
        { kind: 'user', name: 'user', label: 'Who (leave it empty for everyone)', optional: true },
        {
          kind: 'line',
          name: 'time',
          label: 'Days to add, or hours, as in “12 hours”',
          placeholder: '2',
          maxLength: 20,
        },
      ],
    },
  },
  start: { label: 'Start', style: 'primary', rows: { before: 'main' } },
  settings: {
    label: 'Change protocol',
    rows: { before: 'main' },
    form: {
      title: 'Change the protocol',
      fields: [
        {
          kind: 'line',
          name: 'words',
          label: 'Settings',
          placeholder: 'colors=4 games=2 regroup=on',
          optional: true,
          maxLength: 400,
        },
        { kind: 'paragraph', name: 'consent', label: 'Consent text', optional: true, maxLength: 2800 },
        { kind: 'file', name: 'file', label: 'A protocol file (JSON), for everything else', optional: true },
      ],
    },
  },
  pause: { label: 'Pause', rows: { during: 'main' }, onlyIf: ({ phase }) => phase !== 'paused' },
  resume: { label: 'Resume', style: 'primary', rows: { during: 'main' }, onlyIf: ({ phase }) => phase === 'paused' },
  time: {
    label: 'Add time',
    rows: { during: 'main' },
    form: { title: 'Add time', fields: [minutesField('Minutes to add to every running clock', '1')] },
  },
  finish: {
    label: 'Finish by…',
    rows: { during: 'main' },
    form: { title: 'Finish by', fields: [minutesField('Minutes from now (0 ends the games now)', '5')] },
  },
  debrief: { label: 'Debrief', style: 'primary', rows: { after: 'main', homework: 'main' } },
  'debrief!': { label: 'Post them anyway', style: 'danger', rows: {} },
  grades: { label: 'Grades', rows: { after: 'main', homework: 'main' } },
  pay: {
    label: 'Pay',
    rows: { during: 'people', after: 'main' },
    onlyIf: ({ protocol, phase, trios }) =>
      protocol.pay !== null && (trios !== null || (phase !== 'running' && phase !== 'paused')),
  },
  export: {
    label: 'Data',
    rows: { after: 'main', homework: 'main' },
    onlyIf: ({ homework }) => homework?.unit !== 'puzzle',
  },
  key: { label: 'Key to names', rows: { after: 'main', homework: 'admin' } },

  who: { label: 'Who is here', rows: PEOPLE_ROW },
  roster: {
    label: 'Class list',
    rows: PEOPLE_ROW,
    form: {
      title: 'Class list',
      fields: [
        { kind: 'file', name: 'file', label: 'Upload a gradebook or a spreadsheet', optional: true },
        {
          kind: 'paragraph',
          name: 'list',
          label: 'Or paste names or emails, one a line',
          optional: true,
          maxLength: 3000,
        },
      ],
    },
  },
  match: {
    label: 'Match a student',
    rows: PEOPLE_ROW,
    onlyIf: ({ hasRoster }) => hasRoster,
    form: { title: 'Match a student', fields: [WHO_FIELD, ENTRY_FIELD] },
  },
  cohost: { label: 'Add a co-host', rows: PEOPLE_ROW, form: { title: 'Add a co-host', fields: [WHO_FIELD] } },
  others: { label: 'Other classes', rows: PEOPLE_ROW },

  course: {
    label: 'Course',
    rows: { before: 'admin', during: 'admin', after: 'admin', homework: 'admin' },
    onlyIf: ({ inCourse }) => inCourse,
  },
  gradebook: { label: 'Gradebook', style: 'primary', rows: {} },
  weeks: { label: 'Week by week', rows: {} },
  dissolve: { label: 'Delete course', rows: {} },
  'dissolve!': { label: 'Yes, delete it', style: 'danger', rows: {} },
  desk: { label: 'Refresh', rows: { before: 'admin', during: 'admin', after: 'admin', homework: 'admin' } },
  remove: {
    label: 'Remove someone',
    rows: { before: 'admin', during: 'admin' },
    form: { title: 'Remove someone', fields: [WHO_FIELD] },
  },
  protocol: { label: 'Get protocol', rows: { before: 'main', during: 'admin', after: 'admin' } },
  say: {
    label: 'Broadcast',
    rows: { before: 'main', during: 'main', homework: 'admin' },
    form: {
      title: 'Broadcast',
      fields: [{ kind: 'paragraph', name: 'words', label: 'Message to everyone', maxLength: LONGEST_BROADCAST }],
    },
  },
  guests: {
    label: 'Guests',
    rows: { before: 'main', during: 'main', after: 'admin' },
    onlyIf: ({ takesGuests }) => takesGuests === true,
  },
  keep: {
    label: 'Keep for…',
    rows: { before: 'admin', after: 'admin', homework: 'admin' },
    form: {
      title: 'Keep the class for',
      fields: [
        { kind: 'line', name: 'days', label: 'Days after it ends, or “forever”', placeholder: '30', maxLength: 10 },
      ],
    },
  },
  cancel: {
    label: 'Cancel class',
    rows: { before: 'admin', during: 'admin', homework: 'admin' },
    onlyIf: ({ phase }) => phase !== 'polling' && !hasEnded(phase),
  },
  'cancel!': { label: 'Yes, cancel it', style: 'danger', rows: {} },
  delete: {
    label: 'Delete class',
    rows: { after: 'admin', homework: 'admin' },
    onlyIf: ({ phase }) => phase !== 'running',
  },
  'delete!': { label: 'Yes, delete it', style: 'danger', rows: {} },
} as const satisfies Record<string, DeskAction>;

export type DeskVerb = keyof typeof ACTIONS;
/** The actions that open a form, and those that act at once. */
export type FormVerb = { [Verb in DeskVerb]: (typeof ACTIONS)[Verb] extends { form: object } ? Verb : never }[DeskVerb];
export type HostVerb = Exclude<DeskVerb, FormVerb>;

export const DESK_ACTIONS: Readonly<Record<DeskVerb, DeskAction>> = ACTIONS;
export const DESK_VERBS = Object.keys(ACTIONS) as readonly DeskVerb[];

export function opensForm(verb: DeskVerb): verb is FormVerb {
  return 'form' in ACTIONS[verb];
}

export function formOf(verb: FormVerb): Omit<Form, 'id'> {
  return ACTIONS[verb].form;
}
