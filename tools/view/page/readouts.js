// The words and figures on the page.

import {byId, element, setText} from './dom.js';

const PROBLEM_MS = 5000;
let problemTimer;

const whole = (value) => Math.round(value).toLocaleString('en');
const figure = (value) => value.toLocaleString('en', {maximumSignificantDigits: 5});
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

export function showProblem(message) {
  Object.assign(byId('problem'), {textContent: message, hidden: false});
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => { byId('problem').hidden = true; }, PROBLEM_MS);
}

export function showPointer(point, scale, feature) {
  const decimals = Math.min(Math.max(Math.ceil(Math.log10(scale)), 0), 12);
  setText('pointer', point.map((value) => value.toFixed(decimals)).join(', '));
  const words = feature && [feature.role, feature.name, ...feature.tags, !feature.enabled && 'off'];
  setText('hover', words ? words.filter(Boolean).join(' · ') : '');
}

const EXPLANATIONS = {
  start_blocked: 'the body does not fit at the start',
  backed_off: 'not searched: this has just failed repeatedly',
  unreachable: 'the path leads to the closest point',
};

export function showRoute(route, unit) {
  byId('result').hidden = !route;
  if (!route) return;
  setText('status', route.status.replace('_', ' '));
  byId('status').dataset.status = route.status;
  const parts = [route.reason ?? EXPLANATIONS[route.status]];
  if (route.points.length > 0) {
    parts.push(`length ${figure(route.length)}${unit}`);
    if (figure(route.cost) !== figure(route.length)) parts.push(`cost ${figure(route.cost)}`);
    parts.push(counted(route.points.length, 'point'));
  }
  if (route.partials > 0) parts.push(counted(route.partials, 'partial path'));
  setText('result-text', parts.filter(Boolean).join(' · '));
}

export function showSpeed(stepsPerSecond) {
  setText('speed-text', stepsPerSecond ? `${whole(stepsPerSecond)} steps a second` : 'full speed');
}

export function showCrowd(groups = []) {
  const count = (list) => list.reduce((sum, {points}) => sum + points.length, 0);
  const arrived = count(groups.filter(({mood}) => mood === 'arrived'));
  const all = count(groups);
  setText('crowd-text', all > 0 ? `${counted(all, 'agent')}, ${whole(arrived)} arrived` : '');
}

export function showCounters(metrics) {
  const pair = (a, b) => `${whole(a)} / ${whole(b)}`;
  const searches = metrics.requests - metrics.searches_skipped;
  const bytes = metrics.world_bytes + metrics.survey_bytes + metrics.shortcut_bytes;
  const rows = {
    'Requests / open': pair(metrics.requests, metrics.open_requests),
    'Found / unreachable': pair(metrics.found, metrics.unreachable),
    'Throttled / backed off': pair(metrics.throttled, metrics.backed_off),
    'Partial paths': whole(metrics.partials),
    'Mean search': `${whole(1e6 * metrics.search_seconds / Math.max(searches, 1))} µs`,
    'Tile surveys': whole(metrics.surveys),
    'Shortcut hits / misses': pair(metrics.shortcut_hits, metrics.shortcut_misses),
    'World version': whole(metrics.world_version),
    'Memory': `${(bytes / 2 ** 20).toFixed(2)} MiB`,
  };
  byId('counters').replaceChildren(...Object.entries(rows).flatMap(
      ([name, value]) => [element('dt', {}, name), element('dd', {}, value)]));
}
