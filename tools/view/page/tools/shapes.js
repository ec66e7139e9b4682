// The tools that draw obstacles, areas and links.

import {input, select} from '../dom.js';
import {distance, rectangle} from '../geometry.js';
import {checkNumber, showProblem} from '../problems.js';

const REACH_PIXELS = 10;
const STRIP_PIXELS = 8; // Half the width of a line that is drawn as an area.

/** @param {string} id */
const tagsIn = (id) =>
  input(id)
    .value.split(/[\s,]+/)
    .filter(Boolean);

const drawsAreas = () => select('role').value === 'area';

/** @param {App} app @param {Shape} shape */
function addShape({world, settings}, shape) {
  const tags = tagsIn('shape-tags');
  // An area acts only through its tags, so it needs one for the panel to price or forbid.
  if (drawsAreas() && tags.length === 0) tags.push('area');
  // Where there are floors, it belongs to the one on which it was begun.
  const [z, {height, step}] = [shape.lines[0][0][2], settings.values];
  const heights = z === undefined ? z : drawsAreas() ? [z - step, z + step] : [z, z + height];
  world.add(shape, {role: select('role').value, tags, heights});
}

/** @param {App} app @param {Shape} shape */
function addLink({world}, shape) {
  const cost = input('link-cost');
  if (!checkNumber(cost)) return;
  world.add(shape, {
    role: 'link',
    one_way: input('one-way').checked,
    cost: cost.value === '' ? undefined : cost.valueAsNumber,
    tags: tagsIn('link-tags'),
    heights: world.floors && shape.lines[0].map((end) => end[2]),
  });
}

/**
 * @param {App} app @param {string} hint
 * @param {(a: Point, b: Point) => Shape} shapeOf Makes the shape from the two ends of a drag.
 * @returns {Tool}
 */
function dragTool(app, hint, shapeOf, add = addShape) {
  const {state} = app;
  const cancel = () => {
    state.draft = undefined;
  };
  return {
    hint,
    options: add === addShape ? 'shape-options' : 'link-options',
    grab: (start) => ({
      level: add === addShape,
      move: (point) => {
        state.draft = shapeOf(start, point);
      },
      end() {
        if (state.draft) add(app, state.draft);
        cancel();
      },
      cancel,
    }),
  };
}

/** @param {App} app @returns {Tool} */
function polygonTool(app) {
  const {state, camera} = app;
  /** @type {Point[]} */
  let corners = [];
  const shapeOf = (/** @type {Point[]} */ line) => ({lines: [line], closed: true, radius: 0});
  const leave = () => {
    [corners, state.draft] = [[], undefined];
  };
  const finish = () => {
    if (corners.length < 3) return showProblem('A polygon needs three corners.');
    addShape(app, shapeOf(corners));
    return leave();
  };
  return {
    hint: 'Click each corner, then the first again or Enter.',
    options: 'shape-options',
    click(point) {
      const ends = [...corners.slice(0, 1), ...corners.slice(-1)];
      if (ends.some((end) => distance(camera.toScreen(end), camera.toScreen(point)) < REACH_PIXELS))
        finish();
      else corners.push(point);
    },
    hover(point) {
      state.draft = corners.length > 0 ? shapeOf([...corners, point]) : undefined;
    },
    keys: {enter: finish, escape: leave},
    leave,
  };
}

/** @param {App} app @returns {Record<string, Tool>} */
export function drawTools(app) {
  const width = () => (drawsAreas() ? STRIP_PIXELS / app.camera.scale : 0);
  return {
    polygon: polygonTool(app),
    box: dragTool(app, 'Drag from one corner to the other.', (a, b) => ({
      lines: [rectangle(a, b)],
      closed: true,
      radius: 0,
    })),
    circle: dragTool(app, 'Drag from the centre to the rim.', (a, b) => ({
      lines: [[a]],
      closed: false,
      radius: distance(a, b),
    })),
    wall: dragTool(app, 'Drag from one end to the other.', (a, b) => ({
      lines: [[a, b]],
      closed: false,
      radius: width(),
    })),
    link: dragTool(
      app,
      'Drag from where it is entered to where it leads.',
      (a, b) => ({lines: [[a, b]], closed: false, radius: 0}),
      addLink,
    ),
  };
}
