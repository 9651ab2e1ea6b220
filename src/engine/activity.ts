/** Counts the work that is under way, so that a fast clock, a test or a clean stop can wait for it. */
export class Activity {
  private open = 0;
  private waiters: (() => void)[] = [];

  /** The work must handle its own errors. */
  async track(work: () => Promise<void>): Promise<void> {
    this.open += 1;
    try {
      await work();
    } finally {
      this.open -= 1;
      if (this.open === 0) for (const wake of this.waiters.splice(0)) wake();
    }
  }

  async idle(): Promise<void> {
    while (this.open > 0) await new Promise<void>((resolve) => this.waiters.push(resolve));
  }
}
