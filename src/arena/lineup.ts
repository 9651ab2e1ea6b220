import { POLICIES, type Policy, SEARCH_POLICIES, type SearchPolicy, STYLES, type Style } from '../agents/thought.js';
import type { BySeat } from '../game/seat.js';

export interface SearchEntrant {
  readonly kind: 'search';
  readonly name: string;
  readonly policy: SearchPolicy;
  readonly style: Style;
}

export interface ModelEntrant {
  readonly kind: 'model';
  readonly name: string;
  readonly policy: Exclude<Policy, SearchPolicy>;
  readonly style: Style;
}

export type Entrant =
  SearchEntrant | ModelEntrant | { readonly kind: 'exec'; readonly name: string; readonly command: string };
export type Lineup = BySeat<Entrant>;

/** The message says what is wrong and what would do. */
class LineupError extends Error {}

const isSearch = (policy: Policy): policy is SearchPolicy => SEARCH_POLICIES.some((each) => each === policy);

export function entrantOf(policy: Policy, style: Style | undefined): SearchEntrant | ModelEntrant {
  if (style !== undefined && policy !== 'planner' && policy !== 'hybrid') {
    throw new LineupError(`Only planner and hybrid have styles, and ${policy} was given one.`);
  }
  const common = { name: style === undefined ? policy : `${policy}:${style}`, style: style ?? 'balanced' };
  return isSearch(policy) ? { kind: 'search', policy, ...common } : { kind: 'model', policy, ...common };
}

/** Reads `bayesian`, `planner:cooperative` and the like. */
export function parsePolicy(text: string): { readonly policy: Policy; readonly style: Style | undefined } {
  const [head, ...rest] = text.toLowerCase().split(':');
  const policy = POLICIES.find((each) => each === head);
  if (policy === undefined) throw new LineupError(`There is no policy "${text}". Choose from ${POLICIES.join(', ')}.`);
  const style = STYLES.find((each) => each === rest.join(':'));
  if (rest.length > 0 && style === undefined) {
    throw new LineupError(`There is no style "${rest.join(':')}". Choose from ${STYLES.join(', ')}.`);
  }
  return { policy, style };
}

function parseEntrant(name: string): Entrant {
  if (!name.startsWith('exec:')) {
    const { policy, style } = parsePolicy(name);
    return entrantOf(policy, style);
  }
  const command = name.slice('exec:'.length).trim();
  if (command === '') throw new LineupError('exec: needs a command, such as "exec:python3 agent.py".');
  return { kind: 'exec', name, command };
}

const STARTS_AN_AGENT = new RegExp(`^\\s*(exec:|(${POLICIES.join('|')})(:\\w*)?\\s*$)`, 'i');

/** A command may hold commas, so it runs on until a comma is followed by another agent. One name fills every seat. */
export function parseLineup(text: string): Lineup {
  const names: string[] = [];
  for (const part of text.split(',')) {
    const continues = names.at(-1)?.startsWith('exec:') && !STARTS_AN_AGENT.test(part);
    names.push(continues ? `${names.pop()},${part}` : part.trimStart());
  }
  const entrants = names.map((name) => parseEntrant(name.trim()));
  const [first, second, third, ...extra] = entrants;
  if (first !== undefined && second === undefined) return [first, first, first];
  if (first !== undefined && second !== undefined && third !== undefined && extra.length === 0)
    return [first, second, third];
  const read = entrants.map(({ name }) => `"${name}"`).join(', ');
  throw new LineupError(`Name three agents, or one for every seat. These are ${entrants.length}: ${read}.`);
}
