import { describe, expect, it } from 'vitest';
import { openLog } from '../../src/cli/log.js';
import { parseSettings } from '../../src/cli/settings.js';

const settings = parseSettings({
  DISCORD_TOKEN: 'Bot made.up.token',
  GEMINI_API_KEY: 'made-up-key',
  DATABASE_URL: 'postgresql://bot:made%2Fup"word@127.0.0.1/games',
});

function logged(fields: object, message = 'It failed') {
  const lines: string[] = [];
  openLog('debug', settings, { write: (line) => void lines.push(line) }).warn(fields, message);
  return JSON.parse(lines.join(''));
}

describe('the log', () => {
  it.each([
    ['refused made.up.token twice: made.up.token', 'refused [hidden] twice: [hidden]'],
    ['API key made-up-key is not valid', 'API key [hidden] is not valid'],
    [`no route to ${settings.DATABASE_URL}`, 'no route to postgresql://bot:[hidden]@127.0.0.1/games'],
    ['the password made/up"word is wrong', 'the password [hidden] is wrong'],
    ['postgresql://other:secret@127.0.0.1/db', 'postgresql://other:[hidden]@127.0.0.1/db'],
    ['xoxb-1234-made-up and xapp-1-made-up-too', 'xoxb-[hidden] and xapp-[hidden]'],
    ['PATCH /api/v10/webhooks/123/bWFkZS11cA/messages/4', 'PATCH /api/v10/webhooks/123/[hidden]/messages/4'],
    ['POST hooks.slack.com/actions/T1/2/madeup failed', 'POST hooks.slack.com/[hidden] failed'],
    ['/link/?ticket=made-up&app_id=1', '/link/?ticket=[hidden]&app_id=1'],
    ['data: { body: "{\\"red\\":90,\\"blue\\":20}" }', 'data: { body: "{\\"red\\":[hidden],\\"blue\\":[hidden]}" }'],
    ['values: { green: 50, purple: 100 }', 'values: { green: [hidden], purple: [hidden] }'],
  ])('hides the secret in %s', (text, safe) => {
    expect(logged({ error: new Error(text), reasons: [text] }, text)).toMatchObject({
      error: `Error: ${safe}`,
      reasons: [safe],
      msg: safe,
    });
  });

  it('keeps plain fields and advice, and never prints an object', () => {
    const advice = 'SLACK_BOT_TOKEN starts with xoxb- and is at https://api.slack.com/apps';
    expect(logged({ table: 't1', waitMs: 5, view: { seat: 0, values: [90] } }, advice)).toEqual({
      level: 'warn',
      time: expect.stringMatching(/Z$/),
      msg: advice,
      table: 't1',
      waitMs: 5,
      view: '[hidden]',
    });
  });
});
