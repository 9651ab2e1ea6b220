/** Shows one slide at a time. Page Up and Page Down are what a presenter's clicker sends. */
export const PAGE_SCRIPT = `
const slides = [...document.querySelectorAll('.slide')];
const [back, place, next] = ['back', 'place', 'next'].map((id) => document.getElementById(id));
const root = document.documentElement;
const scrolls = () => root.scrollHeight > innerHeight + 1;
let at = 0;
// Fonts differ between machines, so a slide that would overflow a projector shrinks a little. A phone ignores --fit.
function fit() {
  for (const size of [1, 0.96, 0.92, 0.88, 0.84, 0.8, 0.75]) {
    root.style.setProperty('--fit', size);
    if (!scrolls() || innerHeight < 468) return;
  }
}
function show(index) {
  at = Math.max(0, Math.min(slides.length - 1, index));
  slides.forEach((slide, each) => slide.classList.toggle('current', each === at));
  back.disabled = at === 0;
  next.disabled = at === slides.length - 1;
  place.textContent = (at + 1) + ' / ' + slides.length;
  fit();
  scrollTo(0, 0);
  // A sandboxed preview may refuse to change its address.
  try { history.replaceState(null, '', '#' + slides[at].id); } catch {}
}
const showNamed = () => show(slides.findIndex((slide) => '#' + slide.id === location.hash));
addEventListener('hashchange', showNamed);
addEventListener('resize', fit);
addEventListener('toggle', fit, true);
addEventListener('keydown', (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === ' ' && event.target.closest('button, summary')) return;
  const upright = scrolls() ? {} : { ArrowDown: at + 1, ArrowUp: at - 1 };
  const ends = { Home: 0, End: slides.length, ' ': event.shiftKey ? at - 1 : at + 1 };
  const to = { ArrowRight: at + 1, PageDown: at + 1, ArrowLeft: at - 1, PageUp: at - 1, ...ends, ...upright }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  show(to);
});
document.querySelector('main').addEventListener('click', (event) => {
  if (event.target.closest('details, .dot') || String(getSelection()) !== '') return;
  show(event.clientX < innerWidth / 3 ? at - 1 : at + 1);
});
back.addEventListener('click', () => show(at - 1));
next.addEventListener('click', () => show(at + 1));
root.classList.add('deck');
showNamed();
`;
