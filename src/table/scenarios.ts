/** The stories that come with the bot. A table stores its own copy, so a change here leaves old games as they were. */
import { z } from 'zod';
import type { Scenario } from '../game/scenario.js';
import { scenarioSchema } from '../game/scenario-schema.js';

export const SCENARIOS = {
  lab: {
    title: 'The research lab',
    story:
      'You lead one of three research teams. Each has the same share of next quarter’s resources, but a different project.',
    goods: [
      { one: 'budget point', many: 'budget points' },
      {
        one: 'engineer week',
        many: 'engineer weeks',
        high: 'Your prototype is late, and only engineers can save it.',
        low: 'Your engineers are waiting for work.',
      },
      {
        one: 'lab day',
        many: 'lab days',
        high: 'Your experiments are queuing for the lab.',
        low: 'Most of your lab work is done.',
      },
      {
        one: 'server night',
        many: 'server nights',
        high: 'Your simulations need every server they can get.',
        low: 'Your models run well enough on a laptop.',
      },
    ],
  },
  festival: {
    title: 'The festival',
    story:
      'You run one of three stages at a music festival. The organisers split everything evenly, but your acts need different things.',
    goods: [
      { one: 'voucher', many: 'vouchers' },
      {
        one: 'crew shift',
        many: 'crew shifts',
        high: 'Your bands bring heavy gear, and you are short of hands.',
        low: 'Your acts carry their own guitars.',
      },
      {
        one: 'evening slot',
        many: 'evening slots',
        high: 'Your crowd comes out only after dark.',
        low: 'Your audience is families, who leave by six.',
      },
      {
        one: 'poster site',
        many: 'poster sites',
        high: 'Nobody has heard of your acts yet.',
        low: 'Your headliner sells out with no posters.',
      },
    ],
  },
  harvest: {
    title: 'The harvest',
    story:
      'You run one of three farms in a co-operative. Each has an equal share of what it owns, but you grow different crops.',
    goods: [
      { one: 'fuel can', many: 'fuel cans' },
      {
        one: 'tractor day',
        many: 'tractor days',
        high: 'Rain is coming, and your wheat is still standing.',
        low: 'Your fruit is picked by hand.',
      },
      { one: 'water share', many: 'water shares', high: 'Your fields are drying out.', low: 'Your own well is full.' },
      {
        one: 'barn bay',
        many: 'barn bays',
        high: 'Your crop will fetch far more if you can store it.',
        low: 'Your crop is sold before it is picked.',
      },
    ],
  },
} as const satisfies Record<string, Scenario>;

export const SCENARIO_CHOICES = [...Object.keys(SCENARIOS), 'none'];

/** A story in full, or the name of one of ours, or none. */
export const chosenScenarioSchema: z.ZodType<Scenario | null> = z.preprocess((given, context) => {
  if (typeof given !== 'string') return given;
  if (!SCENARIO_CHOICES.includes(given))
    context.addIssue(`must be one of ${SCENARIO_CHOICES.join(', ')}, or a story of your own`);
  return Object.entries(SCENARIOS).find(([name]) => name === given)?.[1] ?? null;
}, scenarioSchema.nullable());
