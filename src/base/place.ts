import { z } from 'zod';

export const placeSchema = z.object({ channel: z.string(), thread: z.string().optional() });
/** A channel, or a thread in it. On Discord `thread` is the thread's channel id; on Slack, its first message. */
export type Place = Readonly<z.infer<typeof placeSchema>>;

export const venueSchema = z.object({
  platform: z.string(),
  /** The Discord server or Slack workspace. */
  space: z.string(),
  /** Where public posts go. Null for a game that was opened in a DM. */
  place: placeSchema.nullable(),
});
/** Where a table or a class was opened. */
export type Venue = z.infer<typeof venueSchema>;
