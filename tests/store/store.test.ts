import { describe } from 'vitest';
import { memoryStore } from '../../src/store/memory-store.js';
import { storeContract } from '../contracts/store.js';
import { databases } from './databases.js';

describe('the store in memory', () => storeContract(async () => memoryStore()));

describe.each(databases('the store contract'))('the store on $name', (database) =>
  storeContract(() => database.open()),
);
