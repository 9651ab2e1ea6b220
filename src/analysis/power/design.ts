/** The one test that a protocol is sized for, as the bundle's own analysis would make it. */
import { variantsOf } from '../../classroom/arms.js';
import type { Protocol } from '../../classroom/protocol.js';
import type { ColorCount } from '../../game/chips.js';
import { groupBy } from '../regression.js';
import { type Outcome, outcomesOf } from '../study/plan.js';

export interface Design {
  /** Arms are compared between trios. Modes are compared within each trio, with games without AI or with each other. */
  readonly compares: 'arms' | 'modeWithNone' | 'modes';
  readonly outcome: Pick<Outcome, 'measure' | 'games'>;
  /** How many games a trio gives to the control's side, and to the other. */
  readonly games: readonly [number, number];
  /** The size of Holm's family. */
  readonly tests: number;
  /** Trios are recruited in blocks of one for each arm. */
  readonly block: number;
  /** The fewest of any arm, which is the noisiest. */
  readonly colors: ColorCount;
}

export type DesignReading = { readonly design: Design } | { readonly problem: string };

function gamesCounted({ measure, games }: Outcome, { modes }: Protocol): number {
  return (games === 'last' ? modes.slice(-1) : modes).filter((mode) => measure === 'surplus' || mode !== 'none').length;
}

/** The games of the control, and of each arm that can be set against it. */
function sidesOf(outcome: Outcome, protocol: Protocol): { control: number; others: number[] } {
  const [control = 0, ...others] = variantsOf(protocol).map((variant) => gamesCounted(outcome, variant));
  return { control, others: control === 0 ? [] : others.filter((games) => games > 0) };
}

function betweenArms(protocol: Protocol): DesignReading {
  const outcomes = outcomesOf(protocol).map((outcome) => ({ outcome, ...sidesOf(outcome, protocol) }));
  const [first] = outcomes;
  if (first === undefined || first.others.length === 0)
    return {
      problem: 'The primary outcome is uptake, but the control and another arm do not both have AI in its games.',
    };
  const family = outcomes.filter(({ outcome }) => outcome.primary === first.outcome.primary);
  return {
    design: {
      compares: 'arms',
      outcome: first.outcome,
      games: [first.control, Math.min(...first.others)],
      tests: family.flatMap(({ others }) => others).length,
      block: protocol.arms.length,
      colors: Math.min(...variantsOf(protocol).map(({ colors }) => colors)) as ColorCount,
    },
  };
}

function withinTrios({ modes, colors }: Protocol): DesignReading {
  const unaided = modes.filter((mode) => mode === 'none').length;
  const aided = modes.filter((mode) => mode !== 'none' && mode !== 'chosen');
  const counts = [...groupBy(aided, (mode) => mode).values()].map(({ length }) => length).sort((a, b) => a - b);
  const [fewest, next] = counts;
  const shared = { outcome: { measure: 'surplus', games: 'all' }, block: 1, colors } as const;
  if (fewest !== undefined && unaided > 0)
    return { design: { ...shared, compares: 'modeWithNone', games: [unaided, fewest], tests: counts.length } };
  if (fewest === undefined || next === undefined)
    return { problem: 'The protocol compares nothing. Give it arms, or a second mode, such as none.' };
  const pairs = (counts.length * (counts.length - 1)) / 2;
  return { design: { ...shared, compares: 'modes', games: [next, fewest], tests: pairs } };
}

export function designOf(protocol: Protocol): DesignReading {
  return protocol.arms.length > 0 ? betweenArms(protocol) : withinTrios(protocol);
}
