import { SEAT_TONES } from '../palette.js';

const SEATS = SEAT_TONES.map(({ fill, text }, seat) => `.seat${seat} { background: ${fill}; color: ${text}; }`);

/** The figures that show play itself: games turn by turn, a range of prices, and value created against value claimed. */
export const PLAY_STYLE = `
${SEATS.join('\n')}
.seat { display: inline-grid; place-content: center; flex: none; width: 1.4em; height: 1.4em; border-radius: 50%; font-size: 0.9em; }
.lot { text-decoration: underline 0.16em; text-underline-offset: 0.16em; text-decoration-skip-ink: none; }
.green { text-decoration-color: #009e73; }
.red { text-decoration-color: #d23b2b; }
.blue { text-decoration-color: #2f7de1; }
.purple { text-decoration-color: #8a4fbf; }

.values { display: flex; flex-wrap: wrap; gap: 0.3rem 1.5rem; margin-bottom: 0.6rem; font-size: 0.95rem; }
.values span, .values mark { padding: 0.1rem 0.2rem; white-space: nowrap; }
mark { border-radius: 0.25rem; background: var(--ink); color: var(--paper); font-weight: 700; }
.columns { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 1.2rem; }
.columns h3 { display: flex; justify-content: space-between; margin-bottom: 0.15rem; color: var(--ink); font-size: 1.15rem; }
.ledger { counter-reset: turn; font-size: 0.95rem; }
.ledger li { position: relative; display: flex; justify-content: space-between; align-items: center; gap: 0.4rem; padding: 0.2rem; border-top: 1px solid var(--grid); }
.ledger svg { position: absolute; inset: 0; width: 100%; height: 100%; fill: var(--light); opacity: 0.45; }
.move, .outcome { position: relative; }
.move::before { counter-increment: turn; content: counter(turn); margin-right: 0.5em; color: var(--muted); font-size: 0.85em; }
.ledger .seat:first-child { margin-right: 0.35em; }
.outcome { flex: none; white-space: nowrap; }
.ledger li:not(.trade) { color: var(--muted); }
.unpayable .outcome { font-size: 0.8rem; }

.zone p { font-size: 1.35rem; }
.zone small { display: block; margin-top: 0.3rem; color: var(--muted); font-size: 1rem; }
.zone small span { display: block; }
.zone ol { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 0.15rem; margin: 1.4rem 0 0.6rem; }
.zone li { position: relative; padding: 0.5rem 0; background: var(--grid); color: var(--muted); font-size: 1.2rem; text-align: center; }
.zone .inside { background: var(--main); color: #fff; font-weight: 700; }
.zone .asked { background: var(--warm); color: var(--ink); font-weight: 700; }
.zone .asked::before { content: "asked"; position: absolute; inset: auto 0 100% auto; font-size: 0.8rem; white-space: nowrap; }

.value-split { display: grid; grid-template-columns: 1fr auto; gap: 3rem; align-items: center; }
.value-split figure { padding: 0 1rem 0 2.6rem; }
.value-split svg { width: 100%; height: 13.5rem; margin-bottom: 1.6rem; }
.value-split text { fill: var(--muted); font-size: 0.85rem; }
.value-split figure h3:last-child { margin: 0; text-align: right; }
.even { stroke: var(--muted); stroke-dasharray: 4 4; }
.value-split circle { fill: var(--quiet); stroke: var(--paper); stroke-width: 0.04rem; }
.value-split .highest { fill: var(--main); --tone: var(--main); }
.value-split .lowest { fill: var(--warm); --tone: var(--warm); }
.value-split ul { max-width: 19rem; font-size: 1.25rem; }
.value-split li { margin-top: 0.8rem; }
.value-split li b { display: block; font-size: 2.8rem; line-height: 1.1; }
.value-split li b::before { content: ""; display: inline-block; width: 1rem; height: 1rem; margin-right: 0.6rem; border-radius: 50%; background: var(--tone); vertical-align: middle; }
`;
