import type { Command } from '../../src/bot/inputs/caller.js';
import { atClassSeat, atSeat, type SeatVerb } from '../../src/bot/inputs/seat-verbs.js';
import { currentGameOf } from '../../src/bot/inputs/whereabouts.js';
import { UserError } from '../../src/chat/user-error.js';
import { NO_GAME } from '../../src/screens/table/replies.js';

function seatCommand(name: string, description: string, verb: SeatVerb): Command {
  return {
    path: ['chips', name],
    description,
    options: [],
    async run(caller) {
      const { at, inClass } = await currentGameOf(caller);
      if (at !== null) return atSeat(caller, at, verb);
      if (inClass === null) throw new UserError(NO_GAME);
      return atClassSeat(caller, inClass, verb);
    },
  };
}

export const status: Command = seatCommand('status', 'Show your card', 'show');
export const leave: Command = seatCommand('leave', 'Leave your game. A stand-in takes your seat', 'leave');
export const back: Command = seatCommand('back', 'Take your seat back', 'back');
