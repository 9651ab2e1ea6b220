import { vi } from 'vitest';

// Test files share a process. Helpers are loaded afresh for each, so that their hooks and state belong to that file.
vi.resetModules();
