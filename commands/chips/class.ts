import type { Command } from '../../src/bot/inputs/caller.js';
import { DESK_HANDLERS } from '../../src/bot/inputs/class/desk-handlers.js';
import { cancelVerb, finishIn, meantClass, openClass } from '../../src/bot/inputs/class/hosting.js';
import { CLASS_OPTIONS, withSettings } from '../../src/bot/inputs/class/settings.js';
import { numberIn } from '../../src/bot/inputs/table/slash-options.js';
import { PRESETS } from '../../src/classroom/presets.js';
import type { HostVerb } from '../../src/screens/class/desk-actions.js';

const open: Command = {
  path: ['chips', 'class', 'open'],
  description: 'Open a class in this channel',
  options: CLASS_OPTIONS,
  run: (caller, options) => openClass(caller, withSettings(PRESETS.lesson, options)),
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
  run: async (caller, options) => finishIn(caller, await meantClass(caller, true), numberIn(options, 'minutes') ?? 0),
};

const cancel: Command = {
  path: ['chips', 'class', 'cancel'],
  description: 'Call the class off',
  options: [],
  async run(caller) {
    const hosted = await meantClass(caller, true);
    await DESK_HANDLERS[cancelVerb(caller, hosted)](caller, hosted);
  },
};

const STEERING: readonly HostVerb[] = ['start', 'pause', 'resume'];

/** A command that does what one of the desk's buttons does. */
function deskCommand(name: string, description: string, verb: HostVerb): Command {
  return {
    path: ['chips', 'class', name],
    description,
    options: [],
    run: async (caller) => void (await DESK_HANDLERS[verb](caller, await meantClass(caller, STEERING.includes(verb)))),
  };
}

export const classCommands: readonly Command[] = [
  open,
  deskCommand('start', 'Seat everyone who is ready, and begin', 'start'),
  deskCommand('status', 'Show the host’s desk', 'desk'),
  deskCommand('pause', 'Stop every clock', 'pause'),
  deskCommand('resume', 'Start the clocks again', 'resume'),
  finish,
  cancel,
  deskCommand('debrief', 'Post the class’s results, and get the slides', 'debrief'),
  deskCommand('export', 'Get the class’s data', 'export'),
];
