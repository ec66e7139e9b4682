// The side panel's controls: builds those that follow the map, and reads them all.

import {byId, element} from './dom.js';
import {colourOf} from './palette.js';

const MOST_TAGS = 200;
const FULL_SPEED = 8;

// Anticlockwise, for a radius of 1.
const OUTLINES = {
  square: [[-1, -1], [1, -1], [1, 1], [-1, 1]],
  wide: [[-2, -1], [2, -1], [2, 1], [-2, 1]],
  triangle: [[-0.866, -0.5], [0.866, -0.5], [0, 1]],
};

const TAG_RULES = {
  'as it is': null,
  'allow': {allow: true},
  'forbid': {forbid: true},
  'cost × 0.5': {cost: 0.5},
  'cost × 2': {cost: 2},
  'cost × 5': {cost: 5},
  'cost × 20': {cost: 20},
};

const numberIn = (id) => Math.max(byId(id).valueAsNumber || 0, 0);
const checkedIn = (id) => [...byId(id).querySelectorAll(':checked')].map(({value}) => value);

function tagRow(tag, feature) {
  const swatch = element('i', {});
  swatch.style.background = colourOf({role: feature.role, tags: [tag]});
  const options = Object.keys(TAG_RULES).map((rule) => element('option', {}, rule));
  return element('label', {title: tag}, swatch, element('span', {}, tag),
                 element('select', {name: tag}, ...options));
}

export function buildPanel(map) {
  document.title = `${map.name} – tusk`;
  byId('map-name').textContent = map.name;
  byId('notes').append(...map.notes.map((note) => element('li', {}, note)));
  byId('notes-section').hidden = map.notes.length === 0;

  byId('profiles').append(...map.profiles.map(
      (name) => element('label', {}, element('input', {type: 'checkbox', value: name}), name)));
  const tags = new Map(map.features.flatMap((feature) => feature.tags.map((tag) => [tag, feature])));
  const names = [...tags.keys()].sort().slice(0, MOST_TAGS);
  byId('tags').append(...names.map((tag) => tagRow(tag, tags.get(tag))));
  byId('rules').hidden = map.profiles.length + names.length === 0;

  // The slider doubles the radius at each whole step, from one that suits the map.
  const usual = Number(map.radius.toPrecision(1));
  const [radius, slider] = [byId('radius'), byId('radius-slider')];
  radius.value = usual;
  slider.oninput = () => { radius.value = Number((usual * 2 ** slider.value).toPrecision(2)); };
  radius.oninput = () => { slider.value = Math.max(Math.log2(numberIn('radius') / usual), slider.min); };
}

export function readPanel() {
  const radius = numberIn('radius');
  const outline = radius > 0 ? OUTLINES[byId('body-shape').value] : undefined;
  const speed = byId('speed').valueAsNumber;
  return {
    body: {radius, corners: outline?.map(([x, y]) => [x * radius, y * radius])},
    margin: numberIn('margin'),
    range: numberIn('range'),
    profiles: checkedIn('profiles'),
    rules: [...byId('tags').querySelectorAll('select')]
               .filter(({value}) => TAG_RULES[value])
               .map(({name, value}) => ({tag: name, ...TAG_RULES[value]})),
    stepsPerSecond: speed === FULL_SPEED ? 0 : 15 * 2 ** speed,
    repeat: byId('repeat').checked,
    crowdSize: numberIn('crowd-size'),
    shown: new Set(checkedIn('overlays')),
  };
}
