// Loads the map, wires the parts together, and runs the two loops: one asks, one draws.

import {connect, inTurn} from './api.js';
import {Camera} from './camera.js';
import {byId, find} from './dom.js';
import {wireDownloads} from './downloads.js';
import {drawLive} from './draw/live_layer.js';
import {MapLayer} from './draw/map_layer.js';
import {Pen} from './draw/pen.js';
import {wireFloors} from './floors_panel.js';
import {Input} from './input.js';
import {wirePanel} from './panel.js';
import {showCounters, showFrame} from './readouts.js';
import {Settings} from './settings.js';
import {TagRules} from './tag_rules.js';
import {agentsOf} from './tools/agents.js';
import {World} from './world.js';

const SLOW_REFRESH_MS = 250;
const RETRY_MS = 500;
const PICK_PIXELS = 4;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

async function loadMap() {
  for (; ; await pause()) {
    const map = await connect();
    if (map) return map;
  }
}

const map = await loadMap();
const world = new World(map);
const camera = new Camera(map.bounds, map.y_down, world.floors?.heights);

/** @type {App} */
const app = {
  world,
  camera,
  state: {selected: []},
  settings: new Settings(map.controls),
  locate(pixel) {
    const [x, y] = camera.toWorld(pixel, world.floors?.heights[0]);
    if (!world.floors) return [x, y];
    if (camera.tilt === 0) return [x, y, world.floors.topAt([x, y])];
    return app.solid?.surfaceAt(pixel) ?? [x, y, world.floors.heights[0]];
  },
  pick: (point) => world.pick(point, PICK_PIXELS / camera.scale, settings.values.step),
};
const {state, settings} = app;
const tagRules = new TagRules(app);

/** @param {Send} send */
async function askForFrame(send) {
  const versions = state.frame?.versions ?? {features: map.version};
  /** @type {Frame} */
  const frame = await send('frame', {
    ...versions,
    visited: settings.values.overlays.includes('visited'),
  });
  state.frame = frame;
  world.update(frame);
  if (frame.controls) settings.receive(frame.controls);
  tagRules.update();
  if (state.selected.length > 0) {
    const alive = new Set(agentsOf(state).map(({id}) => id));
    state.selected = state.selected.filter((id) => alive.has(id));
  }
  showFrame(frame, app);
  return true;
}

/** @param {Send} send */
async function askForOverlays(send) {
  /** @type {Overlays} */
  const overlays = await send('overlays', {view: camera.view()});
  state.overlays = overlays;
  showCounters(overlays.metrics);
}

async function keepAsking() {
  let refreshedAt = -Infinity;
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    if (!(await inTurn(askForFrame))) {
      await pause();
    } else if (now - refreshedAt >= SLOW_REFRESH_MS) {
      refreshedAt = now;
      await inTurn(askForOverlays);
    }
  }
}

function keepDrawing() {
  const mapLayer = new MapLayer(find('map-canvas', HTMLCanvasElement), app);
  const pen = new Pen(find('live-canvas', HTMLCanvasElement), camera);
  /** @type {unknown[]} */
  let drawn = [];
  const draw = (/** @type {number} */ now) => {
    if (camera.tilt > 0) app.solid?.update();
    else mapLayer.update(now);
    // A picture that stands still should cost next to nothing.
    const {overlays, ...rest} = state;
    const inputs = [
      overlays,
      JSON.stringify(rest),
      settings.values,
      camera.key(),
      world.revision,
      world.lifted,
      world.paint,
    ];
    if (inputs.some((input, i) => input !== drawn[i])) drawLive(pen, app);
    drawn = inputs;
    requestAnimationFrame(draw);
  };
  requestAnimationFrame(draw);
}

const stage = byId('stage');
const measure = () => camera.resize(stage.clientWidth, stage.clientHeight);
new Input(app);
wirePanel(app);
wireDownloads(app);
measure();
camera.fit();
await wireFloors(app);
settings.receive(map.controls);
new ResizeObserver(measure).observe(stage);
keepAsking();
keepDrawing();
Object.assign(window, {app}); // For the console and the tests.
