/** The page opened at `#notes` is a list of titles and speaker's notes, for a second screen, a phone or paper. */
export const NOTES_STYLE = `
:root.notes { font-size: 17px; }
.notes .slide, .notes #opening {
  --ink: inherit; --muted: inherit; --main: inherit; height: auto; min-height: 0; max-width: 46rem; margin: auto; padding: 0.9rem 1.2rem;
  border-left: 0.3rem solid transparent; background: none; break-before: auto; break-inside: avoid;
}
.notes .slide > :not(header, h1, h2, aside), .notes .simulated { display: none; }
.notes .slide h1, .notes .slide h2 { margin: 0; padding: 0; font-size: 1.3rem; }
.notes aside { display: block; }
.notes aside p { margin-top: 0.5rem; line-height: 1.4; }
@media screen {
  .notes .slide.current, .notes #opening.current { border-color: var(--warm); background: #fff; }
}
`;
