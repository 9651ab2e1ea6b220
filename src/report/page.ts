import type { Findings } from '../analysis/debrief/findings.js';
import { panelsHtml } from './bar-html.js';
import { whiskerOf } from './bar-layout.js';
import type { Deck } from './deck.js';
import { htmlDocument } from './document.js';
import { html, type Markup } from './markup.js';
import { PAGE_SCRIPT } from './page-script.js';
import type { Slide } from './slide.js';
import { CHART_STYLE } from './styles/charts.js';
import { FRAME_STYLE } from './styles/frame.js';
import { NOTES_STYLE } from './styles/notes.js';
import { PHONE_STYLE } from './styles/phone.js';
import { PLAY_STYLE } from './styles/play.js';

type Heading = Pick<Findings, 'title' | 'simulated' | 'arms'>;

const STYLE = FRAME_STYLE + CHART_STYLE + PLAY_STYLE + PHONE_STYLE + NOTES_STYLE;

function legendOf({ panels = [] }: Slide): Markup | null {
  const whiskers = panels.some(({ bars, unit }) => bars.some((bar) => whiskerOf(bar, unit)));
  return whiskers ? html`<span class="range"><i></i>95% interval</span>` : null;
}

function slideHtml(slide: Slide, place: string, { title, simulated, arms }: Heading): Markup {
  const {
    id,
    topic,
    figure = null,
    panels = [],
    sentence,
    ideas = [],
    caveat,
    note,
    terms = [],
    standsFor = [],
  } = slide;
  const long = slide.title.length > 40 && 'long';
  const smallPrint = html`${note ?? ''}${terms.map(([term, meaning]) => html` <span><b>${term}:</b> ${meaning}.</span>`)}`;
  return html`<section id="${id}" class="slide" aria-labelledby="${id}-title">
    ${standsFor.map((name) => html`<span id="${name}"></span>`)}
    <header><p class="topic">${topic}</p>${simulated && html`<p class="simulated">Simulated data</p>`}</header>
    ${id === 'opening' ? html`<h1 id="${id}-title" class="${long}" dir="auto">${slide.title}</h1>` : html`<h2 id="${id}-title">${slide.title}</h2>`}
    <div class="body">${panels.length === 0 ? figure : panelsHtml(panels, figure)}</div>
    ${sentence ? html`<p class="sentence">${sentence}</p>` : null}
    ${ideas.map(([name, meaning]) => html`<p class="idea"><b>${name}:</b> ${meaning}</p>`)}
    ${caveat ? html`<p class="caveat">${caveat}</p>` : null}
    ${smallPrint.text ? html`<p class="note">${smallPrint}</p>` : null}
    <aside hidden aria-label="Speaker’s notes">${slide.speakerNotes.map((words) => html`<p dir="auto">${words}</p>`)}</aside>
    <footer><bdi>${title}</bdi>${arms > 1 && html`<span>${arms} arms pooled</span>`}${legendOf(slide)}<span class="place">${place}</span></footer>
  </section>`;
}

/** Without its script, as in a chat app's preview, the page is every slide in one column. */
export function pageOf(heading: Heading, { main, appendix }: Pick<Deck, 'main' | 'appendix'>): string {
  const slides = [
    ...main.map((slide, at) => slideHtml(slide, `${at + 1} / ${main.length}`, heading)),
    ...appendix.map((slide, at) => slideHtml(slide, `A${at + 1} / A${appendix.length}`, heading)),
  ];
  return htmlDocument({
    title: `${heading.simulated ? 'Simulated: ' : ''}${heading.title}: debrief`,
    style: STYLE,
    script: PAGE_SCRIPT,
    body: html`<main>${slides}</main>
      <nav aria-label="Slides"><button id="back" type="button" aria-label="Previous slide">‹</button>
      <output id="place"></output><button id="open-notes" type="button" title="Speaker’s notes (N)">Notes</button>
      <button id="next" type="button" aria-label="Next slide">›</button></nav>`,
  });
}
