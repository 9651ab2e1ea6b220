import type { Model } from '../agents/model.js';
import { type ModelSettings, providerFor } from './model-settings.js';
import { type ModelOptions, pacedModel } from './paced-model.js';

export { checkModel } from './check-model.js';
export { startOfDay } from './quota.js';
export type { ModelOptions, ModelSettings };

/** Null when no model is set. The limits belong to the returned model, so open it once in a process. */
export function openModel(settings: ModelSettings, options: ModelOptions = {}): Model | null {
  const provider = providerFor(settings);
  const limits = { perMinute: settings.MODEL_CALLS_PER_MINUTE, perDay: settings.MODEL_CALLS_PER_DAY };
  return provider === null ? null : pacedModel(provider, limits, options);
}
