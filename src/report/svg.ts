/** The shapes that the pictures for chat are drawn with. Positions are in pixels from the top left. */
import { createRequire } from 'node:module';
import { Resvg } from '@resvg/resvg-js';
import { html, type Markup } from './markup.js';
import { PALETTE } from './palette.js';

const FONT = 'DejaVu Sans';
const FONT_FILES = ['DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'].map((name) =>
  createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}`),
);
/** Charts are laid out at about a phone's width, so that a font size means what it says there. */
export const PNG_WIDTH = 480;
const ZOOM = 2;

export interface Picture {
  readonly bytes: Uint8Array;
  readonly alt: string;
}

interface TextStyle {
  readonly size: number;
  readonly color?: string;
  readonly bold?: boolean;
  readonly anchor?: 'start' | 'middle' | 'end';
}

/** `y` is the middle of the line. */
export function textAt(x: number, y: number, words: string, style: TextStyle): Markup {
  const { size, color = PALETTE.ink, bold = false, anchor = 'start' } = style;
  return html`<text x="${x}" y="${y + 0.3 * size}" font-size="${size}" font-weight="${bold ? 700 : 400}"
    fill="${color}" text-anchor="${anchor}">${words}</text>`;
}

export function box(x: number, x2: number, y: number, y2: number, color: string): Markup {
  return html`<path d="M${x} ${y}H${x2}V${y2}H${x}Z" fill="${color}"/>`;
}

/** Renders on this thread: `renderAsync` would use several of libuv's, and each holds on to the memory that it used. */
export function pngOf(shapes: readonly Markup[], height: number): Uint8Array {
  const svg = html`<svg xmlns="http://www.w3.org/2000/svg" width="${PNG_WIDTH}" height="${height}" font-family="${FONT}">
    ${box(0, PNG_WIDTH, 0, height, PALETTE.paper)}${shapes}</svg>`;
  const font = { loadSystemFonts: false, fontFiles: FONT_FILES, defaultFontFamily: FONT };
  return new Uint8Array(new Resvg(svg.text, { font, fitTo: { mode: 'zoom', value: ZOOM } }).render().asPng());
}
