import type { Command } from '../../src/bot/inputs/caller.js';
import { addToCourse } from '../../src/bot/inputs/class/courses.js';
import { DESK_HANDLERS } from '../../src/bot/inputs/class/desk-handlers.js';
import { HOMEWORK_OPTIONS, setHomework } from '../../src/bot/inputs/class/homework.js';
import { finishIn, openClass, showDesk } from '../../src/bot/inputs/class/hosting.js';
import { classToShow, meantClass } from '../../src/bot/inputs/class/meant-class.js';
import { CLASS_OPTIONS, COURSE_OPTION, withSettings } from '../../src/bot/inputs/class/settings.js';
import { numberIn } from '../../src/bot/inputs/table/slash-options.js';
import { PRESETS } from '../../src/classroom/presets.js';
import type { HostVerb } from '../../src/screens/class/desk-actions.js';
import type { TypedVerb } from '../../src/screens/class/which-class.js';

const open: Command = {
  path: ['chips', 'class', 'open'],
  description: 'Open a class in this channel',
  options: [...CLASS_OPTIONS, COURSE_OPTION],
  run: (caller, options) => openClass(caller, withSettings(PRESETS.lesson, options), { courseName: options.course }),
};

const homework: Command = {
  path: ['chips', 'class', 'homework'],
  description: 'Set work that students do alone, in their own time',
  options: HOMEWORK_OPTIONS,
  run: setHomework,
};

const course: Command = {
  path: ['chips', 'class', 'course'],
  description: 'Put this channel’s newest class in a course',
  options: [
    { kind: 'text', name: 'name', description: 'The course. A new name begins one', required: true, bare: true },
  ],
  run: (caller, { name = '' }) => addToCourse(caller, name),
};

const finish: Command = {
  path: ['chips', 'class', 'finish'],
  description: 'Close the games that are left, and ask the closing poll',
  options: [
    {
      kind: 'integer',
      name: 'minutes',
      description: 'How long from now (at once unless you say)',
      min: 0,
      max: 1440,
      bare: true,
    },
  ],
  run: async (caller, options) =>
    finishIn(caller, await meantClass(caller, 'finish'), numberIn(options, 'minutes') ?? 0),
};

const cancel: Command = {
  path: ['chips', 'class', 'cancel'],
  description: 'Call the class off',
  options: [],
  async run(caller) {
    const hosted = await meantClass(caller, 'cancel');
    // A class that has not started loses nothing, so in its own channel it needs no confirmation.
    const harmless = hosted.classroom.start === null && !caller.input.direct;
    await DESK_HANDLERS[harmless ? 'cancel!' : 'cancel'](caller, hosted);
  },
};

const status: Command = {
  path: ['chips', 'class', 'status'],
  description: 'Show the host’s desk',
  options: [],
  run: async (caller) => showDesk(caller, await classToShow(caller)),
};

/** A command that does what one of the desk's buttons does. */
function deskCommand(verb: TypedVerb & HostVerb, description: string): Command {
  return {
    path: ['chips', 'class', verb],
    description,
    options: [],
    run: async (caller) => void (await DESK_HANDLERS[verb](caller, await meantClass(caller, verb))),
  };
}

export const classCommands: readonly Command[] = [
  open,
  homework,
  course,
  deskCommand('start', 'Seat everyone who is ready, and begin'),
  status,
  deskCommand('pause', 'Stop every clock'),
  deskCommand('resume', 'Start the clocks again'),
  finish,
  cancel,
  deskCommand('debrief', 'Post the class’s results, and get the slides'),
  deskCommand('export', 'Get the class’s data'),
];
