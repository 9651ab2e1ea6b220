/**
 * Plays a few simulated games into a new SQLite file, and writes it with its bundle for later versions to open.
 * Run it once for each release that stores something new: make-fixture.ts tests/fixtures/VERSION
 */
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Model } from '../src/agents/model.js';
import { MINUTE } from '../src/base/time.js';
import { issuePass } from '../src/bot/context/guests/passes.js';
import { writeBundle } from '../src/cli/write-bundle.js';
import { openStore } from '../src/store/open-store.js';
import { answerAll, Lesson, playHomework } from '../tests/bot/class/class-rig.js';
import { finish } from '../tests/bot/practice/practice-rig.js';
import { Rig } from '../tests/bot/rig.js';

const folder = process.argv[2];
if (folder === undefined) throw new Error('Name the folder to write.');
const file = join(mkdtempSync(join(tmpdir(), 'chiptable-')), 'chiptable.db');
const model: Model = {
  name: 'simulated',
  complete: async () => ({
    text: '{"words":"A simulated reason."}',
    failure: null,
    latencyMs: 1,
    inputTokens: 1,
    outputTokens: 1,
  }),
};
const store = await openStore(`file:${file}`);
const rig = new Rig({ store, model });
await rig.boot();

const pupil = rig.user('Pupil');
await pupil.type('/chips practice size');
await pupil.press('Show the answer');
await pupil.type('/chips daily');
await pupil.press('Play today’s deal');
await finish(rig, pupil);

const homework = new Lesson(rig, rig.user('Tutor'));
await homework.host.type('/chips class homework title=Week 1 games=2 course=Simulated course');
await homework.list('Name,Email\nPupil,pupil@example.org');
await answerAll(await homework.arrive(pupil));
await playHomework(rig, pupil);
await issuePass(rig.services, 'link', { streamId: (await homework.classroom()).id });

await rig.pass(MINUTE);
const lesson = new Lesson(rig, rig.user('Host'));
const protocol = {
  modes: ['all'],
  arms: [{ name: 'plain' }, { name: 'veto', vetoSeconds: 10 }],
  closing: [{ kind: 'text', id: 'comment', text: 'Why?' }],
  pay: { baseCents: 100, bonus: 'random', rate: 1 },
};
await lesson.host.type('/chips class open');
await lesson.host.fill('Change protocol', {}, { file: { name: 'protocol.json', text: JSON.stringify(protocol) } });
await lesson.list('Student 1\nStudent 2\nStudent 3');
const [first, second] = [await lesson.arrive(), await lesson.arrive()];
for (const student of lesson.students) await answerAll(student);
for (const button of ['Start', 'Pause', 'Resume']) await lesson.host.press(button);
await second.type('/delegate');
await lesson.playToPoll();
await first.press('No AI');
await first.fill('Write an answer', { words: 'A simulated answer.' });
await lesson.playOut();
const classId = (await lesson.classroom()).id;

await rig.pass(MINUTE);
const [proposer, responder] = await rig.trio('pace=slow veto=10', ['Live 1', 'Live 2', 'Live 3']);
await proposer?.type('/chips coach 2 green for 9 red');
await proposer?.type('/chips offer 1 green for 9 red');
await responder?.press('Accept');
await rig.bot.stop();

await writeBundle(store, { classId, now: rig.clock.now(), simulated: true }, join(folder, 'bundle'));
await store.close();
writeFileSync(join(folder, 'chiptable.db.gz'), gzipSync(readFileSync(file)));
