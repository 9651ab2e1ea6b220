import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Command } from 'commander';
import { isLoopback } from '../platforms/web/address.js';
import { wholeNumberFrom } from './agent-options.js';
import { loadSettings } from './settings.js';

const USUAL_PORT = 3210;
const REHEARSED_PLAYERS = 30;

/** In a process of its own, as a rehearsal would hold up every live game. */
async function rehearse(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'chiptable-rehearsal-'));
  const args = ['rehearse', '--players', String(REHEARSED_PLAYERS), '--out', folder];
  try {
    await promisify(execFile)(process.execPath, [fileURLToPath(new URL('./main.js', import.meta.url)), ...args]);
    return await readFile(join(folder, 'debrief.html'), 'utf8');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import('open');
  // A server has no browser to open, and the address is printed all the same.
  (await open(url).catch(() => null))?.on('error', () => {});
}

async function run({ port, open }: { readonly port?: number; readonly open: boolean }): Promise<void> {
  const settings = loadSettings();
  const [{ serve }, { WebPort }] = await Promise.all([import('./serve.js'), import('../platforms/web/port.js')]);
  const { WEB_HOST: host, WEB_URL: url } = settings;
  // Whoever can reach a private demo sits at this machine, and may host. Any other needs a host link.
  const key = isLoopback(host) && url === undefined ? null : (settings.WEB_HOST_KEY ?? randomBytes(16).toString('hex'));
  const options = { host, url, port: port ?? settings.WEB_PORT ?? USUAL_PORT, walkIns: true, rehearse };
  let web: InstanceType<typeof WebPort>;
  await serve(
    { ...settings, LOG_LEVEL: process.env.LOG_LEVEL ? settings.LOG_LEVEL : 'warn' },
    {
      async ports(log) {
        web = new WebPort({ ...options, log, hosts: key === null ? 'anyone' : { key } });
        return [web];
      },
      onReady() {
        const hostLink = key === null ? null : `${web.url}/#host=${key}`;
        process.stdout.write(`Chiptable is at ${web.url}/\n${hostLink ? `To host a class, open ${hostLink}\n` : ''}`);
        process.stderr.write('Press Ctrl-C to stop.\n');
        if (open) void openBrowser(hostLink ?? `${web.url}/`);
      },
    },
  );
}

export function addDemo(program: Command): void {
  program
    .command('demo')
    .description('serve the browser table, with no token, and open it')
    .option('--port <n>', `the port (default: ${USUAL_PORT}; 0 takes any that is free)`, wholeNumberFrom(0, 65_535))
    .option('--no-open', 'only print the address')
    .action(run);
}
