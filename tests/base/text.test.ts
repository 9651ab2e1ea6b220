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

  it.each(['BM101 Negotiation', 'MZ Khan', 'ID3,Name', 'OTTO MEIER'])(
    'reads text that starts with %s, as some kind of binary file does',
    (start) => {
      const text = `${start}\nHélène Côté\nFrançois Lefèvre\n`;
      expect(decodeText(Buffer.from(start))?.text).toBe(start);
      for (const encoding of ['UTF-8', 'UTF-16LE', 'Windows-1252'])
        expect(decodeText(iconv.encode(text, encoding))).toEqual({ encoding, text });
      expect(decodeText(Buffer.concat([Buffer.from(start), Buffer.of(0x90, 1, 2, 3, 4, 0xff)]))).toBeNull();
    },
  );

  it.each([
    'Name\nMaría Núñez\n',
    'Name\nHélène Côté\n',
    'Name,Email\nJosé Muñoz,a@example.edu\nAnn Lee,b@example.edu',
    'Name,Email\nSeán O’Brien,a@example.edu\nAnn Lee,b@example.edu',
  ])('takes a close call for Windows-1252: %j', (text) => {
    expect(decodeText(iconv.encode(text, 'windows-1252'))).toEqual({ encoding: 'Windows-1252', text });
  });

  it('uses the encoding that the user names', () => {
    expect(decodeText(iconv.encode('Jānis', 'windows-1257'), 'windows-1257')?.text).toBe('Jānis');
  });

  it('tells an empty file from one that is not text', () => {
    expect(decodeText(new Uint8Array())?.text).toBe('');
    expect(decodeText(Uint8Array.of(1, 2, 3, 4))).toBeNull();
  });
});
