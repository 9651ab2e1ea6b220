import { pino } from 'pino';
import type { Log } from '../chat/log.js';
import type { Settings } from './settings.js';

/** JSON lines on standard error. */
export function openLog(level: Settings['LOG_LEVEL']): Log {
  return pino({ level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
}
