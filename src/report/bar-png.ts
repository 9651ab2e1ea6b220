import { altOf, captionOf, scaleOf, whiskerOf } from './bar-layout.js';
import { INTERVAL, termsIn } from './glossary.js';
import { html, type Markup } from './markup.js';
import { PALETTE } from './palette.js';
import type { Bar, ChartSlide, Panel } from './slide.js';
import { sentences } from './slides/wording.js';
import { box, type Picture, PNG_WIDTH, pngOf, textAt } from './svg.js';

const MARGIN = 22;
const WIDTH = PNG_WIDTH - 2 * MARGIN;
const BAR = { pitch: 62, top: 12, height: 18 };
const FILLS = { lead: PALETTE.lead, plain: PALETTE.light, quiet: PALETTE.quiet };
const LINE_HEIGHT = 1.3;

/** DejaVu Sans averages under 0.56 of its size a letter, and its bold under 0.66. */
function wrapped(text: string, size: number, bold = false): string[] {
  const most = Math.floor(WIDTH / (size * (bold ? 0.66 : 0.56)));
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?= |$)`, 'g')) ?? [text];
}

function diamond(x: number, y: number): Markup {
  return html`<path d="M${x - 6} ${y}l6 -6l6 6l-6 6Z" fill="${PALETTE.warm}" stroke="${PALETTE.ink}"/>`;
}

function barLayers(bar: Bar, panel: Panel, y: number): Markup[] {
  const scale = scaleOf(panel);
  const x = (value: number): number => scale.at(value) * WIDTH;
  const { value, detail, range, reference } = captionOf(bar, panel);
  const [top, bottom, middle] = [y + BAR.top, y + BAR.top + BAR.height, y + BAR.top + BAR.height / 2];
  const layers = [
    textAt(0, y, bar.label, { size: 16, bold: bar.tone === 'lead' }),
    textAt(WIDTH, y, value, { size: 18, bold: true, anchor: 'end' }),
    box(0, WIDTH, top, bottom, PALETTE.grid),
    box(x(0), x(bar.figure?.estimate ?? 0), top, bottom, FILLS[bar.tone ?? 'plain']),
    textAt(0, bottom + 13, [detail, range, reference].filter(Boolean).join(' · '), {
      size: 12.5,
      color: PALETTE.muted,
    }),
  ];
  if (scale.low < 0) layers.push(box(x(0) - 0.5, x(0) + 0.5, top - 3, bottom + 3, PALETTE.ink));
  const whisker = whiskerOf(bar, panel.unit);
  if (whisker) layers.push(box(x(whisker.low), x(whisker.high), middle - 1, middle + 1, PALETTE.ink));
  return bar.reference === undefined ? layers : [...layers, diamond(x(bar.reference), bottom - 1)];
}

/** A slide as a picture for chat. It draws only our own wording, since the font has no emoji or CJK. */
export function slidePng({ id, topic, title, panels, caveat = '' }: ChartSlide, simulated: boolean): Picture {
  const layers: Markup[] = [];
  let y = 10;
  const write = (text: string, size: number, color: string, bold = false): void => {
    for (const line of wrapped(text, size, bold)) {
      layers.push(textAt(0, y, line, { size, color, bold }));
      y += size * LINE_HEIGHT;
    }
    y += 8;
  };
  if (simulated) {
    layers.push(box(-MARGIN, WIDTH + MARGIN, -MARGIN, 8, PALETTE.warm));
    layers.push(textAt(WIDTH / 2, -7, 'SIMULATED DATA: NOT REAL PEOPLE', { size: 14, bold: true, anchor: 'middle' }));
    y += 26;
  }
  write(title, 22, PALETTE.ink, true);
  for (const panel of panels) {
    write(panel.title, 14, PALETTE.main, true);
    y += 2;
    for (const bar of panel.bars) {
      layers.push(...barLayers(bar, panel, y));
      y += BAR.pitch + 4;
    }
    y += 6;
  }
  if (caveat) write(caveat, 14, PALETTE.alert);
  const terms = termsIn({ id, topic, title, panels, caveat, speakerNotes: [] });
  const key = sentences(
    ...terms.map(([term, meaning]) => `${term}${term === INTERVAL ? ' (the line)' : ''}: ${meaning}.`),
  );
  write(key, 12.5, PALETTE.muted);
  const alt = `${simulated ? 'Simulated data. ' : ''}${panels.map(altOf).join(' ')}`;
  return {
    bytes: pngOf([html`<g transform="translate(${MARGIN} ${MARGIN})">${layers}</g>`], Math.ceil(y) + MARGIN),
    alt,
  };
}
