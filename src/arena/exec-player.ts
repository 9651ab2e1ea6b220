import { type ChildProcessByStdio, spawn, spawnSync } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { z } from 'zod';
import type { Move } from '../game/offer.js';
import { offerSchema } from '../game/schemas.js';
import type { SeatView } from '../game/view.js';
import { Foul, type Player } from './match.js';

const LONGEST_REPLY = 100_000;
/** How long a program has to tidy up once its input ends. */
const GRACE_MS = 2_000;

const proposalSchema = z.object({ offer: offerSchema.nullable() });
const answerSchema = z.object({ accept: z.boolean() });

function quoted(line: string): string {
  const printable = line.trim().replace(/\p{Cc}/gu, ' ');
  return printable.length > 120 ? `${printable.slice(0, 120)}…` : printable;
}

function readMove(line: string, view: SeatView): Move {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    throw new Foul(`wrote a line that is not JSON (${quoted(line)}). Logs belong on standard error`);
  }
  const parsed = view.offer === undefined ? proposalSchema.safeParse(json) : answerSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const task = view.offer === undefined ? 'propose' : 'answer';
  const why = [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
  throw new Foul(`had to ${task}, and wrote ${quoted(line)} (${why})`);
}

/** Any program that reads a view on each line of its input and writes a move on each line of its output. */
export class ExecPlayer implements Player {
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #ended: Promise<void>;
  #waiting: { resolve(line: string): void; reject(foul: Foul): void } | null = null;
  #foul: Foul | null = null;
  #partial = '';

  constructor(
    readonly name: string,
    command: string,
    private readonly timeoutMs: number,
  ) {
    // A process group of its own lets us end whatever the shell started.
    this.#child = spawn(command, {
      shell: true,
      stdio: ['pipe', 'pipe', 'inherit'],
      detached: process.platform !== 'win32',
    });
    // A broken pipe means that the program has ended, which `close` reports with its exit code.
    this.#child.stdin.on('error', () => {});
    this.#child.stdout.setEncoding('utf8').on('data', (chunk: string) => this.#read(chunk));
    this.#ended = new Promise((resolve) => {
      this.#child.on('error', (error) => {
        this.#fail(`could not be started (${error.message})`);
        resolve();
      });
      this.#child.on('close', (code, signal) => {
        const how = code === null ? `by ${signal}` : `with exit code ${code}`;
        this.#fail(code === 127 ? 'could not be started: there is no such command' : `ended ${how} before it replied`);
        resolve();
      });
    });
  }

  async move(view: SeatView): Promise<Move> {
    if (this.#foul !== null) throw this.#foul;
    const late = `did not reply within ${this.timeoutMs / 1000} s. It must end each move with a newline and flush its output`;
    const timer = setTimeout(() => this.#fail(late), this.timeoutMs);
    try {
      const line = await new Promise<string>((resolve, reject) => {
        this.#waiting = { resolve, reject };
        this.#child.stdin.write(`${JSON.stringify(view)}\n`);
      });
      return readMove(line, view);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Ends its input, waits a moment for it to leave, then kills what remains. */
  async close(): Promise<void> {
    this.#child.stdin.end();
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([
      this.#ended,
      new Promise((resolve) => {
        timer = setTimeout(resolve, GRACE_MS);
      }),
    ]);
    clearTimeout(timer);
    this.kill();
  }

  kill(): void {
    const { pid } = this.#child;
    this.#fail('was stopped');
    this.#child.stdout.destroy();
    if (pid === undefined) return;
    try {
      if (process.platform !== 'win32') process.kill(-pid, 'SIGKILL');
      else if (this.#child.exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    } catch {
      // The whole group has already ended.
    }
  }

  #read(chunk: string): void {
    if (this.#foul !== null) return;
    const lines = (this.#partial + chunk).split('\n');
    this.#partial = lines.pop() ?? '';
    for (const line of lines.filter((each) => each.trim() !== '')) {
      if (this.#waiting === null) this.#fail(`wrote a line that nobody asked for (${quoted(line)})`);
      this.#waiting?.resolve(line);
      this.#waiting = null;
    }
    if (this.#partial.length > LONGEST_REPLY) this.#fail(`wrote a line longer than ${LONGEST_REPLY} characters`);
  }

  #fail(why: string): void {
    this.#foul ??= new Foul(why);
    this.#waiting?.reject(this.#foul);
    this.#waiting = null;
  }
}
