// The tool that places the route's start and goal.

import {distance} from '../geometry.js';

const REACH_PIXELS = 10;
const ENDS = /** @type {const} */ (['to', 'from']);

/** @param {App} app @returns {Tool} */
export function routeTool({settings, camera}) {
  return {
    hint: 'Click a start, then a goal. Drag either to move it. Esc clears both.',
    grab(point) {
      for (const end of ENDS) {
        const at = settings.values[end];
        if (!at || distance(camera.toScreen(at), camera.toScreen(point)) > REACH_PIXELS) continue;
        return {
          move: (to) => settings.change({[end]: to}),
          cancel: () => settings.change({[end]: at}),
        };
      }
      return undefined;
    },
    click: (point) => settings.change(settings.values.from ? {to: point} : {from: point}),
    keys: {escape: () => settings.change({clear: true})},
  };
}
