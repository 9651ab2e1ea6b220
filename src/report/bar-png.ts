import { altOf, captionOf, scaleOf } from './bar-layout.js';
import { PALETTE } from './palette.js';
import { type Layer, type Picture, PNG_WIDTH, pngOf, textAt } from './png.js';
import type { Bar, ChartSlide, Panel } from './slide.js';
import { sentences } from './slides/wording.js';

const MARGIN = 22;
const WIDTH = PNG_WIDTH - 2 * MARGIN;
const BAR = { pitch: 62, top: 12, height: 18 };
const FILLS = { lead: PALETTE.lead, plain: PALETTE.light, quiet: PALETTE.quiet };
const ONE = { values: [{}] };

/** DejaVu Sans averages under 0.56 of its size a letter, and its bold under 0.66. */
function wrapped(text: string, size: number, bold = false): string[] {
  const most = Math.floor(WIDTH / (size * (bold ? 0.66 : 0.56)));
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?= |$)`, 'g')) ?? [text];
}

function box(x: number, x2: number, y: number, y2: number, color: string): Layer {
  return { data: ONE, mark: { type: 'rect', x, x2, y, y2, color } };
}

function diamond(x: number, y: number): Layer {
  const look = { shape: 'diamond', size: 150, fill: PALETTE.warm, stroke: PALETTE.ink, strokeWidth: 1 };
  return { data: ONE, mark: { type: 'point', x, y, opacity: 1, ...look } };
}

function barLayers(bar: Bar, panel: Panel, y: number): Layer[] {
  const scale = scaleOf(panel);
  const x = (value: number): number => scale.at(value) * WIDTH;
  const { value, detail, paper } = captionOf(bar, panel);
  const [top, bottom, middle] = [y + BAR.top, y + BAR.top + BAR.height, y + BAR.top + BAR.height / 2];
  const layers = [
    textAt(0, y, bar.label, { size: 16, bold: bar.tone === 'lead' }),
    textAt(WIDTH, y, value, { size: 18, bold: true, align: 'right' }),
    box(0, WIDTH, top, bottom, PALETTE.grid),
    box(x(0), x(bar.figure?.estimate ?? 0), top, bottom, FILLS[bar.tone ?? 'plain']),
    textAt(0, bottom + 13, [detail, paper].filter(Boolean).join(' · '), { size: 12.5, color: PALETTE.muted }),
  ];
  if (scale.low < 0) layers.push(box(x(0) - 0.5, x(0) + 0.5, top - 3, bottom + 3, PALETTE.ink));
  if (bar.figure?.interval) {
    const [from, to] = [x(bar.figure.interval.low), x(bar.figure.interval.high)];
    layers.push(box(from, to, middle - 1, middle + 1, PALETTE.ink));
  }
  return bar.paper === undefined ? layers : [...layers, diamond(x(bar.paper), bottom - 1)];
}

/** A slide as a picture for chat. It draws only our own wording, since the font has no emoji or CJK. */
export async function slidePng({ title, body, caveat }: ChartSlide, simulated: boolean): Promise<Picture> {
  const layers: Layer[] = [];
  let y = 10;
  const write = (text: string, size: number, color: string, bold = false): void => {
    const lines = wrapped(text, size, bold);
    layers.push(textAt(0, y, lines, { size, color, bold }));
    y += lines.length * size * 1.3 + 8;
  };
  if (simulated) {
    layers.push(box(-MARGIN, WIDTH + MARGIN, -MARGIN, 8, PALETTE.warm));
    layers.push(textAt(WIDTH / 2, -7, 'SIMULATED DATA: NOT REAL PEOPLE', { size: 14, bold: true, align: 'center' }));
    y += 26;
  }
  write(title, 22, PALETTE.ink, true);
  for (const panel of body) {
    write(panel.title, 14, PALETTE.main, true);
    y += 2;
    for (const bar of panel.bars) {
      layers.push(...barLayers(bar, panel, y));
      y += BAR.pitch + 4;
    }
    y += 6;
  }
  if (caveat) write(caveat, 14, PALETTE.alert);
  const bars = body.flatMap((panel) => panel.bars);
  const key = sentences(
    bars.some((bar) => bar.figure?.interval) && 'Line: 95% interval.',
    bars.some((bar) => bar.paper !== undefined) && 'Diamond: the paper’s figure.',
  );
  write(key, 12.5, PALETTE.muted);
  const padding = { top: MARGIN, right: MARGIN, bottom: 0, left: MARGIN };
  const alt = `${simulated ? 'Simulated data. ' : ''}${body.map(altOf).join(' ')}`;
  return { bytes: await pngOf(layers, { height: Math.ceil(y), padding }), alt };
}
