export { TuskError } from './error.js';
export { init, version } from './init.js';
export { Pathfinder } from './pathfinder.js';
export type * from './types.js';
