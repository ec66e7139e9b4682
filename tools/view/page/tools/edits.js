// The tools that change what is on the map already.

/**
 * A tool that does `act` to the feature that is clicked.
 * @param {App} app @param {string} hint @param {(feature: Feature) => void} act
 * @returns {Tool}
 */
function pickingTool({world, state, pick}, hint, act) {
  const remove = () => {
    const hovered = world.features.get(state.hoveredId ?? -1);
    if (hovered) world.remove(hovered);
  };
  return {
    hint,
    picks: true,
    click(point) {
      const feature = pick(point);
      if (feature) act(feature);
    },
    keys: {delete: remove, backspace: remove},
  };
}

/** @param {App} app @returns {Tool} */
export function moveTool(app) {
  const hint = 'Drag anything. Click it to switch it off or on, like a door. Delete removes it.';
  return {
    ...pickingTool(app, hint, (feature) => app.world.toggle(feature)),
    grab(start) {
      const feature = app.pick(start);
      return feature && app.world.lift(feature, start);
    },
  };
}

/** @param {App} app */
export function eraseTool(app) {
  const hint = 'Click an obstacle, area or link to remove it.';
  return pickingTool(app, hint, (feature) => app.world.remove(feature));
}
