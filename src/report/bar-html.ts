/** Words are HTML and marks are SVG placed in percentages, so a chart reflows on a phone and its type never shrinks. */
import { altOf, captionOf, FORMATS, type Scale, scaleOf, whiskerOf } from './bar-layout.js';
import { html, type Markup } from './markup.js';
import type { Bar, Panel, Unit } from './slide.js';

export function along(fraction: number): string {
  return `${(fraction * 100).toFixed(2)}%`;
}

function whiskerHtml(bar: Bar, unit: Unit, scale: Scale): Markup | null {
  const whisker = whiskerOf(bar, unit);
  if (whisker === null) return null;
  const { low, high } = whisker;
  const [from, to] = [along(scale.at(low)), along(scale.at(high))];
  // An end beyond the scale gets no cap.
  const caps = [low >= scale.low && from, high <= scale.high && to].filter((x) => x !== false);
  const lines = html`<line x1="${from}" x2="${to}" y1="50%" y2="50%"/>
    ${caps.map((x) => html`<line x1="${x}" x2="${x}" y1="32%" y2="68%"/>`)}`;
  const loose = scale.at(high) - scale.at(low) > 0.7;
  return html`<g class="whisker ${loose && 'loose'}">${lines}</g>`;
}

function trackOf(bar: Bar, unit: Unit, scale: Scale): Markup {
  const [zero, end] = [scale.at(0), scale.at(bar.figure?.estimate ?? 0)];
  const diamond = html`<rect class="diamond" x="-0.25em" y="-0.25em" width="0.5em" height="0.5em"/>`;
  return html`<svg class="track">
    <rect class="ground" width="100%" height="100%"/>
    <rect class="fill" x="${along(Math.min(zero, end))}" width="${along(Math.abs(end - zero))}" height="100%"/>
    ${scale.low < 0 && html`<line class="zero" x1="${along(zero)}" x2="${along(zero)}" y1="-15%" y2="115%"/>`}
    ${whiskerHtml(bar, unit, scale)}
    ${bar.reference !== undefined && html`<svg x="${along(scale.at(bar.reference))}" y="100%">${diamond}</svg>`}
  </svg>`;
}

function rowOf(bar: Bar, panel: Panel, scale: Scale): Markup {
  const { value, detail, range, reference } = captionOf(bar, panel);
  const ends = range !== null && html`<span class="ends"> · ${range}</span>`;
  const key = reference !== null && html` <span class="reference"><i></i>${reference}</span>`;
  return html`<div class="bar ${bar.tone ?? 'plain'}">
    <span class="label">${bar.label}</span><b class="value">${value}</b>
    ${trackOf(bar, panel.unit, scale)}
    <small class="detail">${detail}${ends}${key}</small>
  </div>`;
}

function axisOf({ unit }: Panel, { low, high, at }: Scale): Markup {
  const format = FORMATS[unit];
  return html`<div class="axis"><svg>
    <text y="1em">${format(low)}</text>
    ${low < 0 && at(0) > 0.18 && at(0) < 0.82 && html`<text x="${along(at(0))}" y="1em" text-anchor="middle">0</text>`}
    <text x="100%" y="1em" text-anchor="end">${format(high)}</text>
  </svg></div>`;
}

/** `beside` is another figure, which takes the left half. */
export function panelsHtml(panels: readonly Panel[], beside: Markup | null): Markup {
  const paired = panels.length > 1 || beside !== null;
  const figures = panels.map((panel) => {
    const scale = scaleOf(panel);
    // A track from 0 to 100% explains itself, and a pair of panels needs the room.
    const axis = paired && scale.low === 0 && scale.high === 1 ? null : axisOf(panel, scale);
    return html`<figure class="${panel.bars.length > 5 ? 'many' : 'few'}" role="img" aria-label="${altOf(panel)}">
      <h3>${panel.title}</h3>${panel.bars.map((bar) => rowOf(bar, panel, scale))}${axis}
    </figure>`;
  });
  return html`<div class="${paired ? 'pair' : 'single'}">${beside}${figures}</div>`;
}
