import type { Command } from 'commander';
import { VERSION } from '../ops/version.js';
import { protocolInFile } from './protocol-flag.js';

export function addPreregister(program: Command): void {
  program
    .command('preregister')
    .description('print the facts of a protocol that a preregistration needs, in Markdown')
    .requiredOption('--protocol <file>', 'a protocol file')
    .action(async ({ protocol: file }: { protocol: string }): Promise<void> => {
      const protocol = await protocolInFile(file, 'study');
      const [{ mapAssistants }, { hashOf, protocolText }, { withAssistant }, { settingsIn }, { preregistration }] =
        await Promise.all([
          import('../classroom/arms.js'),
          import('../classroom/protocol-file.js'),
          import('../table/options.js'),
          import('../table/settings.js'),
          import('../report/study/preregistration.js'),
        ]);
      const frozenHash = (hasModel: boolean): string =>
        hashOf(protocolText(mapAssistants(protocol, (named) => withAssistant(named, hasModel))));
      const hashes = { withModel: frozenHash(true), withoutModel: frozenHash(false) };
      process.stdout.write(preregistration(protocol, { version: VERSION, hashes, settings: settingsIn(protocol) }));
    });
}
