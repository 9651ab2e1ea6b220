import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chosenOptions, play } from '../../commands/chips/play.js';
import { COMMANDS } from '../../commands/index.js';
import { newId } from '../base/crypto-random.js';
import { HOUR } from '../base/time.js';
import { Bot } from '../bot/bot.js';
import { streamOf } from '../bot/context/services.js';
import { parseCommand } from '../chat/parse-command.js';
import { UserError } from '../chat/user-error.js';
import { TERMINAL_PLACE, TerminalPort } from '../platforms/terminal/port.js';
import { commandProblemWords } from '../screens/command-problems.js';
import { CASUAL } from '../table/events.js';
import { offersHelp, type TableOptions } from '../table/options.js';
import { pendingFor, seatOf, type Table } from '../table/state.js';
import { openLog } from './log.js';
import type { Settings } from './settings.js';
import { closeWorld, openWorld } from './wiring.js';

const HINT =
  'Type a number to choose, an offer like "3 red for 2 green", or help. Ctrl+C stops, and the game waits for you.\n';

const HELP = `
A number            presses that button
3 red for 2 green   makes an offer. Also: accept, decline, pass
advise              asks for a suggestion
hint, why           give a clue about the others, or the reasons for advice
coach 3 red for 2 green, coach accept
                    asks about your own move
delegate            hands over a move. Also: delegate game, delegate off
status, rules       show your card, or how to play
review, stats       go through your last game, or your progress
practice, daily     give you a puzzle, or the deal of the day
leave               drops this game
quit                stops, and the game waits for you
`;

function optionsFrom(words: readonly string[], hasModel: boolean, interactive: boolean): TableOptions {
  const spec = {
    ...play,
    path: ['play'],
    options: play.options.filter(({ name }) => name !== 'bots' && name !== 'pace'),
  };
  const parsed = parseCommand([spec], `play ${words.join(' ')}`);
  if ('problem' in parsed) throw new UserError(commandProblemWords(parsed.problem).replace('/play', 'chiptable play'));
  // Nobody is kept waiting here, so the clocks are long.
  const options = { ...chosenOptions(parsed.options, hasModel), offerMs: HOUR, answerMs: HOUR };
  if (interactive) return options;
  if (offersHelp(options.mode, 'delegate')) return { ...options, botPauseMs: 0, vetoMs: 0 };
  throw new UserError(
    `With no terminal the Delegate plays your seat, and mode=${options.mode} has none. Add --interactive to pipe in moves.`,
  );
}

class TerminalGame {
  constructor(
    private readonly bot: Bot,
    private readonly port: TerminalPort,
    private readonly person: string,
  ) {}

  /** The game that was left unfinished, or that Rematch has opened. */
  async current(): Promise<Table | null> {
    const { store, tables } = this.bot.services;
    const [head] = await store.streams.list({ kind: 'table', members: [this.person], ended: false, limit: 1 });
    return head === undefined ? null : tables.read(head.id);
  }

  /** Waits until the player has something to decide, or the game is over. */
  async settled(): Promise<Table | null> {
    for (;;) {
      await this.bot.idle();
      const table = await this.current();
      const seat = seatOf(table?.game ?? null, this.person);
      const pending = table && seat !== null ? pendingFor(table, seat) : null;
      const chair = seat === null ? undefined : table?.game?.chairs[seat];
      if (
        table === null ||
        (pending && (pending.veto || (pending.clock && chair?.away === null && chair.delegate === 'off')))
      ) {
        await this.bot.idle();
        return table;
      }
      await sleep(50);
    }
  }

  /** Piped moves are each given when there is something to decide. A person types when they like. */
  async converse(): Promise<void> {
    const typed = process.stdin.isTTY === true;
    const reader = createInterface({ input: process.stdin, output: typed ? process.stdout : undefined, prompt: '' });
    reader.on('SIGINT', () => reader.close());
    for await (const line of reader) {
      if (/^\s*(quit|exit|q)\s*$/i.test(line)) break;
      if (!typed) await this.settled();
      if (/^\s*(help|\?)\s*$/i.test(line)) process.stdout.write(HELP);
      else await this.port.type(line);
    }
    reader.close();
    if (!typed) await this.settled();
  }
}

export async function playInTerminal(
  settings: Settings,
  words: readonly string[],
  interactive: boolean,
  /** A command to begin with, such as `daily`, in place of a new game. */
  opening?: string,
): Promise<void> {
  const world = await openWorld(
    settings,
    openLog(settings.LOG_LEVEL === 'info' ? 'error' : settings.LOG_LEVEL, settings),
  );
  const write = (text: string): void => void process.stdout.write(text);
  // Unattended games each have a player of their own, so that two at once do not meet.
  const userId = interactive ? 'player' : newId('auto', world.random);
  const port = new TerminalPort({ userId, name: 'Player', interactive, colored: process.stdout.isTTY === true, write });
  const bot = new Bot({ ...world, charts: false, throttle: false }, [port], COMMANDS);
  try {
    const options = optionsFrom(words, world.model !== null, interactive);
    const { tables, people, sweep } = bot.services;
    await bot.start({ poll: false });
    const person = (await people.meet({ platform: 'terminal', space: 'local', userId }, port.sender.name)).id;
    const game = new TerminalGame(bot, port, person);
    const unfinished = await game.current();
    write(interactive ? HINT : 'There is no terminal, so the Delegate plays your seat.\n');
    if (opening !== undefined && unfinished === null) await port.type(opening);
    else if (unfinished === null) {
      const id = newId('t', world.random);
      const venue = { platform: 'terminal', space: 'local', place: TERMINAL_PLACE };
      await tables.act(id, { kind: 'open', id, venue, options, people: [person], bots: 2, as: CASUAL });
      if (!interactive)
        await tables.act(id, { kind: 'player', person, action: { kind: 'delegate', turn: null, scope: 'game' } });
    } else {
      const kept = words.length > 0 ? ', with its own options' : '';
      write(`Here is the game that you left unfinished${kept}. To drop it, type leave.\n`);
      sweep.nudge(streamOf('table', unfinished));
      await bot.idle();
      await port.type('status');
      if (opening !== undefined) write(`When it is over, type ${opening}.\n`);
    }
    await (interactive ? game.converse() : game.settled());
  } finally {
    await bot.stop();
    await closeWorld(world);
  }
}
