/** Tells a player that it is their move, by whatever means this browser has. */
import { WORDS } from '../../../screens/guests/page-words.js';

const SETTING = 'chiptable-alerts';
let audio: AudioContext | null = null;

// A browser lets a page make sound only after a tap.
addEventListener('click', () => {
  audio ??= new AudioContext();
  void audio.resume();
});
document.addEventListener('visibilitychange', () => {
  if (!document.hidden) document.title = WORDS.product;
});

/** Off until asked for, as thirty phones in one room would never stop chiming. */
export function wantsAlerts(): boolean {
  try {
    return localStorage.getItem(SETTING) === 'on';
  } catch {
    return false;
  }
}

export function setAlerts(on: boolean): void {
  localStorage.setItem(SETTING, on ? 'on' : 'off');
  if (on && 'Notification' in window) void Notification.requestPermission();
}

function chime(context: AudioContext): void {
  const [tone, volume] = [new OscillatorNode(context, { frequency: 660 }), new GainNode(context, { gain: 0.15 })];
  volume.gain.exponentialRampToValueAtTime(0.001, context.currentTime + 0.4);
  tone.connect(volume).connect(context.destination);
  tone.start();
  tone.stop(context.currentTime + 0.4);
}

export function alertPlayer(words: string): void {
  if (document.hidden) document.title = `● ${WORDS.yourMove} · ${WORDS.product}`;
  if (audio === null) return;
  navigator.vibrate?.(120);
  if (wantsAlerts() || document.hidden) chime(audio);
  try {
    if (document.hidden && wantsAlerts()) new Notification(WORDS.yourMove, { body: words, tag: SETTING });
  } catch {
    // Without TLS there are no notifications, and Android allows them only from a service worker.
  }
}
