import { describe, expect, it } from 'vitest';
import { GAMES } from '../../src/analysis/bundle/game-sheets.js';
import { upcastClassEvent, upcastTableEvent } from '../../src/bot/context/upcast.js';
import { withSettings } from '../../src/bot/inputs/class/settings.js';
import { classEventSchema } from '../../src/classroom/events.js';
import { PRESETS } from '../../src/classroom/presets.js';
import { classTableOptions } from '../../src/classroom/protocol.js';
import { amendProtocol } from '../../src/classroom/protocol-file.js';
import { optionsSchema, settingsOf, tableOptions } from '../../src/table/options.js';
import { SETTINGS } from '../../src/table/settings.js';

describe.each(Object.entries(SETTINGS))('the option %s', (key, { values, slash, column, whenAbsent, ...declared }) => {
  const { typed } = values;
  const words = typed.kind === 'choice' ? typed.choices : [typed.min, typed.min + 1].map(String);

  it('goes from a slash option or a protocol key to the stored table and its export column', () => {
    for (const word of words) {
      const value = values.fromText(word);
      const { protocol } = amendProtocol(PRESETS.lesson, { [key]: value });
      if (slash) expect(withSettings(PRESETS.lesson, { [slash.name]: word })).toEqual(protocol);
      const options = optionsSchema.parse(classTableOptions(protocol, 'all'));
      const cell = GAMES.columns.find(({ name }) => name === column.name).cell({ table: { options } });
      expect(cell).toBe(values.toCell ? values.toCell(values.schema.parse(value)) : value);
    }
    expect(amendProtocol(PRESETS.lesson, { [key]: [] }).problem).toContain(key);
  });

  it('has a value in a class or table that was stored without it', () => {
    const { [key]: _, ...protocol } = PRESETS.lesson;
    const event = classEventSchema.parse(upcastClassEvent({ type: 'configured', at: 0, protocol }));
    expect(event.protocol[key]).toBe(whenAbsent ?? declared.default);
    const { [key]: __, ...options } = tableOptions();
    if (['assistant', 'advice'].includes(key)) return;
    expect(settingsOf(upcastTableEvent({ type: 'opened', options }).options)[key]).toBe(whenAbsent ?? declared.default);
  });
});
