/** Stop at each commit and each send, restart, and get the same game. */
import { describe, expect, it } from 'vitest';
import { COMMANDS } from '../../commands/index.js';
import { seeded } from '../../src/base/random.js';
import { SECOND } from '../../src/base/time.js';
import { Bot } from '../../src/bot/bot.js';
import type { ChatPort } from '../../src/chat/port.js';
import { memoryStore } from '../../src/store/memory-store.js';
import type { Store } from '../../src/store/store.js';
import { Rig, type User } from '../bot/rig.js';
import { sized } from '../size.js';

/** One process's life. From the chosen effect on, nothing that it does reaches the world. */
class Life {
  effects = 0;
  dead = false;

  constructor(private readonly fatal: { effect: number; lands: boolean } | null) {}

  guard<T extends object>(target: T, writes: string[]): T {
    return new Proxy(target, {
      get: (real, name) => {
        const member = Reflect.get(real, name);
        if (typeof member !== 'function') return member;
        if (!writes.includes(String(name))) return member.bind(real);
        return async (...args: unknown[]) => {
          const fatal = !this.dead && this.effects++ === this.fatal?.effect;
          const lands = !this.dead && (!fatal || this.fatal?.lands);
          this.dead ||= fatal;
          const result = lands ? await member.apply(real, args) : undefined;
          if (this.dead) throw new Error('The process is dead.');
          return result;
        };
      },
    });
  }
}

class MortalRig extends Rig {
  life = new Life(null);

  override async boot() {
    const { life, world } = this;
    const { streams, receipts } = world.store;
    const store: Store = {
      ...world.store,
      streams: life.guard(streams, ['append', 'settle']),
      receipts: life.guard(receipts, ['save']),
    };
    const port: ChatPort = life.guard(this.chat, ['send', 'edit', 'openThread']);
    this.bot = new Bot({ ...world, store }, [port], COMMANDS);
    await this.bot.start();
    await this.bot.idle();
  }
}

/** One step of a fixed way of playing. Someone whose click was lost sees the same card, and tries again. */
async function nudge(user: User, helped: boolean) {
  const pending = await user.pending();
  if (!pending?.clock) return;
  if (pending.kind === 'answer') await user.press(pending.turn % 2 === 0 ? 'Accept' : 'Decline');
  else if (!helped) await user.type(`/chips offer 1 green for ${6 + (pending.turn % 3)} red`);
  else if (user.find('Delegate this')) await user.press('Delegate this');
}

async function playThrough(fatal: ConstructorParameters<typeof Life>[0]) {
  // Chance is fixed afresh for each draw, so that a command which is tried twice draws the same.
  let draws = seeded(7);
  const rig = new MortalRig({ store: memoryStore(), random: () => draws() });
  rig.life = new Life(fatal);
  const first = rig.life;
  await rig.boot();
  const users = [rig.user('Alpha'), rig.user('Beta')];
  for (let step = 0; ; step += 1) {
    if (step > 600) throw new Error('The game does not end.');
    if (rig.life.dead) {
      rig.life = new Life(null);
      await rig.restart(60 * SECOND);
    }
    const [table] = await rig.tables();
    draws = table?.game ? () => 0.25 : seeded(table ? 8 : 7);
    if (table === undefined) await users[0].type('/chips play bots=1 colors=2 level=medium assistant=bayesian');
    else if (table.game === null) {
      await rig.services.people.meet({ ...users[1].sender, space: 'guild' }, 'Beta');
      draws = seeded(9);
      await users[1].press('Join');
    } else if (table.end === null) for (const [index, user] of users.entries()) await nudge(user, index === 1);
    if (!rig.life.dead) await rig.pass(5 * SECOND);
    if (table?.end && !rig.life.dead) break;
  }
  await rig.bot.stop();
  const { game } = await rig.table();
  const moves = game.decisions.map(({ turn, seat, made }) => ({ turn, seat, move: made?.move, actor: made?.actor }));
  const told = [
    rig.publicText.match(/Turn \d of 9|Game over/g),
    ...users.map((user) => user.text.match(/Game over|Your review/g)),
  ];
  const behind = await rig.world.store.streams.due(rig.clock.now(), ['discord']);
  return {
    effects: first.effects,
    died: first.dead,
    outcome: { turns: game.turns, moves, told: told.map((each) => [...new Set(each)].sort()), behind },
  };
}

describe.each([
  ['before', false],
  ['after', true],
])('a stop just %s each commit and each send', (_, lands) => {
  it('ends in the same game, with everyone told', async () => {
    const whole = await playThrough(null);
    expect(whole.effects).toBeGreaterThan(100);
    expect(whole.outcome.turns.some(({ partner }) => partner !== null)).toBe(true);
    expect(new Set(whole.outcome.moves.map(({ actor }) => actor))).toEqual(
      new Set(['player', 'delegate', 'bot', 'forced']),
    );
    for (let effect = lands ? 0 : sized(6, 0); effect < whole.effects; effect += sized(13, 1)) {
      const { died, outcome } = await playThrough({ effect, lands });
      expect({ effect, died, ...outcome }).toEqual({ effect, died: true, ...whole.outcome });
    }
  });
});
