// The tool that selects agents and gives them orders.

import {call} from '../api.js';
import {byId} from '../dom.js';
import {boxOf, distance, overlaps} from '../geometry.js';
import {showProblem} from '../problems.js';

const REACH_PIXELS = 6;

/** @param {State} state */
export const agentsOf = ({frame}) =>
  (frame?.crowd ?? []).flatMap(({ids, points, radius}) =>
    ids.map((id, i) => ({id, at: points[i], radius})),
  );

/** @param {App} app @returns {Tool} */
export function agentTool({state, camera, world}) {
  /** @param {string} name @param {object} fields */
  const order = (name, fields = {}) => {
    if (state.selected.length > 0) call(name, {...fields, agents: state.selected});
    else if (agentsOf(state).length > 0) showProblem('Drag a box round some agents first.');
    else showProblem('There are no agents yet: press To goal or Roam, or choose a scene.');
  };
  const hold = (byId('hold').onclick = () => order('stop', {hold: true}));
  const stop = (byId('stop').onclick = () => order('stop'));
  const remove = (byId('remove').onclick = () => order('dismiss'));
  const inSight = () =>
    agentsOf(state)
      .filter(({at}) => (at[2] ?? 0) <= (world.floors?.cut ?? 0))
      .map((agent) => ({...agent, pixel: camera.toScreen(agent.at)}));
  const dropBand = () => {
    state.band = undefined;
  };
  const unselect = () => {
    state.selected = [];
  };

  return {
    hint: 'Drag a box round agents, then click where they are to go.',
    options: 'agent-options',
    grab: (start) => ({
      level: true,
      move(point) {
        state.band = boxOf({lines: [[camera.toScreen(start), camera.toScreen(point)]], radius: 0});
      },
      end() {
        const {band} = state;
        state.selected = inSight()
          .filter(({pixel}) => band && overlaps(band, [pixel, pixel]))
          .map(({id}) => id);
        dropBand();
      },
      cancel: dropBand,
    }),
    click(point) {
      const clicked = inSight().find(
        ({pixel, radius}) =>
          distance(pixel, camera.toScreen(point)) <= Math.max(radius * camera.scale, REACH_PIXELS),
      );
      if (clicked && state.selected.length === 0) state.selected = [clicked.id];
      else order('send', {to: point});
    },
    keys: {h: hold, s: stop, delete: remove, backspace: remove, escape: unselect},
    leave: unselect,
  };
}
