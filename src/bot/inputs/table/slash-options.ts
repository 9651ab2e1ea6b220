/** The slash options that follow from the declarations in `table/settings.ts`. */
import { z } from 'zod';
import type { CommandOption } from '../../../chat/command.js';
import type { Options } from '../../../chat/parse-command.js';
import { mapSettings, SETTING_SCHEMAS, type SettingKey, type Settings } from '../../../table/settings.js';

/** The options of `/chips play` or `/chips class open`, by setting. One that the command does not take has none. */
export function slashOptions(command: 'play' | 'class'): Record<SettingKey, CommandOption[]> {
  return mapSettings(({ slash, values }) =>
    slash === undefined || (slash.classOnly && command === 'play')
      ? []
      : [{ ...values.typed, name: slash.name, description: slash.description }],
  );
}

/** The settings that were typed, by their keys. The rest are undefined. */
export function typedSettings(options: Options): Record<SettingKey, unknown> {
  return mapSettings(({ slash, values }) => {
    const text = slash && options[slash.name];
    return text === undefined ? undefined : values.fromText(text);
  });
}

export function numberIn(options: Options, name: string): number | undefined {
  return options[name] === undefined ? undefined : Number(options[name]);
}

/** The defaults, with whatever was typed laid over them. */
export function settingsFrom(options: Options): Settings {
  const typed = typedSettings(options);
  return z.object(SETTING_SCHEMAS).parse(mapSettings((declared, key) => typed[key] ?? declared.default));
}
