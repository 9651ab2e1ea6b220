import { parse, View } from 'vega';
import { compile, type TopLevelSpec } from 'vega-lite';
import { PALETTE } from './palette.js';
import { FONT, type Lettering, PNG_WIDTH, pngOfSvg } from './png.js';

export type Layer = Extract<TopLevelSpec, { layer: unknown }>['layer'][number];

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
    return pngOfSvg(await view.toSVG());
  } finally {
    view.finalize();
  }
}
