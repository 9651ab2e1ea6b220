import type { Route } from '../access.js';
import { ENTRY_ROUTES } from './entry.js';
import { PAGE_ROUTES } from './pages.js';
import { PROJECTOR_ROUTES } from './projector.js';
import { SEAT_ROUTES } from './seat.js';
import { STUDY_ROUTES } from './study.js';

/** tests/platforms/web/roles.test.ts tries each of these as each role, and fails for a route that it does not know. */
export const ROUTES: readonly Route[] = [
  ...PAGE_ROUTES,
  ...ENTRY_ROUTES,
  ...STUDY_ROUTES,
  ...SEAT_ROUTES,
  ...PROJECTOR_ROUTES,
];
