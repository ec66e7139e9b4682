// The words and figures on the page.

import {button, byId, element, setText} from './dom.js';

/** @param {number} value */
const whole = (value) => Math.round(value).toLocaleString('en');
/** @param {number} value */
const figure = (value, digits = 5) =>
  value.toLocaleString('en', {maximumSignificantDigits: digits});
/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {Point} point @param {App} app @param {Feature} [feature] */
export function showPointer([x, y, z], {camera, world}, feature) {
  const decimals = Math.min(Math.max(Math.ceil(Math.log10(camera.scale)), 0), 12);
  // As the commands take them.
  const numbers = z === undefined ? [x, y] : world.floors?.info.y_up ? [x, z, -y] : [x, y, z];
  setText(
    'pointer',
    numbers.map((value) => value.toFixed(decimals).replace(/^-(?=[0.]*$)/, '')).join(', '),
  );
  const words = feature
    ? [feature.role, feature.name, ...feature.tags, !feature.enabled && 'off']
    : [];
  setText('hover', words.filter(Boolean).join(' · '));
}

/** @type {Record<string, string>} */
const EXPLANATIONS = {
  start_blocked: 'the body cannot stand at the start',
  backed_off: 'not searched: this has just failed repeatedly',
  unreachable: 'the path leads to the closest point',
  partial: 'still searching',
  refining: 'this is the quick answer',
};

/** @param {number} refined @param {number} quick */
function describeGain(refined, quick) {
  const gain = 100 * (1 - refined / quick);
  return gain < 0.001
    ? 'the quick answer could not be bettered'
    : `${figure(gain, 2)}% less than the quick answer`;
}

/** @param {Route|null} route @param {string} unit */
function showRoute(route, unit) {
  byId('result').hidden = !route;
  if (!route) return;
  const {length = 0, cost = 0, partials = 0, quick} = route;
  const status = quick && route.status === 'partial' ? 'refining' : route.status;
  setText('status', status.replace('_', ' '));
  byId('status').dataset.status = status;
  const parts = [route.reason ?? EXPLANATIONS[status]];
  if (route.points.length > 0 && status !== 'searching') {
    parts.push(`length ${figure(length)}${unit}`);
    if (figure(cost) !== figure(length)) parts.push(`cost ${figure(cost)}`);
    parts.push(counted(route.points.length, 'point'));
  }
  if (quick?.cost && status === 'found') parts.push(describeGain(cost, quick.cost));
  else if (partials > 0) parts.push(counted(partials, 'partial path'));
  setText('result-text', parts.filter(Boolean).join(' · '));
}

/** @param {AgentGroup[]} groups @param {number} selected */
function showCrowd(groups, selected) {
  const count = (/** @type {string} */ wanted) =>
    groups.reduce((sum, {mood, ids}) => sum + (!wanted || mood === wanted ? ids.length : 0), 0);
  const holding = count('holding') > 0 ? `, ${whole(count('holding'))} holding` : '';
  const text = `${counted(count(''), 'agent')}, ${whole(count('arrived'))} arrived${holding}`;
  setText('crowd-text', groups.length > 0 ? text : '');
  setText('selection', `${whole(selected)} selected`);
}

/** @param {Frame} frame @param {App} app */
export function showFrame(frame, {world, state}) {
  showRoute(frame.route, world.map.in_metres ? ' m' : '');
  showCrowd(frame.crowd, state.selected.length);
  button('undo').disabled = !frame.can_undo;
  button('redo').disabled = !frame.can_redo;
  button('save').classList.toggle('unsaved', frame.unsaved);
}

/** @param {number} stepsPerSecond */
export function showSpeed(stepsPerSecond) {
  setText('speed-text', stepsPerSecond ? `${whole(stepsPerSecond)} steps a second` : 'full speed');
}

/** @param {Record<string, number>} metrics */
export function showCounters(metrics) {
  /** @type {(a: number, b: number) => string} */
  const pair = (a, b) => `${whole(a)} / ${whole(b)}`;
  const searches = metrics.requests - metrics.searches_skipped;
  const bytes = metrics.world_bytes + metrics.survey_bytes + metrics.shortcut_bytes;
  const rows = {
    'Requests / open': pair(metrics.requests, metrics.open_requests),
    'Found / unreachable': pair(metrics.found, metrics.unreachable),
    'Throttled / backed off': pair(metrics.throttled, metrics.backed_off),
    'Partial paths': whole(metrics.partials),
    'Mean search': `${whole((1e6 * metrics.search_seconds) / Math.max(searches, 1))} µs`,
    'Tile costs built': whole(metrics.surveys),
    'Shortcut hits / misses': pair(metrics.shortcut_hits, metrics.shortcut_misses),
    'World version': whole(metrics.world_version),
    Memory: `${(bytes / 2 ** 20).toFixed(2)} MiB`,
  };
  byId('counters').replaceChildren(
    ...Object.entries(rows).flatMap(([name, value]) => [
      element('dt', {}, name),
      element('dd', {}, value),
    ]),
  );
}
