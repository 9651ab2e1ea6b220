// A worker thread does not inherit tsx's loader on Node 20.
import { register } from 'tsx/esm/api';

register();
export const { playPairs, timeDecisions } = await import('./planner-games.ts');
