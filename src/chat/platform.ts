export const PLATFORMS = ['discord', 'slack', 'terminal', 'web'] as const;
export type Platform = (typeof PLATFORMS)[number];

/** A sent message, in a form that only its adapter reads. It is stored, so it never holds a token. */
export type MessageRef = string;
