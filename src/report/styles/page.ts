import { PALETTE } from '../palette.js';

/** What the printable pages share. Each adds its own width and spacing. */
export const PAGE_STYLE = `
body {
  margin: 0 auto; padding: 1.2rem; color: ${PALETTE.ink}; overflow-wrap: anywhere;
  font: 16px/1.4 Lato, "Segoe UI", -apple-system, Roboto, Arial, sans-serif;
}
h1 { margin: 0; font-size: 1.7rem; line-height: 1.15; }
h2 { color: ${PALETTE.main}; font-size: 1.2rem; }
p, ul { margin: 0.4rem 0; }
small, thead { color: ${PALETTE.muted}; font-size: 0.85rem; }
table { width: 100%; border-collapse: collapse; }
th, td { border-bottom: 1px solid ${PALETTE.grid}; font-weight: 400; text-align: right; }
th:first-child { padding-left: 0; text-align: left; }
@page { margin: 14mm; }
@media print { body { padding: 0; } }
`;
