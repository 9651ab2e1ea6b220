import { type Command, Option } from 'commander';
import { z } from 'zod';
import { POLICIES, type Question, STYLES, type Style, type Thought } from '../agents/thought.js';
import { entrantOf, parsePolicy } from '../arena/lineup.js';
import type { Player } from '../arena/match.js';
import { seedFrom } from '../base/random.js';
import { UserError } from '../chat/user-error.js';
import { colorsOf } from '../game/chips.js';
import { STANDARD_RULES } from '../game/rule-set.js';
import { describeFault, historyFault, proposerOf } from '../game/rules.js';
import { offerSchema, seatSchema, turnSchema, valuesSchema } from '../game/schemas.js';
import type { SeatView } from '../game/view.js';
import { effortOption, modelFor, seedOption } from './agent-options.js';
import { readJsonLines } from './json-lines.js';

const viewSchema: z.ZodType<SeatView> = z
  .object({ seat: seatSchema, values: valuesSchema, turns: z.array(turnSchema), offer: offerSchema.nullish() })
  .transform(({ offer, ...view }) => (offer ? { ...view, offer } : view));

interface AgentOptions {
  readonly policy: string;
  readonly style?: Style;
  readonly seed: number;
  readonly effort: number;
}

function checkView({ seat, values, turns, offer }: SeatView, line: number): void {
  // The turn in hand is checked as if it had already ended with no deal.
  const found = historyFault(colorsOf(values), [...turns, { offer: offer ?? null, partner: null }], STANDARD_RULES);
  if (found !== null) throw new UserError(`Line ${line}, turn ${found.turn + 1}: ${describeFault(found.fault)}.`);
  const proposer = proposerOf(turns.length);
  const where = `Line ${line}, turn ${turns.length + 1}`;
  if (offer !== undefined && seat === proposer)
    throw new UserError(`${where}: seat ${seat} proposes, so it cannot answer an offer.`);
  if (offer === undefined && seat !== proposer)
    throw new UserError(`${where}: seat ${proposer} proposes, so seat ${seat} needs an offer to answer.`);
}

async function playerFor(options: AgentOptions): Promise<Player> {
  const { policy, style } = parsePolicy(options.policy);
  if (style !== undefined && style !== (options.style ?? style))
    throw new UserError(`--policy says ${style} and --style says ${options.style}. Give one style.`);
  // A script that passes --style with every policy should not fail on those that have none.
  const entrant = entrantOf(policy, style ?? (policy === 'planner' || policy === 'hybrid' ? options.style : undefined));
  if (entrant.kind === 'search') return (await import('../arena/batch.js')).searchPlayer(entrant, options.effort);

  const model = await modelFor(policy);
  const [{ ModelPlayer }, { think }] = await Promise.all([
    import('../arena/model-player.js'),
    import('../agents/think.js'),
  ]);
  const search = async (question: Question): Promise<Thought> => think({ ...question, effort: options.effort });
  return new ModelPlayer(entrant, model, search, (cause) => {
    process.stderr.write(`The model gave nothing usable (${cause}), so this move is the planner's.\n`);
  });
}

export function addAgent(program: Command): void {
  program
    .command('agent')
    .description('play one seat: read a view on each line, and write a move for each')
    .requiredOption('--policy <name>', POLICIES.join(', '))
    .addOption(new Option('--style <style>', 'for planner and hybrid; the default is balanced').choices(STYLES))
    .addOption(seedOption())
    .addOption(effortOption())
    .action(async (options: AgentOptions): Promise<void> => {
      const player = await playerFor(options);
      for await (const { line, value: view } of readJsonLines(process.stdin, viewSchema)) {
        checkView(view, line);
        // Seeded by the view, so that a reply does not depend on the requests before it.
        const move = await player.move(view, seedFrom(options.seed, JSON.stringify(view)));
        process.stdout.write(`${JSON.stringify(move)}\n`);
      }
    });
}
