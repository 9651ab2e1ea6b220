/** All wording that a chat user reads lives in `src/screens/`. This finds any that has crept into the handlers. */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseAst } from 'vitest/node';

/** Two words in a row, or one capitalised word such as a label. Ids, keys and file names are neither. */
const WORDING = /\p{L}[.,:]? \p{L}|^\s*\p{Lu}\p{Ll}+[.!?…]?\s*$/u;
/** Logs, and errors that only a log shows, are for whoever runs the bot. */
const FOR_OPERATORS = /(^|\.)log(\.\w+|\[\w+\])$|^(Error|ChatError)$/;

function wordingIn(source: string): string[] {
  const program = parseAst(source, { lang: 'ts' });
  const helpers = program.body.filter((node) => node.type === 'FunctionDeclaration');
  const parametersOf = (name: string) => helpers.find(({ id }) => id?.name === name)?.params ?? [];
  const visit = (node): string[] => {
    if (node === null || typeof node !== 'object') return [];
    if (node.type === 'Literal') return typeof node.value === 'string' ? [node.value] : [];
    if (node.type === 'TemplateLiteral')
      return [node.quasis.map(({ value }) => value.cooked).join('x'), ...visit(node.expressions)];
    // A slash command's descriptions are part of its declaration.
    if (node.type === 'Property' && node.key.name === 'description') return [];
    if (node.type === 'CallExpression' || node.type === 'NewExpression') {
      const callee = source.slice(node.callee.start, node.callee.end);
      if (FOR_OPERATORS.test(callee)) return [];
      const others = node.arguments.filter((_, index) => parametersOf(callee)[index]?.name !== 'description');
      return visit([node.callee, ...others]);
    }
    return Object.values(node).flatMap(visit);
  };
  return visit(program).filter((text) => WORDING.test(text));
}

describe('wording', () => {
  it('is absent from the handlers, the commands and the command parser', () => {
    const paths = ['src/bot', 'commands']
      .flatMap((root) => readdirSync(root, { recursive: true }).map((file) => `${root}/${file}`))
      .filter((path) => path.endsWith('.ts'));
    expect(paths.length).toBeGreaterThan(30);
    const found = [...paths, 'src/chat/parse-command.ts'].flatMap((path) =>
      wordingIn(readFileSync(path, 'utf8')).map((text) => `${path}: ${text}`),
    );
    expect(found, 'Move these to src/screens/').toEqual([]);
  });

  it.each([
    "caller.reply('Resumed.');",
    "throw new UserError('that cannot be done');",
    // biome-ignore lint/suspicious/noTemplateCurlyInString: this is source text.
    'const words = `${count} games`;',
    "const button = { id, label: 'Join' };",
    "function say(words: string) {} say('Well done');",
  ])('would be caught in %s', (source) => {
    expect(wordingIn(source)).toHaveLength(1);
  });

  it.each([
    "services.log.warn({ id }, 'A reply could not be sent');",
    "const command = { path: ['chips', 'play'], description: 'Open a table' };",
    "function simple(name: string, description: string) {} simple('pass', 'Make no offer');",
  ])('is not seen in %s', (source) => {
    expect(wordingIn(source)).toEqual([]);
  });
});
