// The brush that paints a cost grid.

import {call, coalesce, newGesture} from '../api.js';
import {input} from '../dom.js';
import {checkNumber} from '../problems.js';

/** @param {App} app @returns {Tool} */
export function paintTool({state, camera}) {
  const cost = input('paint-cost');
  const radius = () => input('brush').valueAsNumber / camera.scale;
  const hover = (/** @type {Point} */ at) => {
    state.brush = {at, radius: radius()};
  };

  /** @param {Point} start @returns {Drag|undefined} */
  function stroke(start) {
    if (!checkNumber(cost)) return undefined;
    const brush = {radius: radius(), cost: cost.valueAsNumber, gesture: newGesture()};
    const line = [start.slice(0, 2)]; // A cost grid has no heights.
    return {
      move(point) {
        hover(point);
        line.push(point.slice(0, 2));
        // The last point that is sent stays, to join the next stretch to this one.
        coalesce(brush.gesture, (send) =>
          send('paint', {...brush, line: line.splice(0, Infinity, line[line.length - 1])}),
        );
      },
      cancel: () => call('abandon', {gesture: brush.gesture}),
    };
  }

  cost.oninput = () => checkNumber(cost);
  return {
    hint: 'Paint a cost on the ground. Below 1 is cheap, and 1 wipes the paint off.',
    options: 'paint-options',
    grab: stroke,
    click: (point) => stroke(point)?.move(point),
    hover,
    leave: () => {
      state.brush = undefined;
    },
  };
}
