/** An upright or narrow screen gets one column at reading size, and a slide may scroll. */
export const PHONE_STYLE = `
@media screen and (max-width: 831px), screen and (max-aspect-ratio: 1/1) {
  :root { font-size: clamp(15px, 2.6vw, 24px); }
  .slide { padding: 1rem 1.2rem; }
  .deck .slide { padding-bottom: 4rem; }
  .topic { font-size: 1rem; }
  h1 { font-size: 2.5rem; }
  h1.long { font-size: 1.7rem; }
  h2 { margin-top: 0.4rem; font-size: 1.7rem; }
  .body { flex: none; padding: 1.1rem 0; }
  .sentence { font-size: 1.1rem; }
  .idea, .caveat { margin-top: 0.7rem; font-size: 1rem; }
  .note { margin: 0.7rem 0; font-size: 0.87rem; }
  footer { gap: 0.6rem; margin-top: auto; font-size: 0.8rem; }
  .place { width: auto; }
  .deck .place { display: none; }
  .deck nav { inset: auto 0 0; justify-content: space-between; border-top: 1px solid var(--grid); border-radius: 0; font-size: 1rem; }
  nav button { width: 28%; height: 3.2rem; font-size: 2rem; }

  .pair, .cards, dl, .quotes { grid-template-columns: 1fr; gap: 1.3rem; }
  .facts { margin-bottom: 2rem; font-size: 1.15rem; }
  #opening .caveat, #opening .sentence { margin-bottom: 1rem; }
  .cards, .questions b { font-size: 1.2rem; }
  .cards b, #opening .cards b { font-size: 2.4rem; }
  .contents { columns: 1; font-size: 1.1rem; }
  dl, .reasons, .quotes, .questions span, summary { font-size: 1.05rem; }
  .questions li { grid-template-columns: 2.3rem 1fr; }
  .questions li::before { align-self: start; font-size: 2rem; line-height: 1.1; }

  .body figure .bar, .body .single .many .bar {
    grid-template: "label value" auto "track track" auto "detail detail" auto / 1fr auto; gap: 0.2rem 0.5rem; margin-top: 0.6rem;
  }
  .body figure .axis, .body .single .many .axis { display: none; }
  .body figure .bar .label { font-size: 1.1rem; }
  .body figure .bar .value, .body .pair figure .bar .value { font-size: 1.3rem; }
  .body figure .bar .track, .body .pair figure .bar .track { height: 1.2rem; font-size: 1rem; }
  .body figure .bar .detail { margin-top: 0.2rem; font-size: 0.87rem; text-align: left; }

  .dots, .dots.roomy { --dot: 1.6rem; }
  .dots.medium { --dot: 0.58rem; }
  .key { margin: 0.2rem 0.8rem 0 0; }
  .dots h3 > :first-child { display: block; }
  .strip { grid-template: "label" auto "bins" auto / 1fr; }
  .strip small { display: inline; }
  .bins div { min-height: 2.2rem; }
  .ticks span:nth-child(odd) { visibility: hidden; }

  .columns { grid-auto-flow: row; gap: 1.2rem; }
  .values { display: grid; justify-content: start; gap: 0.4rem; }
  .value-split { grid-template-columns: 1fr; gap: 1rem; }
  .value-split svg { height: 14rem; }
  .value-split li b { font-size: 2rem; }
}
`;
