import { geminiProvider } from './gemini.js';
import { openAiProvider } from './openai.js';
import type { Provider } from './provider.js';

export interface ModelSettings {
  readonly GEMINI_API_KEY?: string | undefined;
  readonly GEMINI_MODEL: string;
  readonly GEMINI_BASE_URL?: string | undefined;
  readonly OPENAI_API_KEY?: string | undefined;
  readonly OPENAI_BASE_URL?: string | undefined;
  readonly OPENAI_MODEL?: string | undefined;
  readonly MODEL_CALLS_PER_MINUTE: number;
  readonly MODEL_CALLS_PER_DAY: number;
}

/** OpenAI's low-cost model, and the reported replacement for `gpt-4o`, which the first paper used. */
const DEFAULT_OPENAI_MODEL = 'gpt-6-luna';

/** A local server needs an address and no key. */
export function namesOpenAi(settings: ModelSettings): boolean {
  return settings.OPENAI_API_KEY !== undefined || settings.OPENAI_BASE_URL !== undefined;
}

/** Gemini wins when both are set. */
export function providerFor(settings: ModelSettings): Provider | null {
  if (settings.GEMINI_API_KEY !== undefined) {
    return geminiProvider(settings.GEMINI_API_KEY, settings.GEMINI_MODEL, settings.GEMINI_BASE_URL);
  }
  if (!namesOpenAi(settings)) return null;
  const name = settings.OPENAI_MODEL ?? DEFAULT_OPENAI_MODEL;
  return openAiProvider(settings.OPENAI_API_KEY, name, settings.OPENAI_BASE_URL);
}
