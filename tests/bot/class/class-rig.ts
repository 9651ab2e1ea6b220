import { SECOND } from '../../../src/base/time.js';
import type { World } from '../../../src/bot/context/services.js';
import { buttonsOf } from '../../../src/chat/plain-text.js';
import { parseClassId } from '../../../src/screens/ids/class-ids.js';
import { Rig, type User } from '../rig.js';

/** Answers every question in front of a student with its first choice. With `poll: false` it stops at the poll. */
export async function answerAll(user: User, { poll = true } = {}) {
  for (;;) {
    const steps = user.inbox.flatMap((message) =>
      buttonsOf(message.card).map(({ id }) => ({ message, id, click: parseClassId(id) })),
    );
    const next = steps.find(({ click }) => {
      if (click?.kind === 'student') return click.verb === 'agree' || click.verb === 'ready';
      return click?.kind === 'answer' ? click.answer.value !== 'written' : poll && click?.kind === 'prefer';
    });
    if (next === undefined || (await user.click(next)).includes('already answered')) return;
  }
}

export class Lesson {
  readonly students: User[] = [];

  constructor(
    readonly rig: Rig,
    readonly host: User,
  ) {}

  /** Opens a class, and brings this many students through the welcome. */
  static async open(count: number, options = '', protocol: object | null = null, world: Partial<World> = {}) {
    const rig = await Rig.start(world);
    const lesson = new Lesson(rig, rig.user('Host'));
    await lesson.host.type(`/chips class open ${options}`);
    if (protocol)
      await lesson.host.fill(
        'Change protocol',
        {},
        { file: { name: 'protocol.json', text: JSON.stringify(protocol) } },
      );
    for (let index = 0; index < count; index += 1) await answerAll(await lesson.arrive());
    return lesson;
  }

  static async started(...args: Parameters<typeof Lesson.open>) {
    const lesson = await Lesson.open(...args);
    await lesson.host.type('/chips class start');
    return lesson;
  }

  async arrive(user = this.rig.user(`Student ${this.students.length + 1}`)) {
    this.students.push(user);
    await user.press('Join');
    return user;
  }

  /** Uploads a class list, and saves it as it was read. Gives the attendance. */
  async list(text: string) {
    await this.host.fill('Class list', {}, { file: { name: 'class.csv', text } });
    return this.host.press('Save list');
  }

  async classroom() {
    const [head] = await this.rig.world.store.streams.list({ kind: 'class', limit: 1 });
    const classroom = head && (await this.rig.services.classes.read(head.id));
    if (!classroom) throw new Error('There is no class.');
    return classroom;
  }

  async participant(user: User) {
    return (await this.classroom()).participants.get(await user.id());
  }

  /** The three at a student's table, in the order they propose. */
  async tableOf(user: User) {
    const chairs = (await user.table())?.game?.chairs ?? [];
    const ids = await Promise.all(this.students.map((each) => each.id()));
    return chairs.map(({ person }) => this.students[ids.indexOf(person ?? '')]);
  }

  /** These students move and answer until the test is met. A proposer offers a trade, and responders take it. */
  async playUntil(done: () => Promise<unknown>, users = this.students, { poll = true } = {}) {
    for (let guard = 0; !(await done()); guard += 1) {
      if (guard > 600) throw new Error('The class has stalled.');
      for (const user of users) {
        const pending = await user.pending();
        if (pending?.clock)
          await user.type(pending.kind === 'offer' ? '/chips offer 1 green for 1 red' : '/chips accept');
        if (pending?.clock && (await user.pending())?.draft) await user.press('Send anyway');
        await answerAll(user, { poll });
      }
      await this.rig.pass(2 * SECOND);
    }
  }

  playOut(users = this.students) {
    return this.playUntil(async () => (await this.classroom()).end, users);
  }

  playToPoll(users = this.students) {
    return this.playUntil(async () => users.every((user) => user.find('No AI')), users, { poll: false });
  }
}

/** Starts a student's next game of homework, passes and declines to its end, and answers any question. */
export async function playHomework(rig: Rig, user: User) {
  await rig.pass(SECOND);
  await user.press(/^Play game/);
  await rig.playOut([user]);
  await answerAll(user);
}

/** Lets a long time pass with the bot stopped, which skips its polls. */
export async function jump(rig: Rig, ms: number) {
  await rig.restart(ms);
  await rig.pass(SECOND);
}
