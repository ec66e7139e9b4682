// What the pointer does under each tool. All of a tool's members are optional:
//   grab(point)   begins a drag, by returning {move(point), end(point)}; otherwise the map pans
//   click(point)  is a press that did not move
//   hover(point), finish() and cancel()

import {distance, minus, plus, rectangle} from './geometry.js';

const REACH_PIXELS = 10;

function routeTool({state, camera, sendRoute}) {
  const near = (end, point) => state[end] && distance(state[end], point) * camera.scale < REACH_PIXELS;
  const place = (ends) => {
    Object.assign(state, ends);
    sendRoute();
  };
  return {
    hint: 'Click a start, then a goal. Drag either to move it. Esc clears both.',
    grab(point) {
      const end = ['to', 'from'].find((name) => near(name, point));
      return end && {move: (to) => place({[end]: to})};
    },
    click: (point) => place(state.from ? {to: point} : {from: point}),
    cancel: () => place({from: null, to: null}),
  };
}

function moveTool({world, pick}) {
  return {
    hint: 'Drag anything. Click it to switch it off or on, like a door. Delete removes it.',
    picks: true,
    grab(start) {
      const feature = pick(start);
      return feature && {
        move: (point) => world.drag(feature, plus(feature.offset, minus(point, start))),
        end: () => world.drop(),
      };
    },
    click(point) {
      const feature = pick(point);
      if (feature) world.toggle(feature);
    },
  };
}

function eraseTool({world, pick}) {
  return {
    hint: 'Click an obstacle, area or link to remove it.',
    picks: true,
    click(point) {
      const feature = pick(point);
      if (feature) world.remove(feature);
    },
  };
}

function geoJsonOf({lines: [line], closed}) {
  if (closed) return {type: 'Polygon', coordinates: [[...line, line[0]]]};
  if (line.length > 1) return {type: 'LineString', coordinates: line};
  return {type: 'Point', coordinates: line[0]};
}

// `shapeOf` makes the shape from the two ends of a drag.
function dragTool({state, world}, hint, shapeOf) {
  return {
    hint,
    grab: (start) => ({
      move: (point) => { state.draft = shapeOf(start, point); },
      end() {
        if (state.draft) world.add(geoJsonOf(state.draft), state.draft.radius);
        state.draft = null;
      },
    }),
  };
}

function polygonTool({state, world, camera}) {
  let corners = [];
  const near = (a, b) => distance(a, b) * camera.scale < REACH_PIXELS;
  const shapeOf = (line) => ({lines: [line], closed: true, radius: 0});
  return {
    hint: 'Click each corner. To finish, click the first or last one again, or press Enter.',
    click(point) {
      const repeats = corners.length > 0 && (near(point, corners[0]) || near(point, corners.at(-1)));
      if (repeats) this.finish();
      else corners.push(point);
    },
    hover(point) { state.draft = corners.length > 0 ? shapeOf([...corners, point]) : null; },
    finish() {
      if (corners.length < 3) return;
      world.add(geoJsonOf(shapeOf(corners)));
      this.cancel();
    },
    cancel() { [corners, state.draft] = [[], null]; },
  };
}

export function makeTools(app) {
  return {
    route: routeTool(app),
    move: moveTool(app),
    erase: eraseTool(app),
    polygon: polygonTool(app),
    box: dragTool(app, 'Drag from one corner to the other.',
                  (a, b) => ({lines: [rectangle(a, b)], closed: true, radius: 0})),
    circle: dragTool(app, 'Drag from the centre to the rim.',
                     (a, b) => ({lines: [[a]], closed: false, radius: distance(a, b)})),
    wall: dragTool(app, 'Drag from one end to the other.',
                   (a, b) => ({lines: [[a, b]], closed: false, radius: 0})),
  };
}
