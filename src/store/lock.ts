export interface BotLockOptions {
  /** PostgreSQL only: another bot is active, and this one now waits for it to stop. Called at most once. */
  readonly onStandby?: () => void;
  /** PostgreSQL only: the lock's connection dropped, so a standby may take over. Stop serving at once. */
  readonly onLost?: (error: Error) => void;
  /** Gives up waiting, with the signal's reason. It does not release a lock that is held. */
  readonly signal?: AbortSignal;
}

export interface BotLock {
  release(): Promise<void>;
}
