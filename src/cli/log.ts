import { type DestinationStream, pino } from 'pino';
import type { Log } from '../base/log.js';
import { passwordsIn, type Redact, redactField, redactor } from '../ops/redact.js';
import type { Settings } from './settings.js';

/** Hides every token, key and password in these settings, and whatever else looks like one. */
export function redactorFor(settings: Partial<Settings>): Redact {
  const secrets = Object.entries(settings).flatMap(([name, value]) => {
    if (typeof value !== 'string') return [];
    if (name.endsWith('_URL')) return passwordsIn(value);
    return /_(TOKEN|KEY)$/.test(name) ? [value.replace(/^Bot\s+/i, '')] : [];
  });
  return redactor(secrets);
}

/** JSON lines on standard error. */
export function openLog(
  level: Settings['LOG_LEVEL'],
  settings: Partial<Settings> = {},
  destination: DestinationStream = process.stderr,
): Log {
  const redact = redactorFor(settings);
  const formatters = { level: (name: string): object => ({ level: name }) };
  const lines = pino({ level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime, formatters }, destination);
  const at =
    (method: keyof Log) =>
    (fields: object, message: string): void => {
      if (!lines.isLevelEnabled(method)) return;
      const safe = Object.entries(fields).map(([name, value]) => [name, redactField(value, redact)]);
      lines[method](Object.fromEntries(safe), redact(message));
    };
  return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
}
