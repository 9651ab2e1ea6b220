/** Runs simulated people through a live class, a homework, or a course of both. */
import { HOUR, MINUTE, SECOND } from '../base/time.js';
import type { Card } from '../chat/card.js';
import { buttonsOf } from '../chat/plain-text.js';
import { HOMEWORK } from '../classroom/presets.js';
import type { Protocol } from '../classroom/protocol.js';
import { type Classroom, liveTables, presentIn } from '../classroom/state.js';
import { welcomeStep } from '../classroom/steps.js';
import { classButtonId } from '../screens/ids/class-ids.js';
import type { Store } from '../store/store.js';
import { type RehearsalPlan, Stage } from './stage.js';
import type { SimulatedStudent } from './student.js';

/** The simulated host finishes a class that runs this long past its clocks. */
const HOST_PATIENCE = 3 * HOUR;
/** Real homework is open for days. Nothing would happen in most of them, and even a fast clock would take a while. */
const HOMEWORK_LASTS = 3 * HOUR;

export interface Rehearsed {
  /** In memory. The real database is never opened. */
  readonly store: Store;
  readonly classroom: Classroom;
  readonly now: number;
}

export interface RehearsedCourse extends Omit<Rehearsed, 'classroom'> {
  readonly classes: readonly Classroom[];
  /** What the host got by pressing Gradebook, and Week by week. */
  readonly gradebook: Card;
  readonly weeks: Card;
}

/** Whoever has dropped out of one class does not come to the next. */
function stillComing({ cast }: Stage): SimulatedStudent[] {
  return cast.filter(({ patience }) => patience > 0);
}

async function runLesson(stage: Stage, protocol: Protocol): Promise<Classroom> {
  const { clock, services, plan } = stage;
  const [id, openedAt, cast] = [await stage.open({ protocol }), clock.now(), stillComing(stage)];
  const prompt = Math.max(1, cast.length - plan.late);
  for (const student of cast.slice(0, prompt)) stage.joinLater(services.random() * MINUTE, student, id);
  const allReady = (classroom: Classroom): boolean =>
    presentIn(classroom).filter((each) => welcomeStep(classroom, each).kind === 'ready').length === prompt;
  await stage.runUntil(id, allReady, HOUR);
  await stage.hostTypes('/chips class start');
  for (const student of cast.slice(prompt)) stage.joinLater((0.2 + 3 * services.random()) * MINUTE, student, id);
  const stalled = (classroom: Classroom): boolean =>
    presentIn(classroom).length === 0 && clock.now() > openedAt + HOUR && liveTables(classroom).length === 0;
  const longest = protocol.modes.length * 9 * (protocol.offerSeconds + protocol.answerSeconds) * SECOND + HOST_PATIENCE;
  const { end } = await stage.runUntil(id, (classroom) => classroom.end !== null || stalled(classroom), longest);
  if (end === null) await stage.hostTypes('/chips class finish');
  return stage.runUntil(id, (classroom) => classroom.end !== null, HOUR);
}

async function runHomework(stage: Stage, protocol: Protocol): Promise<Classroom> {
  const { chat, services } = stage;
  const id = await stage.open({
    protocol: { ...protocol, deals: HOMEWORK.deals },
    homework: { ms: HOMEWORK_LASTS, puzzles: null, hasModel: false },
  });
  const [play, pressed] = [classButtonId(id, 'play'), new Set<string>()];
  const byUser = new Map(stage.cast.map((student) => [student.sender.userId, student]));
  chat.listen((message) => {
    const [student, button] = [
      byUser.get(message.reader ?? ''),
      buttonsOf(message.card).find((each) => each.id === play),
    ];
    const key = `${message.reader}:${button?.label}`;
    if (student === undefined || student.patience <= 0 || button === undefined || pressed.has(key)) return;
    pressed.add(key);
    stage.later(services.random() * 5 * MINUTE, () => chat.act(student.sender, { kind: 'click', id: play }, message));
  });
  for (const student of stillComing(stage)) stage.joinLater(services.random() * HOUR, student, id);
  const isOver = (classroom: Classroom): boolean => classroom.wrappedAt !== null && liveTables(classroom).length === 0;
  return stage.runUntil(id, isOver, HOMEWORK_LASTS + HOUR);
}

async function onStage<T>(
  plan: RehearsalPlan,
  run: (stage: Stage) => Promise<T>,
): Promise<T & Omit<Rehearsed, 'classroom'>> {
  const stage = new Stage(plan);
  await stage.bot.start();
  const result = await run(stage);
  await stage.bot.stop();
  return { ...result, store: stage.services.store, now: stage.clock.now() };
}

export function rehearse(plan: RehearsalPlan): Promise<Rehearsed> {
  return onStage(plan, async (stage) => ({ classroom: await runLesson(stage, plan.protocol) }));
}

export function rehearseHomework(plan: RehearsalPlan): Promise<Rehearsed> {
  return onStage(plan, async (stage) => ({ classroom: await runHomework(stage, plan.protocol) }));
}

async function hostPresses({ chat, host }: Stage, id: string): Promise<Card> {
  await chat.act(host, { kind: 'click', id });
  const reply = [...chat.messages.values()].findLast(({ reader }) => reader === host.userId);
  if (reply === undefined) throw new Error('The rehearsed host got no reply.');
  return reply.card;
}

/** The plan's class, then the usual homework, then the plan's class again. */
export function rehearseCourse(plan: RehearsalPlan): Promise<RehearsedCourse> {
  const weeks = [
    [runLesson, plan.protocol],
    [runHomework, HOMEWORK],
    [runLesson, plan.protocol],
  ] as const;
  return onStage(plan, async (stage) => {
    const classes: Classroom[] = [];
    for (const [run, protocol] of weeks) {
      classes.push(await run(stage, { ...protocol, title: `Week ${classes.length + 1}` }));
      await stage.hostTypes('/chips class course Simulated course');
      await stage.bot.idle();
    }
    const desk = classes.at(-1)?.id ?? '';
    return {
      classes,
      gradebook: await hostPresses(stage, classButtonId(desk, 'gradebook')),
      weeks: await hostPresses(stage, classButtonId(desk, 'weeks')),
    };
  });
}
