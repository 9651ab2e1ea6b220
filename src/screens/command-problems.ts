/** Why a command was not understood. */
import type { CommandOption, CommandSpec } from '../chat/command.js';
import type { CommandProblem } from '../chat/parse-command.js';

function quoted(words: string): string {
  return `“${[...words].slice(0, 40).join('')}”`;
}

function allowed(option: CommandOption): string {
  if (option.kind === 'integer') return `${option.min}..${option.max}`;
  return option.kind === 'choice' ? option.choices.join('|') : option.name.toUpperCase();
}

function usage({ path, options }: CommandSpec): string {
  const shown = options.map((option) => {
    const body = option.bare ? allowed(option) : `${option.name}=${allowed(option)}`;
    return option.required ? body : `[${body}]`;
  });
  return [`/${path.join(' ')}`, ...shown].join(' ');
}

function badValue(option: CommandOption, value: string): string {
  switch (option.kind) {
    case 'integer':
      return `${option.name} must be a whole number from ${option.min} to ${option.max}, not ${quoted(value)}.`;
    case 'text':
      return `${option.name} is too long.`;
    case 'choice':
      return `${option.name} must be one of ${option.choices.join(', ')}, not ${quoted(value)}.`;
  }
}

export function commandProblemWords(problem: CommandProblem): string {
  switch (problem.kind) {
    case 'tooLong':
      return `A command can be at most ${problem.most} characters.`;
    case 'unknownCommand': {
      const advice = problem.similar ? `Did you mean /${problem.similar.path.join(' ')}?` : 'Try /chips help.';
      return `I don’t know ${quoted(`/${problem.words.join(' ')}`)}. ${advice}`;
    }
    case 'needsSubcommand':
      return `After /${problem.group.join(' ')}, say one of: ${problem.choices.join(', ')}.`;
    case 'unknownOption':
      return `There is no option ${quoted(problem.name)}. Use: ${usage(problem.spec)}`;
    case 'strayWord':
      return `I don’t understand ${quoted(problem.word)}. Use: ${usage(problem.spec)}`;
    case 'openQuote':
      return `A quotation mark in ${problem.option.name} is not closed. Write it like ${problem.option.name}="${allowed(problem.option)}".`;
    case 'noValue':
      return `${problem.option.name} needs a value, like ${problem.option.name}=${allowed(problem.option)}.`;
    case 'repeated':
      return `${problem.option.name} is given twice.`;
    case 'missing':
      return `That needs a ${problem.option.name}. ${problem.option.description}.`;
    case 'badValue':
      return badValue(problem.option, problem.value);
  }
}
