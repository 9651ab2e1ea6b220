import type { Store } from '../store/store.js';
import { type Slip, slipSchema } from './post.js';

function parseSlip(body: string): Slip | null {
  try {
    return slipSchema.parse(JSON.parse(body));
  } catch {
    // Without its receipt a message is sent again, which does no harm.
    return null;
  }
}

/** One stream's receipts. */
export class Slips {
  private constructor(
    private readonly store: Store,
    private readonly streamId: string,
    private readonly byKey: Map<string, Slip>,
  ) {}

  static async load(store: Store, streamId: string): Promise<Slips> {
    const byKey = new Map<string, Slip>();
    for (const { key, body } of await store.receipts.list(streamId)) {
      const slip = parseSlip(body);
      if (slip !== null) byKey.set(key, slip);
    }
    return new Slips(store, streamId, byKey);
  }

  get(key: string): Slip | undefined {
    return this.byKey.get(key);
  }

  /** Memory first, so that a full disk does not turn into the same message again and again. */
  async set(key: string, slip: Slip): Promise<void> {
    this.byKey.set(key, slip);
    await this.store.receipts.save({ streamId: this.streamId, key, body: JSON.stringify(slip) });
  }
}
