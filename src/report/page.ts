import { createHash } from 'node:crypto';
import type { Findings } from '../analysis/debrief/findings.js';
import { panelsHtml } from './bar-html.js';
import { html, Markup } from './markup.js';
import { PAGE_SCRIPT } from './page-script.js';
import type { Slide } from './slide.js';
import { CHART_STYLE } from './styles/charts.js';
import { FRAME_STYLE } from './styles/frame.js';
import { PHONE_STYLE } from './styles/phone.js';

type Heading = Pick<Findings, 'title' | 'simulated'>;

const STYLE = FRAME_STYLE + CHART_STYLE + PHONE_STYLE;

function sourceOf(code: string): string {
  return `'sha256-${createHash('sha256').update(code).digest('base64')}'`;
}

/** Only our own script and style may run, and nothing may load, even if some text did get past the escaping. */
const POLICY = [
  "default-src 'none'",
  `script-src ${sourceOf(PAGE_SCRIPT)}`,
  `style-src ${sourceOf(STYLE)}`,
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

function legendOf({ body }: Slide): Markup | null {
  if (body instanceof Markup) return null;
  const bars = body.flatMap((panel) => panel.bars);
  return html`${bars.some((bar) => bar.figure?.interval) && html`<span class="range"><i></i>95% interval</span>`}
    ${bars.some((bar) => bar.paper !== undefined) && html`<span class="paper"><i></i>the paper</span>`}`;
}

function slideHtml(slide: Slide, place: string, { title, simulated }: Heading): Markup {
  const { id, topic, body, sentence, caveat, note } = slide;
  const long = slide.title.length > 40 && 'long';
  return html`<section id="${id}" class="slide" aria-labelledby="${id}-title">
    <header><p class="topic">${topic}</p>${simulated && html`<p class="simulated">Simulated data</p>`}</header>
    ${id === 'opening' ? html`<h1 id="${id}-title" class="${long}" dir="auto">${slide.title}</h1>` : html`<h2 id="${id}-title">${slide.title}</h2>`}
    <div class="body">${body instanceof Markup ? body : panelsHtml(body)}</div>
    ${sentence ? html`<p class="sentence">${sentence}</p>` : null}
    ${caveat ? html`<p class="caveat">${caveat}</p>` : null}
    ${note ? html`<p class="note">${note}</p>` : null}
    <footer><bdi>${title}</bdi>${legendOf(slide)}<span class="place">${place}</span></footer>
  </section>`;
}

/** Without its script, as in a chat app's preview, the page is every slide in one column. */
export function pageOf(heading: Heading, slides: readonly Slide[]): string {
  return html`<!doctype html>
    <html lang="en-GB"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${heading.simulated && 'Simulated: '}${heading.title}: debrief</title>
    <style>${new Markup(STYLE)}</style></head>
    <body><main>${slides.map((slide, at) => slideHtml(slide, `${at + 1} / ${slides.length}`, heading))}</main>
    <nav aria-label="Slides"><button id="back" type="button" aria-label="Previous slide">‹</button>
    <output id="place"></output><button id="next" type="button" aria-label="Next slide">›</button></nav>
    <script>${new Markup(PAGE_SCRIPT)}</script></body></html>
  `.text;
}
