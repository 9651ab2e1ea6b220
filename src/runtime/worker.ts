export { runTask as default } from './tasks.js';
