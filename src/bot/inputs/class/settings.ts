/** The parts of a protocol that a host can set in chat. */
import { POLICIES, STYLES } from '../../../agents/thought.js';
import type { CommandOption } from '../../../chat/command.js';
import type { Options } from '../../../chat/parse-command.js';
import { UserError } from '../../../chat/user-error.js';
import { PRESETS } from '../../../classroom/presets.js';
import { MOST_GAMES, PRESET_NAMES, type Protocol } from '../../../classroom/protocol.js';
import { amendProtocol } from '../../../classroom/protocol-file.js';

export const CONFIDENCE: CommandOption = {
  kind: 'choice',
  name: 'confidence',
  description: 'Show the chance that an offer is accepted',
  choices: ['shown', 'hidden'],
};
export const ADVICE: CommandOption = {
  kind: 'choice',
  name: 'advice',
  description: 'When the Advisor speaks',
  choices: ['unasked', 'request'],
};
export const VETO: CommandOption = {
  kind: 'integer',
  name: 'veto',
  description: 'Seconds in which a delegated move can be stopped (0 is off)',
  min: 0,
  max: 300,
};
export const STYLE: CommandOption = {
  kind: 'choice',
  name: 'style',
  description: 'Whose gain the assistant weighs',
  choices: STYLES,
};
export const ASSISTANT: CommandOption = {
  kind: 'choice',
  name: 'assistant',
  description: 'The agent behind the help',
  choices: POLICIES,
};
export const COLORS: CommandOption = {
  kind: 'integer',
  name: 'colors',
  description: 'How many colours',
  min: 2,
  max: 4,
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
  COLORS,
  { kind: 'integer', name: 'offer_seconds', description: 'Time to make an offer', min: 10, max: 3600 },
  { kind: 'integer', name: 'answer_seconds', description: 'Time to answer one', min: 10, max: 3600 },
  { kind: 'integer', name: 'minutes', description: 'Finish this long after the start', min: 1, max: 1440 },
  { kind: 'choice', name: 'regroup', description: 'New tables for each game', choices: ['on', 'off'] },
  ...[ASSISTANT, STYLE, ADVICE, CONFIDENCE, VETO],
  { kind: 'integer', name: 'keep_days', description: 'Delete the class this long after it ends', min: 1, max: 3650 },
];

export function numberIn(options: Options, name: string): number | undefined {
  return options[name] === undefined ? undefined : Number(options[name]);
}

/** Naming a preset starts again from it. More games than modes go round the modes again. */
export function withSettings(current: Protocol, options: Options): Protocol {
  const base = PRESET_NAMES.flatMap((name) => (name === options.preset ? [PRESETS[name]] : []))[0] ?? current;
  const modes =
    options.modes
      ?.toLowerCase()
      .split(/[\s,;+]+/)
      .filter(Boolean) ?? base.modes;
  const { title, assistant, style, advice, confidence } = options;
  const reading = amendProtocol(base, {
    title,
    assistant,
    style,
    advice,
    confidence,
    modes: Array.from(
      { length: numberIn(options, 'games') ?? modes.length },
      (_, index) => modes[index % modes.length],
    ),
    colors: numberIn(options, 'colors'),
    offerSeconds: numberIn(options, 'offer_seconds'),
    answerSeconds: numberIn(options, 'answer_seconds'),
    minutes: numberIn(options, 'minutes'),
    vetoSeconds: numberIn(options, 'veto'),
    keepDays: numberIn(options, 'keep_days'),
    regroup: options.regroup === undefined ? undefined : options.regroup === 'on',
  });
  if ('problem' in reading) throw new UserError(reading.problem);
  return reading.protocol;
}
