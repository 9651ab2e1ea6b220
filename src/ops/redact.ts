import { COLORS } from '../game/chips.js';

const HIDDEN = '[hidden]';

/** Each keeps its first group and hides the rest. They catch the secrets that no setting names. */
const SHAPES: readonly RegExp[] = [
  /\b(xox[a-z]-|xapp-)[\w-]{8,}/g,
  /(:\/\/[^\s:/@]*:)\S+(?=@)/g,
  /(\bBearer )[\w.~+/=-]{8,}/g,
  /([?&](?:password|token|key|ticket)=)[^\s&"']+/gi,
  // Whoever holds a Discord interaction's address, or a Slack response_url, can read or rewrite a private card.
  /(\/(?:webhooks|interactions)\/\d+\/)[\w.-]+/g,
  /(hooks\.slack(?:-gov)?\.com\/)[^\s"']+/g,
  // Values, as an error would quote an event or a query's arguments.
  new RegExp(`(\\b(?:${COLORS.join('|')})[\\\\"']*:\\s*)\\d+`, 'g'),
];

export type Redact = (text: string) => string;

/** The password as it is written in the address, and as it is sent. */
export function passwordsIn(address: string): string[] {
  const written = [/:\/\/[^:/@]*:(.+)@/, /[?&]password=([^&]+)/].flatMap((shape) => shape.exec(address)?.[1] ?? []);
  return written.flatMap((password) => [password, new URLSearchParams(`p=${password}`).get('p') ?? password]);
}

export function redactor(secrets: readonly string[]): Redact {
  const longestFirst = secrets.filter(Boolean).toSorted((a, b) => b.length - a.length);
  return (text) => {
    const unnamed = longestFirst.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
    return SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${HIDDEN}`), unnamed);
  };
}

/** Only plain values and lists of them are logged. An object could be a card, a view or a request with its headers. */
export function redactField(value: unknown, redact: Redact): unknown {
  if (typeof value === 'string') return redact(value);
  if (value instanceof Error) return redact(String(value));
  if (Array.isArray(value)) return value.map((item) => redactField(Array.isArray(item) ? {} : item, redact));
  return typeof value === 'object' && value !== null ? HIDDEN : value;
}
