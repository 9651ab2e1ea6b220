import { z } from 'zod';
import { placeSchema } from '../base/place.js';
import type { Store } from '../store/store.js';

/** What was last sent under a key. */
const receiptSchema = z.object({
  ref: z.string().nullable(),
  /** Whose adapter can read `ref`. Absent for the platform where the stream was opened. */
  platform: z.string().optional(),
  /** A hash of the card that the message shows. */
  digest: z.string(),
  route: z.enum(['dm', 'reply', 'quiet']).optional(),
  final: z.boolean().optional(),
  /** No destination would take it. It is not tried again. */
  failed: z.boolean().optional(),
  /** For a receipt that only marks a moment. */
  at: z.number().optional(),
  /** For a thread: where it is. */
  place: placeSchema.optional(),
});

export type Receipt = z.infer<typeof receiptSchema>;

export const FAILED: Receipt = { ref: null, digest: '', failed: true };

function parseReceipt(body: string): Receipt | null {
  try {
    return receiptSchema.parse(JSON.parse(body));
  } catch {
    // Without its receipt a message is sent again, which does no harm.
    return null;
  }
}

/** One stream's receipts. */
export class Receipts {
  /** Hears the key of each receipt that changes. */
  onChange: (key: string) => void = () => {};

  private constructor(
    private readonly store: Store,
    private readonly streamId: string,
    private readonly byKey: Map<string, Receipt>,
  ) {}

  static async load(store: Store, streamId: string): Promise<Receipts> {
    const byKey = new Map<string, Receipt>();
    for (const { key, body } of await store.receipts.list(streamId)) {
      const receipt = parseReceipt(body);
      if (receipt !== null) byKey.set(key, receipt);
    }
    return new Receipts(store, streamId, byKey);
  }

  get(key: string): Receipt | undefined {
    return this.byKey.get(key);
  }

  /** Memory first, so that a full disk does not turn into the same message again and again. */
  async set(key: string, receipt: Receipt): Promise<void> {
    this.byKey.set(key, receipt);
    this.onChange(key);
    await this.store.receipts.save({ streamId: this.streamId, key, body: JSON.stringify(receipt) });
  }
}
