// The side panel: sends what the user sets, and shows what the settings are.

import {call, scene} from './api.js';
import {describeBody, makeBody} from './bodies.js';
import {byId, element, find, input, select} from './dom.js';
import {onNumber, showNumber, tick, ticked} from './fields.js';
import {checkNumber} from './problems.js';
import {showSpeed} from './readouts.js';

const FULL_SPEED = 8; // The slider's last step. Each before it halves the speed.
const LEAST_STEPS_A_SECOND = 15;

/** @param {MapInfo} map */
function describeMap(map) {
  document.title = `${map.name} – tusk`;
  Object.assign(byId('map-name'), {textContent: map.name, title: map.name});
  byId('notes').append(...map.notes.map((note) => element('li', {}, note)));
  byId('notes-section').hidden = map.notes.length === 0;
  byId('profiles').append(
    ...map.profiles.map((name) =>
      element('label', {}, element('input', {type: 'checkbox', value: name}), name),
    ),
  );
  find('metrics', HTMLAnchorElement).search = location.search;
}

/** @param {App} app */
function wireBody({settings, world}) {
  const [shape, radius, slider] = [select('body-shape'), input('radius'), input('radius-slider')];
  const usual = world.map.radius; // The slider doubles it at each whole step.
  const resize = (/** @type {number} */ size) =>
    settings.change(makeBody(shape.value, size, settings.values));
  shape.oninput = () => resize(describeBody(settings.values).radius);
  slider.oninput = () => resize(Number((usual * 2 ** slider.valueAsNumber).toPrecision(2)));
  onNumber(radius, resize);
  onNumber(input('margin'), (margin) => settings.change({margin}));
  onNumber(input('range'), (range) => settings.change({range}));
  settings.addEventListener('change', () => {
    const body = describeBody(settings.values);
    // A point has no shape, and typing 0.5 passes through 0.
    if (body.radius > 0) shape.value = body.shape;
    showNumber(radius, body.radius);
    if (slider !== document.activeElement) {
      slider.valueAsNumber = Math.max(Math.log2(body.radius / usual), Number(slider.min));
    }
    showNumber(input('margin'), settings.values.margin);
    showNumber(input('range'), settings.values.range);
  });
}

/** @param {App} app */
function wireSearch({settings}) {
  const [speed, refine, repeat] = [input('speed'), input('refine'), input('repeat')];
  speed.oninput = () => {
    const step = speed.valueAsNumber;
    settings.change({steps_per_second: step === FULL_SPEED ? 0 : LEAST_STEPS_A_SECOND * 2 ** step});
  };
  refine.oninput = () => settings.change({refine: refine.checked});
  repeat.oninput = () => settings.change({repeat: repeat.checked});
  byId('profiles').oninput = () => settings.change({profiles: ticked(byId('profiles'))});
  byId('overlays').oninput = () => settings.change({overlays: ticked(byId('overlays'))});
  byId('again').onclick = () => call('again');
  settings.addEventListener('change', () => {
    const {values} = settings;
    const steps = values.steps_per_second;
    speed.valueAsNumber = steps ? Math.log2(steps / LEAST_STEPS_A_SECOND) : FULL_SPEED;
    showSpeed(steps);
    refine.checked = values.refine;
    repeat.checked = values.repeat;
    tick(byId('profiles'), values.profiles);
    tick(byId('overlays'), values.overlays);
  });
}

/** @param {App} app */
function wireCrowd({settings, world, camera}) {
  const size = input('crowd-size');
  onNumber(size, (count) => settings.change({crowd_size: count}));
  settings.addEventListener('change', () => showNumber(size, settings.values.crowd_size));
  const heightsInView = () => {
    const {floors} = world;
    return (
      floors && [
        floors.heights[0],
        Math.min(floors.cut, floors.heights[1] + settings.values.height),
      ]
    );
  };
  byId('release').onclick = () => checkNumber(size) && call('release');
  byId('roam').onclick = () =>
    checkNumber(size) && call('release', {roam: camera.view(), heights: heightsInView()});
  byId('dismiss').onclick = () => call('dismiss');

  // Each scene is a page of its own, so the user's map stays as it is meanwhile.
  const scenes = select('scene');
  scenes.append(...world.map.scenes.map((name) => element('option', {}, name)));
  addEventListener('pageshow', () => {
    scenes.value = scene;
  });
  scenes.value = scene;
  scenes.onchange = () => location.assign(scenes.value ? `?scene=${scenes.value}` : '.');
  Object.assign(byId('play'), {hidden: !world.map.is_scene, onclick: () => call('play')});
}

/** @param {App} app */
export function wirePanel(app) {
  describeMap(app.world.map);
  wireBody(app);
  wireSearch(app);
  wireCrowd(app);
}
