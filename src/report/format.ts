import type { Cents } from '../game/chips.js';

/** The sign follows the rounded figure, so that nothing reads as "−0". */
function signOf(rounded: number, plus: string): string {
  return rounded < 0 ? '−' : rounded > 0 ? plus : '';
}

export function dollars(cents: Cents, plus = ''): string {
  const whole = Math.round(cents);
  return `${signOf(whole, plus)}$${(Math.abs(whole) / 100).toFixed(2)}`;
}

export function signedDollars(cents: Cents): string {
  return dollars(cents, '+');
}

export function percent(share: number): string {
  const whole = Math.round(share * 100);
  return `${signOf(whole, '')}${Math.abs(whole)}%`;
}

/** A difference between two shares. */
export function points(share: number): string {
  const whole = Math.round(share * 100);
  return `${signOf(whole, '+')}${Math.abs(whole)}`;
}

export function count(n: number, one: string, many = `${one}s`): string {
  return `${n.toLocaleString('en-GB')} ${n === 1 ? one : many}`;
}

export function listOf(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}
