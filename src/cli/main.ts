#!/usr/bin/env node
import { Command } from 'commander';
import { UserError } from '../chat/user-error.js';
import { VERSION } from '../ops/version.js';
import { addAgent } from './agent.js';
import { addBackup } from './backup.js';
import { addDb } from './db.js';
import { addDemo } from './demo.js';
import { addDoctor } from './doctor.js';
import { addExport } from './export.js';
import { addPlay } from './play.js';
import { addPower } from './power.js';
import { addPreregister } from './preregister.js';
import { addRehearse } from './rehearse.js';
import { refuseRepeatedFlags } from './repeated-flags.js';
import { addReview } from './review.js';
import { addRoster } from './roster.js';
import { addScore } from './score.js';
import { addSetup } from './setup.js';
import { addSimulate } from './simulate.js';
import { addStart } from './start.js';
import { addWorker } from './worker.js';

const FILE_TROUBLE: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder, not a file',
  ENOTDIR: 'part of that path is a file, not a folder',
  EEXIST: 'a file is in the way',
  EACCES: 'permission was refused',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

function explain(error: unknown): string {
  if (error instanceof UserError) return error.message;
  const { code, path, message } = error as NodeJS.ErrnoException;
  const trouble = FILE_TROUBLE[code ?? ''];
  // `npm run` moves to the checkout's root, so a relative path may not start where its writer stands.
  const moved = code === 'ENOENT' && (process.env.INIT_CWD ?? process.cwd()) !== process.cwd();
  if (trouble !== undefined)
    return `Cannot use ${path ?? 'that file'}: ${trouble}.${moved ? ` Paths start from ${process.cwd()}.` : ''}`;
  return process.env.LOG_LEVEL === 'debug' && error instanceof Error ? (error.stack ?? message) : message;
}

// A reader such as `head` may close the pipe before we are done.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

const program = new Command('chiptable')
  .description('A chip bargaining game for Discord, Slack, the browser and the terminal.')
  .version(VERSION);

// Each subcommand imports its heavy parts inside its action, so that the others start quickly.
addStart(program);
addPlay(program);
addDemo(program);
addDoctor(program);
addSetup(program);
addRehearse(program);
addPower(program);
addPreregister(program);
addExport(program);
addScore(program);
addReview(program);
addAgent(program);
addSimulate(program);
addRoster(program);
addBackup(program);
addDb(program);
addWorker(program);
refuseRepeatedFlags(program);

try {
  await program.parseAsync();
} catch (error) {
  process.stderr.write(`${explain(error)}\n`, () => process.exit(1));
}
