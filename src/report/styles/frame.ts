import { PALETTE } from '../palette.js';

const COLORS = Object.entries(PALETTE).map(([name, color]) => `--${name}: ${color};`);

/** A slide is 64 by 36 rem at any size of screen, so a projector of any resolution shows the same thing. */
export const FRAME_STYLE = `
:root {
  ${COLORS.join(' ')}
  --unit: max(13px, min(100vw / 64, 100vh / 36)); font-size: calc(var(--unit) * var(--fit, 1)); color-scheme: light;
}
* { box-sizing: border-box; margin: 0; padding: 0; min-width: 0; }
body {
  --margin: max(3 * var(--unit), 50vw - 32 * var(--unit));
  background: var(--paper); color: var(--ink); line-height: 1.3; overflow-wrap: break-word;
  font-family: Lato, "Segoe UI", -apple-system, Roboto, "Helvetica Neue", Arial, sans-serif;
  -webkit-print-color-adjust: exact; print-color-adjust: exact; -webkit-text-size-adjust: 100%;
}
ol, ul { list-style: none; }
svg { display: block; overflow: visible; }
main { -webkit-tap-highlight-color: transparent; touch-action: pan-y pinch-zoom; }
.slide { display: flex; flex-direction: column; min-height: 100vh; padding: 1.5rem var(--margin) 0.9rem; }
header { display: flex; justify-content: space-between; align-items: center; gap: 1rem; min-height: 1.5rem; }
.topic { color: var(--main); font-size: 1.1rem; font-weight: 700; }
.simulated {
  flex: none; padding: 0.2rem 0.7rem; border-radius: 1rem; background: var(--warm); color: #1b2432;
  font-size: 0.8rem; font-weight: 700; letter-spacing: 0.06em; text-transform: uppercase;
}
h1, h2 { font-weight: 800; letter-spacing: -0.015em; line-height: 1.12; }
h2 { text-wrap: balance; font-size: 2.15rem; margin-top: 0.15rem; }
h3 { font-size: 1rem; color: var(--muted); margin-bottom: 0.5rem; }
.body { flex: 1; display: grid; align-items: center; padding: 0.7rem 0; }
.sentence { font-size: 1.25rem; }
.idea { margin-top: 0.35rem; padding: 0.15rem 0.6rem; border-left: 0.22rem solid var(--main); background: #e6eef6; font-size: 1.05rem; }
.idea b { color: var(--main); }
.caveat { margin-top: 0.35rem; padding-left: 0.6rem; border-left: 0.22rem solid var(--warm); color: var(--alert); font-size: 1.05rem; }
.note { margin-top: 0.4rem; color: var(--muted); font-size: 0.8rem; }
footer {
  display: flex; align-items: center; gap: 1.4rem; height: 1.7rem; margin-top: 0.5rem; padding-top: 0.4rem;
  border-top: 1px solid var(--grid); color: var(--muted); font-size: 0.75rem; white-space: nowrap;
}
footer bdi { margin-right: auto; overflow: hidden; text-overflow: ellipsis; }
footer span { flex: none; }
.place { width: 10rem; text-align: right; }

#opening { --ink: #fbf9f4; --muted: #c3cfe0; --main: #9ccbec; --alert: #f5c866; --grid: #3a5174; background: #16294a; color: var(--ink); }
h1 { margin-top: auto; padding-top: 2rem; font-size: 4.2rem; overflow: clip; overflow-clip-margin: 0.3em; }
h1.long { font-size: 2.6rem; }
#opening .body { flex: none; margin-bottom: auto; }
.facts { margin-bottom: 3rem; color: var(--muted); font-size: 1.6rem; }
.cards { display: grid; grid-template-columns: repeat(3, 1fr); gap: 2.5rem; font-size: 1.45rem; }
.cards li { padding-top: 0.7rem; border-top: 0.15rem solid var(--grid); }
.cards b { display: block; color: var(--main); font-size: 4rem; line-height: 1.15; }
#opening .cards b { color: var(--warm); font-size: 3.2rem; white-space: nowrap; }
.questions { display: grid; gap: 1.5rem; counter-reset: question; }
.questions li { display: grid; grid-template-columns: 3.6rem 1fr; align-items: center; }
.questions li::before {
  counter-increment: question; content: counter(question); grid-row: span 2; color: var(--main); font-size: 3rem; font-weight: 800;
}
.questions span { color: var(--muted); font-size: 1.25rem; }
.questions b { font-size: 1.5rem; }
dl, .quotes { display: grid; grid-template-columns: 1fr 1fr; gap: 1.6rem 3.5rem; font-size: 1.2rem; }
.reasons { grid-template-columns: 1fr; font-size: 1.35rem; }
.contents { columns: 2; column-gap: 3.5rem; font-size: 1.35rem; }
.contents a { display: block; padding: 0.55rem 0; border-top: 1px solid var(--grid); color: var(--main); text-decoration: none; break-inside: avoid; }
dt { color: var(--main); font-weight: 700; }
summary { color: var(--main); font-size: 1.3rem; font-weight: 700; cursor: pointer; }
.quotes { margin-top: 1rem; gap: 1rem 3rem; }
.quotes li { padding-left: 0.8rem; border-left: 0.2rem solid var(--light); overflow: hidden; }

nav { display: none; }
@media screen {
  .deck .slide:not(.current) { display: none; }
  .deck .place { visibility: hidden; }
  .deck nav {
    position: fixed; right: calc(var(--margin) - 0.4rem); bottom: 0.75rem; display: flex; align-items: center;
    border-radius: 1rem; background: var(--paper); color: var(--muted); font-size: 0.75rem;
  }
  nav button { width: 1.6rem; height: 1.5rem; border: 0; background: none; color: var(--main); font: 700 1.2rem/1 Arial, sans-serif; cursor: pointer; }
  #open-notes { width: auto; padding: 0 0.4rem 0 0.7rem; font: inherit; }
  nav button:disabled { opacity: 0.25; cursor: default; }
}
@page { size: landscape; margin: 0; }
@media print {
  :root { --paper: #fff; --unit: min(100vw / 64, 100vh / 44); font-size: var(--unit); }
  .slide { height: 100vh; padding-block: 2.4rem 2rem; break-inside: avoid; }
  .slide + .slide { break-before: page; }
  #opening { --ink: inherit; --muted: inherit; --main: inherit; --alert: inherit; --grid: inherit; background: none; }
}
`;
