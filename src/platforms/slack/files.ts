import type { WebClient } from '@slack/web-api';
import type { Place } from '../../base/place.js';
import type { Attachment } from '../../chat/card.js';
import type { Upload } from '../../chat/form.js';
import { ChatError, type Priority } from '../../chat/port.js';
import { httpFailure } from './errors.js';
import { type SlackAccess, timeoutOf } from './options.js';
import type { Pacer } from './pacer.js';
import { type SharedFile, uploadSlotSchema } from './payloads.js';
import { fetchFromSlack } from './web.js';

/** A transfer gets this many times as long as a call. */
const TRANSFER_ALLOWANCE = 6;
const MOST_REDIRECTS = 3;

export class Files {
  private readonly access: SlackAccess;

  constructor(
    private readonly web: WebClient,
    private readonly pacer: Pacer,
    access: SlackAccess,
  ) {
    this.access = { ...access, timeoutMs: timeoutOf(access) * TRANSFER_ALLOWANCE };
  }

  /** Shows the files as one message. The SDK's `uploadV2` makes the same calls, but cannot be paced. */
  async share(files: readonly Attachment[], place: Place, priority: Priority): Promise<void> {
    const uploaded: { id: string; title: string }[] = [];
    for (const file of files) uploaded.push({ id: await this.upload(file, priority), title: file.name });
    const [first, ...rest] = uploaded;
    if (first === undefined) return;
    const channel_id = place.channel;
    const where = place.thread === undefined ? { channel_id } : { channel_id, thread_ts: place.thread };
    await this.pacer.call('files.completeUploadExternal', priority, () =>
      this.web.files.completeUploadExternal({ files: [first, ...rest], ...where }),
    );
  }

  uploadOf({ name, size, url_private }: SharedFile): Upload {
    const read = async (): Promise<Uint8Array> => {
      const headers = { authorization: `Bearer ${this.access.botToken}` };
      for (let [address, hops] = [url_private, 0]; hops <= MOST_REDIRECTS; hops += 1) {
        const { status, headers: answer, body } = await fetchFromSlack(address, { headers }, this.access);
        if (status === 200) return new Uint8Array(body);
        if (status !== 302) throw httpFailure(status);
        // Enterprise Grid sends us on to another of Slack's file hosts. A token that may not read goes to the sign-in page.
        const next = new URL(answer.get('location') ?? '/', address);
        if (!next.pathname.startsWith('/files-pri')) break;
        address = next.href;
      }
      throw new ChatError('forbidden', 'Slack withheld the file. The app needs files:read.');
    };
    return { name, size, read };
  }

  private async upload({ name, bytes, alt }: Attachment, priority: Priority): Promise<string> {
    // Slack refuses a file of no length.
    const body = bytes.length > 0 ? Buffer.from(bytes) : Buffer.from('\n');
    const request = { filename: name, length: body.length, ...(alt ? { alt_txt: alt.slice(0, 1000) } : {}) };
    const slot = uploadSlotSchema.parse(
      await this.pacer.call('files.getUploadURLExternal', priority, () => this.web.files.getUploadURLExternal(request)),
    );
    const init = { method: 'POST', headers: { 'content-type': 'application/octet-stream' }, body };
    const { status } = await fetchFromSlack(slot.upload_url, init, this.access);
    if (status !== 200) throw httpFailure(status);
    return slot.file_id;
  }
}
