/** A study's arms: named variants of the table settings and the modes. A trio plays all its games in one arm. */
import type { Settings } from '../table/settings.js';
import type { Protocol } from './protocol.js';

/** The protocol as one arm plays it. With null, or no such arm, it is the protocol itself. */
export function protocolIn(protocol: Protocol, armName: string | null): Protocol {
  const arm = protocol.arms.find((each) => each.name === armName);
  if (arm === undefined) return protocol;
  const { name: _, ...changes } = arm;
  return { ...protocol, ...changes };
}

/** One for each arm. A protocol with no arms has one, which is itself. */
export function variantsOf(protocol: Protocol): Protocol[] {
  return protocol.arms.length === 0 ? [protocol] : protocol.arms.map((arm) => protocolIn(protocol, arm.name));
}

/** Replaces the assistant wherever the protocol or one of its arms names one. */
export function mapAssistants(
  protocol: Protocol,
  change: (named: Pick<Settings, 'assistant'>) => Pick<Settings, 'assistant'>,
): Protocol {
  const arms = protocol.arms.map((arm) => (arm.assistant ? { ...arm, ...change({ assistant: arm.assistant }) } : arm));
  return { ...protocol, ...change({ assistant: protocol.assistant }), arms };
}
