/** Says where JSON goes wrong and why. `JSON.parse` gives no position for many mistakes, and its words vary with Node. */
import jsonc from 'jsonc-parser';

const CAUSES: Readonly<Record<string, string>> = {
  InvalidNumberFormat: 'this number is not written as JSON writes one, such as 0.5',
  UnexpectedEndOfNumber: 'this number is not written as JSON writes one, such as 0.5',
  PropertyNameExpected: 'a name in double quotes should come next',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing after the name',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more after the last closing bracket',
  InvalidCommentToken: 'JSON allows no comments',
  UnexpectedEndOfComment: 'JSON allows no comments',
  UnexpectedEndOfString: 'the text has no closing quote. Write a line break as \\n',
  InvalidUnicode: 'write a backslash as \\\\',
  InvalidEscapeCharacter: 'write a backslash as \\\\',
  InvalidCharacter: 'the text holds a tab or a hidden character',
};
/** These are noticed at the next token, which may be lines below the gap. */
const GAPS = /^(?:Comma|Colon|CloseBrace|CloseBracket|Value)Expected$/;

function strayWord(word: string): string {
  if (/^[“”„‘’'«]/.test(word)) return 'use straight double quotes (")';
  if (/^(?:true|false|null)$/i.test(word)) return `write ${word.toLowerCase()} in lower case`;
  return /^\p{L}/u.test(word) ? `put ${word.slice(0, 40)} in double quotes` : 'it holds a stray or hidden character';
}

export function jsonMistake(text: string): string {
  if (text.trim() === '') return 'The file is empty.';
  const errors: jsonc.ParseError[] = [];
  try {
    jsonc.parse(text, errors, { disallowComments: true });
  } catch {
    return 'Its brackets are nested too deeply.';
  }
  const [first] = errors;
  if (first === undefined) return 'Look for a hidden character.';
  const code = jsonc.printParseErrorCode(first.error);
  const [before, token] = [text.slice(0, first.offset), text.slice(first.offset, first.offset + first.length)];
  const at = (start: string, cause: string): string => `Line ${start.split(/\r\n|\r|\n/).length}: ${cause}.`;
  if (before.trimEnd().endsWith(',') && /^[}\]]$/.test(token))
    return at(before.trimEnd(), `remove the comma before ${token}`);
  return at(GAPS.test(code) ? before.trimEnd() : before, CAUSES[code] ?? strayWord(token));
}
