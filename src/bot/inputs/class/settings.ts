/** The parts of a protocol that a host can set in chat. */

import type { CommandOption } from '../../../chat/command.js';
import type { Options } from '../../../chat/parse-command.js';
import { spelled } from '../../../chat/typed-options.js';
import { UserError } from '../../../chat/user-error.js';
import { PRESETS } from '../../../classroom/presets.js';
import { DEALS, GRADE_KINDS, MOST_GAMES, PRESET_NAMES, type Protocol } from '../../../classroom/protocol.js';
import { amendProtocol } from '../../../classroom/protocol-file.js';
import { tooManyModes } from '../../../screens/class/host-replies.js';
import { numberIn, slashOptions, typedSettings } from '../table/slash-options.js';

const { colors, offerSeconds, answerSeconds, ...otherSettings } = slashOptions('class');

export const COURSE_OPTION: CommandOption = {
  kind: 'text',
  name: 'course',
  description: 'The course that it belongs to. A new name begins one',
};

export const CLASS_OPTIONS: readonly CommandOption[] = [
  {
    kind: 'choice',
    name: 'preset',
    description: 'The kind of class (lesson unless you say)',
    choices: PRESET_NAMES,
    bare: true,
  },
  { kind: 'text', name: 'title', description: 'What the class is called' },
  { kind: 'integer', name: 'games', description: 'How many games each person plays', min: 1, max: MOST_GAMES },
  { kind: 'text', name: 'modes', description: 'One for each game, such as none,advisor,coach,delegate' },
  ...colors,
  ...offerSeconds,
  ...answerSeconds,
  { kind: 'integer', name: 'minutes', description: 'Finish this long after the start', min: 1, max: 1440 },
  { kind: 'choice', name: 'regroup', description: 'New tables for each game', choices: ['on', 'off'] },
  { kind: 'choice', name: 'deals', description: 'One deal a round for all tables, or one each', choices: DEALS },
  ...Object.values(otherSettings).flat(),
  {
    kind: 'choice',
    name: 'grade',
    description: 'What the grades are for (participation unless you say)',
    choices: GRADE_KINDS,
  },
  { kind: 'integer', name: 'keep_days', description: 'Delete the class this long after it ends', min: 1, max: 3650 },
];

/** Naming a preset starts again from it. More games than modes go round the modes again. */
export function withSettings(current: Protocol, options: Options): Protocol {
  const base = PRESET_NAMES.flatMap((name) => (name === options.preset ? [PRESETS[name]] : []))[0] ?? current;
  const named = options.modes
    ?.split(/[\s,;+]+/)
    .filter(Boolean)
    .map(spelled);
  const modes = named ?? base.modes;
  const games = numberIn(options, 'games') ?? modes.length;
  if (named !== undefined && named.length > games) throw new UserError(tooManyModes(named.length, games));
  const reading = amendProtocol(base, {
    ...typedSettings(options),
    title: options.title,
    grade: options.grade,
    deals: options.deals,
    modes: Array.from({ length: games }, (_, index) => modes[index % modes.length]),
    minutes: numberIn(options, 'minutes'),
    keepDays: numberIn(options, 'keep_days'),
    regroup: options.regroup === undefined ? undefined : options.regroup === 'on',
  });
  if ('problem' in reading) throw new UserError(reading.problem);
  return reading.protocol;
}
