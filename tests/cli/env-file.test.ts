import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { checkEnvFile } from '../../src/cli/check-env-file.js';
import { parseSettings, readEnvFile } from '../../src/cli/settings.js';

/** Saves it in a new folder, and works there until the test ends. */
function saveEnvFile(bytes: Buffer) {
  const [home, folder] = [process.cwd(), mkdtempSync(join(tmpdir(), 'chiptable-env-'))];
  writeFileSync(join(folder, '.env'), bytes);
  process.chdir(folder);
  onTestFinished(() => {
    process.chdir(home);
    rmSync(folder, { recursive: true });
  });
}

describe('a .env file', () => {
  it.each([
    ['a line of spaces', 'LOG_LEVEL=warn\n   \nCLASS_HOSTS=U123\n', 'utf-8', false],
    ['an indented comment', '  # hosts\nCLASS_HOSTS=U123\n', 'utf-8', false],
    ['a byte order mark', 'CLASS_HOSTS=U123\r\n', 'utf-8', true],
    ['UTF-16', 'CLASS_HOSTS=U123\r\n', 'utf-16le', true],
    ['UTF-16 and no mark', 'CLASS_HOSTS=U123\r\n', 'utf-16le', false],
    ['export, spaces and quotes', '# Café\rexport CLASS_HOSTS = "U123" # me', 'windows-1252', false],
  ])('is read with %s', (_, text, encoding, addBOM) => {
    saveEnvFile(iconv.encode(text, encoding, { addBOM }));
    expect(parseSettings(readEnvFile()).CLASS_HOSTS).toEqual(['U123']);
  });

  it.each([
    ['CLASS_HOST=U123', 'CLASS_HOST (did you mean CLASS_HOSTS?)'],
    ['class_hosts=U123', 'class_hosts (did you mean CLASS_HOSTS?)'],
    ['EDITOR=U123', 'does not read: EDITOR.'],
    ['set CLASS_HOSTS=U123', 'not set: CLASS_HOSTS.'],
    ['CLASS_HOSTS U123', 'not set: CLASS_HOSTS.'],
  ])('has %j pointed out by doctor, without its value', (text, words) => {
    saveEnvFile(Buffer.from(`# DISCORD_TOKEN=\n${text}\n`));
    expect(checkEnvFile()).toMatchObject([{ status: 'warning', detail: expect.stringContaining(words) }]);
    expect(JSON.stringify(checkEnvFile())).not.toContain('U123');
  });
});
