import { createRequire } from 'node:module';
import { renderAsync } from '@resvg/resvg-js';
import { parse, View } from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';
import { PALETTE } from './palette.js';

const FONT = 'DejaVu Sans';
const FONT_FILES = ['DejaVuSans.ttf', 'DejaVuSans-Bold.ttf'].map((name) =>
  createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}`),
);
/** Charts are laid out at about a phone's width, so that a font size means what it says there. */
export const PNG_WIDTH = 480;
const ZOOM = 2.5;

export interface Picture {
  readonly bytes: Uint8Array;
  readonly alt: string;
}

export type Layer = Extract<TopLevelSpec, { layer: unknown }>['layer'][number];

export interface Lettering {
  readonly size: number;
  readonly color?: string;
  readonly bold?: boolean;
  readonly align?: 'left' | 'center' | 'right';
}

/** Text at a pixel position, counted from the top left of the plot. Several lines hang from the first. */
export function textAt(x: number, y: number, text: string | string[], lettering: Lettering): Layer {
  const { size, color = PALETTE.ink, bold = false, align = 'left' } = lettering;
  const font = { fontSize: size, fontWeight: bold ? 700 : 400, lineHeight: size * 1.3 } as const;
  return { data: { values: [{}] }, mark: { type: 'text', x, y, text, color, align, baseline: 'middle', ...font } };
}

export interface Frame {
  readonly height: number;
  readonly padding: Readonly<Record<'top' | 'right' | 'bottom' | 'left', number>>;
}

/** Without a canvas Vega only guesses the width of text, so the margins are fixed and nothing is fitted. */
export async function pngOf(layers: readonly Layer[], { height, padding }: Frame): Promise<Uint8Array> {
  const { spec } = compile({
    layer: [...layers],
    width: PNG_WIDTH - padding.left - padding.right,
    height,
    padding,
    autosize: 'none',
    background: PALETTE.paper,
    config: {
      font: FONT,
      aria: false,
      view: { stroke: null },
      axis: { labelFontSize: 14, labelColor: PALETTE.muted, gridColor: PALETTE.grid, domain: false, ticks: false },
    },
  });
  const view = new View(parse(spec), { renderer: 'none' });
  try {
    const font = { loadSystemFonts: false, fontFiles: FONT_FILES, defaultFontFamily: FONT };
    const image = await renderAsync(await view.toSVG(), { font, fitTo: { mode: 'zoom', value: ZOOM } });
    return new Uint8Array(image.asPng());
  } finally {
    view.finalize();
  }
}
