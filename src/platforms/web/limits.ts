import { SECOND } from '../../base/time.js';

/** docs/browser.md states these. Past one, the request is refused at once. */
export const LIMITS = {
  messageBytes: 16_000,
  uploadBytes: 5_100_000,
  /** A browser that reads more slowly than this is cut off, and redraws when it comes back. */
  unsentBytes: 1_000_000,
  socketsPerSeat: 4,
  projectorsPerClass: 10,
  sockets: 3000,
  /** Any TCP connection, a socket or not. */
  connections: 6000,
  /** For one seat, over all its sockets and requests. */
  seatRate: { burst: 60, everyMs: SECOND / 10 },
  /** For one address. A right code costs nothing. */
  wrongCodeRate: { burst: 60, everyMs: SECOND },
  /** For the whole server: seats for people who come with no code. */
  walkInRate: { burst: 100, everyMs: SECOND },
  /** Of all the files that wait to be downloaded. */
  fileBytes: 64_000_000,
} as const;
