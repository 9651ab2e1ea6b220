/** What `doctor` says of `.env`: every line that looks like a setting and has no effect. */
import { closest, distance } from 'fastest-levenshtein';
import type { Check } from '../base/check.js';
import { envFileText, readEnvFile, SETTING_NAMES } from './settings.js';

/** compose.yaml reads this from the same file. */
const OTHERS = ['POSTGRES_PASSWORD'];
const MOST_SLIPS = 3;

/** What is no name at all may be a token, and is not shown. */
function described(name: string): string {
  if (!/^[A-Za-z_-]{1,40}$/.test(name)) return 'a line with no name';
  const meant = closest(name.toUpperCase(), SETTING_NAMES);
  return distance(name.toUpperCase(), meant) <= MOST_SLIPS ? `${name} (did you mean ${meant}?)` : name;
}

function warning(names: readonly string[], detail: string, mend: string): Check[] {
  return names.length === 0
    ? []
    : [{ name: '.env', status: 'warning', detail: `${detail}: ${names.join(', ')}.`, mend }];
}

export function checkEnvFile(): Check[] {
  const file = readEnvFile();
  const unknown = Object.keys(file).filter((name) => !SETTING_NAMES.includes(name) && !OTHERS.includes(name));
  const written: string[] = envFileText().replace(/#.*/g, '').match(/\w+/g) ?? [];
  const unread = SETTING_NAMES.filter((name) => written.includes(name) && file[name] === undefined);
  const hidden = SETTING_NAMES.filter((name) => file[name] && (process.env[name] ?? file[name]) !== file[name]);
  return [
    ...warning(unknown.map(described), 'Chiptable does not read', 'Check the spelling against .env.example.'),
    ...warning(unread, 'These are named, and not set', 'Write each as NAME=value, on a line of its own.'),
    ...warning(hidden, 'The environment overrides', 'To use the value in .env, unset it in your shell or service.'),
  ];
}
