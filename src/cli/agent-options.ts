/** What `agent` and `simulate` share. */
import { InvalidArgumentError, Option } from 'commander';
import type { Model } from '../agents/model.js';
import { UserError } from '../chat/user-error.js';

export function wholeNumberFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function numberFrom(least: number, most: number): (text: string) => number {
  return (text) => {
    if (Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a number from ${least} to ${most}.`);
  };
}

export function seedOption(): Option {
  return new Option('--seed <n>', 'the same seed gives the same play')
    .argParser(wholeNumberFrom(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER))
    .default(1);
}

export function effortOption(): Option {
  return new Option('--effort <share>', 'the share of its full search budget that the planner spends')
    .argParser(numberFrom(0.01, 10))
    .default(1);
}

export async function modelFor(policy: string, onMisconfigured?: () => void): Promise<Model> {
  const [{ openModel }, { loadSettings }] = await Promise.all([
    import('../models/open-model.js'),
    import('./settings.js'),
  ]);
  const model = openModel(loadSettings(), { patient: true, onMisconfigured });
  if (model !== null) return model;
  throw new UserError(
    `${policy} needs a language model. Set GEMINI_API_KEY, or OPENAI_API_KEY or OPENAI_BASE_URL. The planner needs none.`,
  );
}
