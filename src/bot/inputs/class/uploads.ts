import type { Upload } from '../../../chat/form.js';
import { ChatError } from '../../../chat/port.js';
import { UserError } from '../../../chat/user-error.js';
import { downloadFailed } from '../../../screens/class/host-replies.js';

export async function download(upload: Upload, mostBytes: number, tooLarge: string): Promise<Uint8Array> {
  if (upload.size > mostBytes) throw new UserError(tooLarge);
  try {
    return await upload.read();
  } catch (error) {
    throw new UserError(
      downloadFailed(error instanceof ChatError && error.kind === 'forbidden' ? error.message : null),
    );
  }
}
