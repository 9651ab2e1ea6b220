/**
 * Shows one slide at a time. Page Up and Page Down are what a presenter's clicker sends. Opened at `#notes`, it shows
 * the speaker's notes instead, and that window and the one that opened it turn their slides together.
 */
export const PAGE_SCRIPT = `
const slides = [...document.querySelectorAll('.slide')];
const [main, root] = [document.querySelector('main'), document.documentElement];
const [back, place, next] = ['back', 'place', 'next'].map((id) => document.getElementById(id));
const showsNotes = location.hash === '#notes';
const scrolls = () => root.scrollHeight > innerHeight + 1;
let at = 0;
let otherWindow = showsNotes ? opener : null;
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
  if (showsNotes) return slides[at].scrollIntoView({ block: 'center' });
  back.disabled = at === 0;
  next.disabled = at === slides.length - 1;
  place.textContent = slides[at].querySelector('.place').textContent;
  fit();
  scrollTo(0, 0);
  // A sandboxed preview may refuse to change its address.
  try { history.replaceState(null, '', '#' + slides[at].id); } catch {}
}
function go(index) {
  show(index);
  otherWindow?.postMessage(at, '*');
}
function showNamed() {
  if ((location.hash === '#notes') !== showsNotes) return location.reload();
  go(slides.indexOf(document.getElementById(location.hash.slice(1))?.closest('.slide')));
}
function openNotes() {
  otherWindow = open(location.href.split('#')[0] + '#notes', 'notes', 'popup,width=620,height=760');
}
addEventListener('message', ({ source, data }) => {
  if (source === null || source !== otherWindow) return;
  if (data === 'opened') go(at);
  else if (Number.isInteger(data)) show(data);
});
addEventListener('hashchange', showNamed);
addEventListener('resize', fit);
addEventListener('toggle', fit, true);
addEventListener('keydown', (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === 'n' && !showsNotes) return openNotes();
  const upright = scrolls() ? {} : { ArrowDown: at + 1, ArrowUp: at - 1 };
  const ends = { Home: 0, End: slides.length, ' ': event.shiftKey ? at - 1 : at + 1 };
  const to = { ArrowRight: at + 1, PageDown: at + 1, ArrowLeft: at - 1, PageUp: at - 1, ...ends, ...upright }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  // Space would otherwise also press the button that was clicked last.
  document.activeElement.blur();
  go(to);
});
main.addEventListener('click', (event) => {
  if (event.target.closest('a, details, .dot') || String(getSelection()) !== '') return;
  if (showsNotes) go(slides.indexOf(event.target.closest('.slide')));
  else go(event.clientX < innerWidth / 3 ? at - 1 : at + 1);
});
let touched = null;
main.addEventListener('touchstart', ({ touches }) => { touched = touches.length === 1 ? touches[0] : null; }, { passive: true });
main.addEventListener('touchend', ({ changedTouches: [lifted] }) => {
  if (touched === null || visualViewport.scale > 1.05) return;
  const [across, down] = [lifted.clientX - touched.clientX, lifted.clientY - touched.clientY];
  if (Math.abs(across) > Math.max(50, 2 * Math.abs(down))) go(across < 0 ? at + 1 : at - 1);
});
back.addEventListener('click', () => go(at - 1));
next.addEventListener('click', () => go(at + 1));
document.getElementById('open-notes').addEventListener('click', openNotes);
root.classList.add(showsNotes ? 'notes' : 'deck');
if (showsNotes) otherWindow?.postMessage('opened', '*');
else showNamed();
`;
