import { execFile } from 'node:child_process';
import { delimiter, join, resolve } from 'node:path';
import { scratchFolder } from '../store/databases.js';

export const ROOT = resolve(import.meta.dirname, '../..');

/** npm and Vitest hand their own settings to what they run, and a stranger's shell has none. Nor has it our tokens. */
const OURS =
  /^(npm_(?!config_(registry|cache|userconfig)$)|VITEST|FULL_SIZE$|INIT_CWD$|NODE_ENV$|(DISCORD|SLACK|GEMINI|OPENAI|DATABASE)_)/;

export function run(cwd: string, command: string, args: string[], firstOnPath: string[] = []) {
  const inherited = Object.entries(process.env).filter(([name]) => !OURS.test(name));
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const env = { ...Object.fromEntries(inherited), PATH: [...firstOnPath, ...folders].join(delimiter) };
  return new Promise<string>((done, fail) => {
    const child = execFile(command, args, { cwd, env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      if (error === null) done(stdout);
      else fail(new Error(`${command} ${args.join(' ')} failed:\n${stdout.slice(-6000)}\n${stderr.slice(-6000)}`));
    });
    child.stdin.end();
  });
}

/** What is committed, with its packages installed and nothing built. */
export async function freshClone(firstOnPath: string[] = []) {
  const folder = join(scratchFolder(), 'chiptable');
  await run(ROOT, 'git', ['clone', '--quiet', ROOT, folder]);
  await run(folder, 'npm', ['ci', '--no-audit', '--no-fund'], firstOnPath);
  return folder;
}
