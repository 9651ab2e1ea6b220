import { describe, it } from 'vitest';
import { databases } from '../store/databases.js';
import { survivesKills } from '../store/kills.js';

describe.each(databases('killed writers'))('on $name', (database) => {
  it('keeps every acknowledged append through 30 kills', () => survivesKills(database, 30), 900_000);
});
