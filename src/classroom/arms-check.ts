/** Arms that are well formed, but could not run as they are written. */
import { SECOND } from '../base/time.js';
import { HELPS, type Help, longestVetoMs, offersHelp } from '../table/options.js';
import { SETTING_KEYS, type SettingKey } from '../table/settings.js';
import { protocolIn } from './arms.js';
import type { Arm } from './arms-schema.js';
import { classTableOptions, type Protocol } from './protocol.js';

/** Settings that do nothing unless one of these helps is on offer. */
const NEEDS: Readonly<Partial<Record<SettingKey, readonly Help[]>>> = {
  assistant: HELPS,
  style: HELPS,
  confidence: HELPS,
  counterfactual: HELPS,
  advice: ['advisor', 'hint'],
  vetoSeconds: ['delegate'],
  coachOnce: ['coach'],
};

/** A move is weighed by the planner, which cannot say what another assistant would have done. */
function counterfactualProblem({ counterfactual, assistant }: Protocol): string | null {
  const isPlanner = assistant === 'default' || assistant === 'planner' || assistant === 'hybrid';
  return counterfactual && !isPlanner ? 'counterfactual: needs the planner or the hybrid assistant' : null;
}

function contradiction(protocol: Protocol, arm: Arm): string | null {
  const own = protocolIn(protocol, arm.name);
  const games = protocol.modes.length;
  if (own.modes.length !== games)
    return `modes: must have as many games as the protocol’s own modes, which is ${games}`;
  if (own.colors !== protocol.colors && protocol.deals === 'shared')
    return 'colors: cannot differ while deals is shared. Set deals to random';
  if (own.scenario !== null && own.scenario.goods.length < own.colors)
    return `scenario: has ${own.scenario.goods.length} goods, but colors is ${own.colors}`;
  const longest = longestVetoMs(classTableOptions(own, 'all')) / SECOND;
  if (own.vetoSeconds > longest) return `vetoSeconds: must be at most ${longest}, half the arm’s shorter clock`;
  if (own.talk && own.aliases && (arm.talk || arm.aliases))
    return 'talk: cannot be true with aliases, as such tables have no thread to talk in';
  const offered = (help: Help): boolean => own.modes.some((mode) => offersHelp(mode, help));
  const idle = SETTING_KEYS.find((key) => own[key] !== protocol[key] && NEEDS[key]?.some(offered) === false);
  return idle
    ? `${idle}: does nothing unless the arm’s modes offer ${NEEDS[idle]?.join(' or ')}`
    : counterfactualProblem(own);
}

/** Names the first arm at fault, and its key. */
export function armsProblem(protocol: Protocol): string | null {
  const shared = protocol.arms.length === 0 ? counterfactualProblem(protocol) : null;
  if (shared !== null) return `The protocol is not valid. ${shared}.`;
  for (const arm of protocol.arms) {
    const problem = contradiction(protocol, arm);
    if (problem !== null) return `The protocol is not valid. arms, "${arm.name}", ${problem}.`;
  }
  return null;
}
