import { createRequire } from 'node:module';
import { Resvg } from '@resvg/resvg-js';

export const FONT = 'DejaVu Sans';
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

export interface Lettering {
  readonly size: number;
  readonly color?: string;
  readonly bold?: boolean;
  readonly align?: 'left' | 'center' | 'right';
}

/** On this thread: `renderAsync` would use several of libuv's, and each keeps the memory that it has once used. */
export function pngOfSvg(svg: string): Uint8Array {
  const font = { loadSystemFonts: false, fontFiles: FONT_FILES, defaultFontFamily: FONT };
  return new Uint8Array(new Resvg(svg, { font, fitTo: { mode: 'zoom', value: ZOOM } }).render().asPng());
}
