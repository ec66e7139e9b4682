// Loads the map, wires the parts together, and runs the two loops: one asks, one draws.

import {call, coalesce, inTurn} from './api.js';
import {Camera} from './camera.js';
import {byId} from './dom.js';
import {Input} from './input.js';
import {drawLive} from './live_layer.js';
import {MapLayer} from './map_layer.js';
import {buildPanel, readPanel} from './panel.js';
import {Pen} from './pen.js';
import {showCounters, showCrowd, showProblem, showRoute, showSpeed} from './readouts.js';
import {World} from './world.js';

const SLOW_REFRESH_MS = 250;
const RETRY_MS = 1000;
const PICK_PIXELS = 4;

addEventListener('unhandledrejection', ({reason}) => showProblem(reason.message));

// The browser test reads these.
export const world = new World(await call('map'));
export const camera = new Camera(world.map.bounds, world.map.y_down);
buildPanel(world.map);
export const state = {
  ...readPanel(),
  from: world.map.from ?? null,
  to: world.map.to ?? null,
  frame: {},
  overlays: {},
  draft: null,
  hoveredId: null,
};

let sentSpeed = null;

// The speed goes in the same turn, or a route that is already waiting would overtake it.
function sendRoute() {
  showSpeed(state.stepsPerSecond);
  return coalesce('route', async (send) => {
    const {from, to, body: {radius, corners}, profiles, rules, margin, range, repeat} = state;
    const speed = state.stepsPerSecond;
    if (speed !== sentSpeed) await send('speed', {steps_per_second: speed});
    sentSpeed = speed;
    await send('route', {from, to, radius, corners, profiles, rules, margin, range, repeat});
  });
}

function wirePanel() {
  document.querySelector('aside').addEventListener('input', ({target}) => {
    Object.assign(state, readPanel());
    if (!target.closest('#overlays, #crowd-size')) sendRoute();
  });
  byId('again').onclick = sendRoute;
  byId('release').onclick = () => call('release', {count: state.crowdSize});
  byId('roam').onclick = () => call('release', {count: state.crowdSize, roam: camera.view()});
  byId('dismiss').onclick = () => call('dismiss');
}

async function askForFrame(send) {
  state.frame = await send('frame', {visited: state.shown.has('visited')});
  if (state.frame.version !== world.version) world.load(await send('map', {}));
  showRoute(state.frame.route, world.map.in_metres ? ' m' : '');
  showCrowd(state.frame.crowd);
}

async function askForOverlays(send) {
  state.overlays = await send('overlays', {view: camera.view(), show: [...state.shown]});
  showCounters(state.overlays.metrics);
}

async function keepAsking() {
  let refreshedAt = -Infinity;
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    try {
      await inTurn(askForFrame);
      if (now - refreshedAt < SLOW_REFRESH_MS) continue;
      refreshedAt = now;
      await inTurn(askForOverlays);
    } catch (error) {
      showProblem(error instanceof TypeError ? 'tusk view does not answer.' : error.message);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function keepDrawing() {
  const mapLayer = new MapLayer(byId('map-canvas'), camera, world);
  const pen = new Pen(byId('live-canvas'), camera);
  let drawn = [];
  const draw = (now) => {
    mapLayer.update(now);
    // A picture that stands still should cost next to nothing.
    const {overlays, shown, ...rest} = state;
    const inputs = [overlays, shown, JSON.stringify(rest), camera.key(), world.revision, world.lifted];
    if (inputs.some((input, i) => input !== drawn[i])) drawLive(pen, state, world);
    drawn = inputs;
    requestAnimationFrame(draw);
  };
  requestAnimationFrame(draw);
}

function measure() {
  const {clientWidth, clientHeight} = document.querySelector('main');
  Object.assign(camera, {width: Math.max(clientWidth, 1), height: Math.max(clientHeight, 1)});
}

measure();
addEventListener('resize', measure);
camera.fit();
const pick = (point) => world.pick(point, PICK_PIXELS / camera.scale);
new Input(byId('live-canvas'), {state, world, camera, sendRoute, pick});
wirePanel();
sendRoute();
keepAsking();
keepDrawing();
