/** As in the Java SDK's rate_limit_tiers.json, which a test compares. */
export const TIERS = {
  'apps.connections.open': 'Tier1',
  'auth.test': 'SpecialTier_auth_test',
  'chat.delete': 'Tier3',
  'chat.postEphemeral': 'Tier4',
  'chat.postMessage': 'SpecialTier_chat_postMessage',
  'chat.update': 'Tier3',
  'conversations.open': 'Tier3',
  'files.completeUploadExternal': 'Tier4',
  'files.getUploadURLExternal': 'Tier4',
  'users.info': 'Tier4',
  'views.open': 'Tier4',
} as const;
export type MethodName = keyof typeof TIERS;

/** Tier 1 is one a minute and "a small amount of burst". Its ten, and the special tiers' figures, are our guesses. */
export const PER_MINUTE = {
  Tier1: 10,
  Tier3: 50,
  Tier4: 100,
  SpecialTier_auth_test: 300,
  SpecialTier_chat_postMessage: 300,
} as const;

/** A channel takes one post a second and "short bursts", whose size is also a guess. */
export const CHANNEL_BURST = 6;

/** Each answer is the whole seconds to wait, on the sped-up clock, or 0 if the call may go ahead. */
export class Quotas {
  private readonly recent = new Map<MethodName, number[]>();
  private readonly clearAt = new Map<string, number>();

  constructor(private readonly seconds: () => number) {}

  spend(method: MethodName) {
    const now = this.seconds();
    const times = this.recent.get(method) ?? [];
    this.recent.set(method, times);
    while (times.length > 0 && times[0] <= now - 60) times.shift();
    if (times.length >= PER_MINUTE[TIERS[method]]) return Math.ceil(times[0] + 60 - now);
    times.push(now);
    return 0;
  }

  spendIn(channel: string) {
    const now = this.seconds();
    const backlog = Math.max(0, (this.clearAt.get(channel) ?? 0) - now);
    if (backlog > CHANNEL_BURST - 1) return Math.ceil(backlog - CHANNEL_BURST + 1);
    this.clearAt.set(channel, now + backlog + 1);
    return 0;
  }
}
