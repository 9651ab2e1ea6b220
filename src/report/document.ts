import { createHash } from 'node:crypto';
import { html, Markup } from './markup.js';

interface Parts {
  readonly title: string;
  readonly style: string;
  readonly script?: string;
  readonly body: Markup;
}

function sourceOf(code: string | undefined): string {
  return code === undefined ? "'none'" : `'sha256-${createHash('sha256').update(code).digest('base64')}'`;
}

/** A page in one file. Only its own script and style may run, and nothing may load, even if some text got past the escaping. */
export function htmlDocument({ title, style, script, body }: Parts): string {
  const policy = `default-src 'none'; script-src ${sourceOf(script)}; style-src ${sourceOf(style)}; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
    <html lang="en-GB"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <style>${new Markup(style)}</style></head>
    <body>${body}${script !== undefined && html`<script>${new Markup(script)}</script>`}</body></html>
  `.text;
}
