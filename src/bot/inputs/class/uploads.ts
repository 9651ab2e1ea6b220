import type { Upload } from '../../../chat/form.js';
import { ChatError } from '../../../chat/port.js';
import { UserError } from '../../../chat/user-error.js';
import { downloadFailed } from '../../../screens/class/host-replies.js';

/** The platform's own account of why a file did not get through. Any other error is a fault of ours. */
export function causeOf(error: unknown): string {
  if (error instanceof ChatError) return error.message;
  throw error;
}

export async function download(upload: Upload, mostBytes: number, tooLarge: string): Promise<Uint8Array> {
  if (upload.size > mostBytes) throw new UserError(tooLarge);
  try {
    return await upload.read();
  } catch (error) {
    throw new UserError(downloadFailed(causeOf(error)));
  }
}
