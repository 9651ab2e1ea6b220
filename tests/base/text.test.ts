import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { decodeText } from '../../src/base/text.js';

describe('decoding a file', () => {
  it.each([
    ['UTF-8', 'Zoë Exemple, 山田 太郎'],
    ['UTF-16LE', 'Zoë Exemple, Ann Example'],
    ['UTF-16BE', 'Zoë Exemple, Ann Example'],
    ['Windows-1250', 'Jiří Dvořák, Tomáš Černý, Lucie Řeháková'],
    ['Windows-1251', 'Иван Пример, Ольга Образцова'],
    ['Windows-1252', 'Hélène Côté, François Lefèvre, Søren Bæk'],
    ['Windows-1254', 'Ayşe Yılmaz, Çağrı Öztürk, İbrahim Şahin'],
    ['Macintosh', 'José Müller, François Lefèvre, Iñaki Muñoz'],
    ['Shift_JIS', '学籍番号,氏名,メールアドレス'],
  ])('finds %s', (encoding, text) => {
    expect(decodeText(iconv.encode(text, encoding))).toEqual({ encoding, text });
  });

  it.each(['utf-8', 'utf-16le', 'utf-16be', 'utf-32le', 'utf-32be'])('drops the byte order mark of %s', (encoding) => {
    expect(decodeText(iconv.encode('Zoë', encoding, { addBOM: true }))?.text).toBe('Zoë');
  });

  it('uses the encoding that the user names', () => {
    expect(decodeText(iconv.encode('Jānis', 'windows-1257'), 'windows-1257')?.text).toBe('Jānis');
  });

  it('tells an empty file from one that is not text', () => {
    expect(decodeText(new Uint8Array())?.text).toBe('');
    expect(decodeText(Uint8Array.of(1, 2, 3, 4))).toBeNull();
  });
});
