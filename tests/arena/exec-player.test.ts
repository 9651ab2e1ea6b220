import { expect, it, onTestFinished } from 'vitest';
import { ExecPlayer } from '../../src/arena/exec-player.js';
import { trade } from '../agents/views.js';
import { program } from './programs.js';

const OPENING = { seat: 0, values: { green: 50, red: 20 }, turns: [] } as const;

function playerFor(command: string, timeoutMs = 120_000) {
  const player = new ExecPlayer('exec:test', command, timeoutMs);
  onTestFinished(() => player.kill());
  return player;
}

const onRequest = (script: string) => program(`process.stdin.once('data', () => { ${script} })`);

it('reads a move that comes in pieces, with blank lines, Windows endings and extra fields', async () => {
  const pieces = onRequest(
    `process.stdout.write('\\r\\n{"why":"no",'); setTimeout(() => process.stdout.write('"accept":false}\\r\\n'), 20)`,
  );
  expect(await playerFor(pieces).move({ ...OPENING, seat: 1, offer: trade(1, 'red', 1, 'green') })).toEqual({
    accept: false,
  });
});

it.each([
  [`console.log('thinking...')`, 'wrote a line that is not JSON (thinking...). Logs belong on standard error'],
  [`console.log('{"accept":true}')`, 'had to propose, and wrote {"accept":true} (offer: '],
  [`console.log('${JSON.stringify({ offer: trade(-1, 'red', 1, 'green') })}')`, 'offer.give.count'],
  [`process.stdout.write('x'.repeat(200000))`, 'wrote a line longer than 100000 characters'],
  ['process.exit(3)', 'ended with exit code 3 before it replied'],
])('faults a program that runs %s', async (script, message) => {
  await expect(playerFor(onRequest(script)).move(OPENING)).rejects.toThrow(message);
});

it('faults a second reply to one request', async () => {
  const player = playerFor(onRequest(`console.log('{"offer":null}\\n{"offer":null}')`));
  await player.move(OPENING);
  await expect(player.move(OPENING)).rejects.toThrow('wrote a line that nobody asked for');
});

it('gives up on a program that hangs', async () => {
  await expect(playerFor(program('setInterval(() => {}, 1000)'), 100).move(OPENING)).rejects.toThrow(
    'did not reply within 0.1 s',
  );
});
