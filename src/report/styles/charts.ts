export const CHART_STYLE = `
.pair { display: grid; grid-template-columns: 1fr 1fr; gap: 4rem; }
.bar, .axis { display: grid; align-items: center; }
.label { grid-area: label; font-size: 1.25rem; }
.lead .label { font-weight: 700; }
.value { grid-area: value; font-size: 1.5rem; line-height: 1.1; text-align: right; white-space: nowrap; }
.lead .value { color: var(--main); }
.detail { grid-area: detail; color: var(--muted); font-size: 0.8rem; }
.track { grid-area: track; width: 100%; height: 1.3rem; }
.axis svg { grid-area: track; width: 100%; height: 1rem; fill: var(--muted); font-size: 0.75rem; }
.ground { fill: var(--grid); opacity: 0.6; }
.fill { fill: var(--light); }
.lead .fill { fill: var(--lead); }
.quiet .fill { fill: var(--quiet); }
.zero { stroke: var(--ink); stroke-width: 0.07rem; }
.whisker { stroke: var(--ink); stroke-width: 0.1rem; }
.loose { stroke-width: 0.06rem; opacity: 0.45; }
.diamond { fill: var(--warm); stroke: var(--ink); stroke-width: 0.06rem; transform: rotate(45deg); }
.reference { white-space: nowrap; }
.reference i, .range i { display: inline-block; margin: 0 0.45em; }
.reference i { width: 0.6em; height: 0.6em; border: 1px solid var(--ink); background: var(--warm); transform: rotate(45deg); }
.range i { width: 1.8em; height: 0.14em; background: var(--ink); vertical-align: middle; }

.pair .bar {
  grid-template: "label detail value" auto "track track track" auto / auto 1fr auto;
  align-items: baseline; gap: 0.1rem 0.6rem; margin-top: 0.55rem;
}
.pair .value { min-width: 3rem; }
.value:empty::before { content: "–"; color: var(--muted); }
.pair .detail { text-align: right; }
.pair .ends { display: none; }
.pair .label { font-size: 1.15rem; }
.pair:not(:has(.bar:nth-of-type(4))) .bar { margin-top: 1rem; }
.pair:not(:has(.bar:nth-of-type(4))) .track { height: 2rem; font-size: 1.3rem; }
.pair:not(:has(.bar:nth-of-type(4))) .value { font-size: 2rem; }
.pair .axis { grid-template: "track" auto / 1fr; margin-top: 0.3rem; }
.single .bar, .single .axis { grid-template: "label track value" auto "detail track value" auto / 17rem 1fr 11rem; column-gap: 1rem; }
.single .few .bar { margin-top: 0.7rem; }
.single .few .label { font-size: 1.4rem; }
.single .few .track { height: 2.2rem; font-size: 1.4rem; }
.single .few .value { font-size: 2.1rem; }
.single .axis { margin-top: 0.4rem; }
.single .many .bar, .single .many .axis { grid-template: "label track value detail" auto / 17rem 1fr 4.2rem 12rem; margin-top: 0.35rem; }
.many .label { font-size: 1.1rem; }
.many .value { font-size: 1.3rem; }

.dots { --dot: 1.5rem; }
.dots.roomy { --dot: 2.1rem; }
.dots.medium { --dot: 0.72rem; }
.dots.small { --dot: 0.36rem; }
.key { --dot: 0.8rem; display: inline-flex; align-items: center; gap: 0.35rem; margin-left: 1.2rem; font-weight: 400; }
.strip { display: grid; grid-template: "label bins" auto / 9rem 1fr; align-items: center; margin-top: 0.35rem; }
.strip small { display: block; color: var(--muted); font-size: 0.8rem; }
.bins, .ticks { grid-area: bins; display: grid; grid-template-columns: repeat(11, 1fr); gap: 0.12rem; }
.bins div {
  display: flex; flex-wrap: wrap-reverse; align-content: flex-start; justify-content: center; gap: calc(var(--dot) / 16);
  min-height: 3.6rem; padding: 0.25rem 0; background: color-mix(in srgb, var(--grid) 50%, transparent);
}
.bins div:first-child { background: none; border-bottom: 1px solid var(--grid); }
.dots:has(.strip:nth-of-type(5)) .bins div { min-height: 2rem; }
.ticks { color: var(--muted); font-size: 0.8rem; }
.ticks span { justify-self: start; transform: translateX(-50%); white-space: nowrap; }
.ticks span:first-child { justify-self: center; transform: none; }
.dot {
  display: grid; place-content: center; flex: none; width: var(--dot); height: var(--dot); border-radius: 50%;
  background: var(--main); color: #fff; font: 700 calc(var(--dot) * 0.52) / 1 Lato, Arial, sans-serif;
}
.dot.bot { border-radius: 0; background: var(--warm); color: var(--ink); }
.dot.standIn { border: calc(var(--dot) / 9) solid var(--ink); border-radius: 0; background: var(--paper); color: var(--ink); }
.dot.early { border: calc(var(--dot) / 9) solid var(--alert); background: var(--paper); color: var(--ink); }
`;
