// The controls of a world with floors: the walker, the cut, and the switch between plan and 3D.

import {coalesce} from './api.js';
import {button, byId, input, setText} from './dom.js';
import {onNumber, showNumber} from './fields.js';
import {showProblem} from './problems.js';

const WALKER = /** @type {const} */ (['height', 'step', 'slope']);
const FIRST_AIM = /** @type {const} */ ([-0.6, 0.95]);
// Finding all the floors of a level takes a while, so it waits until a slider has come to rest.
const REST_MS = 300;

/** @param {App} app @param {import('./floors.js').Floors} floors */
function keepStripsCurrent({settings, world}, floors) {
  let [walker, timer] = ['', 0];
  const load = () =>
    coalesce('floors', async (send) => {
      /** @type {Strip[]} */
      const strips = (await send('floors')).strips;
      floors.strips = strips.sort((a, b) => a[4] - b[4]);
      world.revision++;
    });
  settings.addEventListener('change', () => {
    const {radius, body, height, step, slope} = settings.values;
    const now = JSON.stringify([radius, body, height, step, slope]);
    if (now === walker) return;
    clearTimeout(timer);
    timer = setTimeout(load, walker ? REST_MS : 0);
    walker = now;
  });
}

/** @param {App} app @param {import('./floors.js').Floors} floors */
function wireCut({world}, floors) {
  const slider = input('cut');
  const [low, high] = floors.heights;
  slider.oninput = () => {
    const share = slider.valueAsNumber;
    // At the bottom, the lowest floor still shows.
    floors.cut = share === 1 ? Infinity : low + (high - low) * (share + 0.005);
    setText(
      'cut-text',
      share === 1 ? 'nothing is cut away' : `cut away above ${floors.cut.toPrecision(3)}`,
    );
    world.revision++;
  };
  slider.value = '1';
}

/** @param {App} app */
async function wireTilt(app) {
  const {camera, world} = app;
  const toggle = button('tilt');
  const setTilted = async (/** @type {boolean} */ tilted) => {
    try {
      if (tilted) app.solid ??= new (await import('./draw/solid_layer.js')).SolidLayer(app);
    } catch (error) {
      // A module that cannot be fetched gives a TypeError.
      const cause =
        error instanceof TypeError ? 'tusk was built without three.js' : 'the browser has no WebGL';
      showProblem(`There is no 3D view: ${cause}. This is the plan.`);
      return;
    }
    if (tilted) camera.aim(...FIRST_AIM);
    else camera.aim(0, 0);
    camera.fit();
    toggle.setAttribute('aria-pressed', String(tilted));
    byId('solid-canvas').hidden = byId('tilt-hint').hidden = !tilted;
    byId('map-canvas').hidden = tilted;
  };
  Object.assign(toggle, {hidden: false, onclick: () => setTilted(camera.tilt === 0)});
  if (world.floors?.info.meshes.length) await setTilted(true);
}

/** @param {App} app */
export async function wireFloors(app) {
  const {
    settings,
    world: {floors},
  } = app;
  if (!floors) return;
  byId('floors').hidden = false;
  // They have no heights.
  byId('overlays-section').hidden = true;
  for (const name of WALKER) {
    const field = input(`walker-${name}`);
    onNumber(field, (value) => settings.change({[name]: value}));
    settings.addEventListener('change', () => showNumber(field, settings.values[name]));
  }
  wireCut(app, floors);
  if (floors.info.meshes.length > 0) keepStripsCurrent(app, floors);
  await wireTilt(app);
}
