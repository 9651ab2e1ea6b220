import { readFile, stat } from 'node:fs/promises';
import { UserError } from '../chat/user-error.js';
import type { PresetName, Protocol } from '../classroom/protocol.js';
import { requireFile } from './bad-input.js';

/** Reads the file of `--protocol`. `fallback` is the preset of a file that names none. */
export async function protocolInFile(file: string, fallback: PresetName): Promise<Protocol> {
  const { LARGEST_PROTOCOL_BYTES, readProtocol } = await import('../classroom/protocol-file.js');
  await requireFile(file);
  if ((await stat(file)).size > LARGEST_PROTOCOL_BYTES)
    throw new UserError(`${file} is over ${LARGEST_PROTOCOL_BYTES / 1000} kB, the most for a protocol.`);
  const reading = readProtocol(await readFile(file), fallback);
  if ('problem' in reading) throw new UserError(`${file}: ${reading.problem}`);
  return reading.protocol;
}
