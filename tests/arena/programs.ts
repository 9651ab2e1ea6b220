import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

const SERVE = `const serve = (reply) => require('node:readline').createInterface(process.stdin)
  .on('line', (line) => console.log(JSON.stringify(reply(JSON.parse(line)))));`;

/** The command that runs this script, in which `serve(reply)` speaks the agent protocol. */
export function program(script: string) {
  const folder = mkdtempSync(join(tmpdir(), 'chiptable-agent-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'agent.cjs'), `${SERVE}\n${script}`);
  return `"${process.execPath}" "${join(folder, 'agent.cjs')}"`;
}
