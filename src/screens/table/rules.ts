import { type Block, bold, buttons, type Card, lines, note, type Text, text } from '../../chat/card.js';
import { type Rules, STANDARD_RULES } from '../../game/rule-set.js';
import type { Scenario } from '../../game/scenario.js';
import type { Help } from '../../table/options.js';
import { selfButtonId } from '../ids/class-ids.js';
import { OFFER_EXAMPLE } from '../typed-move.js';
import { money } from '../words.js';
import { HELP_LINES } from './seat.js';
import { storyRules } from './story.js';

function chipRules({ turns, startingChips, greenValue, privateValues }: Rules): Block {
  return lines(
    ['1. Three players start with ', bold(`${startingChips} chips of each colour`), '.'],
    [
      `2. 🟢 Green is worth ${money(greenValue)} to everyone. Every other colour has a `,
      bold('private value'),
      ` for each player, from ${money(Math.min(...privateValues))} to ${money(Math.max(...privateValues))}.`,
    ],
    `3. You take turns, ${turns === 9 ? 'nine' : turns} in all. On yours, offer some chips of one colour for some of another.`,
    '4. The other two accept or decline in secret. If both accept, one is drawn at random.',
    ['5. Your ', bold('gain'), ' is how much more your chips are worth to you at the end. Everyone can gain.'],
  );
}

/** They fit one phone screen. */
export function rulesBlocks(
  helps: readonly Help[],
  rules: Rules = STANDARD_RULES,
  scenario: Scenario | null = null,
): Block[] {
  return [
    ...(scenario === null ? [chipRules(rules)] : storyRules(scenario, rules)),
    ...(helps.length === 0 ? [] : [lines(...helps.map((help) => HELP_LINES[help]))]),
    note(
      `A missed offer is a pass, and a missed answer a decline.${helps.length === 0 ? '' : ' Other players never see whether you use AI.'}`,
    ),
  ];
}

/** Just enough for a class's quiz. The first game's cards give the rest as it comes up. */
export function shortRulesBlocks(scenario: Scenario | null): Block[] {
  const secret = note('Other players never see whether you use AI.');
  if (scenario !== null) return [...storyRules(scenario, STANDARD_RULES), secret];
  return [
    lines(
      ['Three players trade chips. Your ', bold('gain'), ' is how much more yours are worth to you at the end.'],
      ['🟢 Green is $0.50 to everyone. Other colours have ', bold('private values'), '.'],
      'If both accept an offer, one is drawn at random.',
    ),
    secret,
  ];
}

export function rulesCard(helps: readonly Help[], rules?: Rules, scenario?: Scenario | null): Card {
  return { title: 'How to play', blocks: rulesBlocks(helps, rules, scenario) };
}

export function helpCard(): Card {
  const row = (code: string, words: string): Text => [{ code }, ` ${words}`];
  return {
    title: 'Chiptable',
    blocks: [
      lines(
        [bold('Start')],
        row('/chips play bots=2', 'plays two bots at once.'),
        row('/chips play', 'opens a table for others. Its options include mode, colors and pace.'),
        row('/chips rules', 'explains the game.'),
      ),
      lines(
        [bold('Play with the buttons, or type')],
        row(`/chips offer ${OFFER_EXAMPLE}`, 'or accept, decline, pass.'),
        row('/chips advise', 'asks for a suggestion.'),
        row(`/chips coach ${OFFER_EXAMPLE}`, 'asks about your own move.'),
        row('/chips hint', 'says what the others may want, but names no move.'),
        row('/chips why', 'explains the last help you had.'),
        row('/delegate turn', 'hands over a move. Also game and off.'),
        row('/chips status', 'shows your card. Also leave and back.'),
      ),
      lines(
        [bold('Afterwards')],
        row('/chips review', 'goes through your last game.'),
        row('/chips practice', 'gives you a puzzle.'),
        row('/chips daily', 'plays the deal of the day.'),
        row('/chips stats', 'shows your progress.'),
        row('/chips forget', 'erases your name and your written answers.'),
      ),
      lines(
        [bold('Teach')],
        row('/chips class open', 'hosts a lesson, workshop or study.'),
        row('/chips class homework', 'sets games or puzzles.'),
        row('/chips course', 'shows a course, week by week.'),
      ),
    ],
  };
}

export function forgetCard(): Card {
  return {
    blocks: [
      text(
        'Erase your name, your account’s id and your written answers? You leave any game or class, and lose your stats, your practice and any grade or pay not yet given.',
      ),
      note(
        'Your moves stay, under a random id that leads to nobody. Messages already posted in chat stay too. This cannot be undone.',
      ),
      ...buttons({ id: selfButtonId('forget'), label: 'Yes, forget me', style: 'danger' }),
    ],
  };
}
