// What moves over the map: overlays, the route, the crowd, and whatever is in the user's hand.

import {plus, rectangle, swept} from './geometry.js';
import {drawFeature} from './map_layer.js';
import {COLOURS} from './palette.js';

function drawOverlays(pen, {overlays, shown, frame}) {
  const of = (name) => (shown.has(name) && (frame[name] ?? overlays[name])) || [];
  const boxes = (list) => list.map((box) => rectangle(...box));
  pen.lines(boxes(of('tiles')), true, {stroke: COLOURS.tiles, alpha: 0.4});
  pen.dots(of('gates'), 1.5, {fill: COLOURS.gates});
  pen.lines(of('shortcuts'), false, {stroke: COLOURS.shortcuts, width: 1.5, alpha: 0.7});
  for (const {cell, seal} of of('backed_off')) {
    pen.lines(boxes([cell]), true, {fill: COLOURS.backed_off, alpha: 0.35});
    // A box that is not finite comes as nulls.
    if (seal.flat().includes(null)) continue;
    pen.lines(boxes([seal]), true, {stroke: COLOURS.backed_off, width: 1.5, dashed: true});
  }
  pen.dots(of('visited'), 3, {fill: COLOURS.visited, stroke: '#fff'});
}

function drawBody(pen, {radius, corners}, at, style) {
  if (corners) pen.lines([corners.map((corner) => plus(corner, at))], true, style);
  else pen.dots([at], radius * pen.camera.scale, style);
}

// The stretches that are walked, which links part.
function stretchesOf({points, links = []}) {
  const starts = [0, ...links.map((link) => link + 1)];
  return starts.map((start, i) => points.slice(start, starts[i + 1]));
}

function drawPath(pen, route, body) {
  const colour = route.status === 'partial' ? COLOURS.partial : COLOURS.path;
  const stretches = stretchesOf(route);
  if (body.corners) {
    const hulls = stretches.flatMap(
        (line) => line.slice(1).map((to, i) => swept(body.corners, line[i], to)));
    pen.lines(hulls, true, {fill: colour, alpha: 0.25, rule: 'nonzero'});
  } else if (body.radius > 0) {
    pen.lines(stretches, false, {stroke: colour, width: 2 * body.radius * pen.camera.scale, alpha: 0.25});
  }
  pen.lines(stretches, false, {stroke: colour, width: 2.5});
  const jumps = (route.links ?? []).map((link) => route.points.slice(link, link + 2));
  pen.lines(jumps, false, {stroke: colour, width: 2, dashed: true});
}

function drawRoute(pen, {from, to, body, range, frame: {route}}) {
  const dashes = {stroke: COLOURS.path, width: 1.5, dashed: true};
  if (route && to) {
    drawPath(pen, route, body);
    if (route.closest) pen.lines([[route.closest, to]], false, dashes);
  }
  if (to && range > 0) pen.dots([to], range * pen.camera.scale, dashes);
  for (const [end, fill, stroke] of [[from, '#fff', COLOURS.path], [to, COLOURS.path, '#fff']]) {
    if (!end) continue;
    drawBody(pen, body, end, {fill: COLOURS.path, alpha: 0.3});
    pen.dots([end], 6, {fill, stroke, width: 2.5});
  }
}

function drawCrowd(pen, groups = []) {
  for (const {radius, mood, points} of groups) {
    pen.dots(points, Math.max(radius * pen.camera.scale, 2.5), {fill: COLOURS[mood]});
  }
}

export function drawLive(pen, state, world) {
  pen.clear();
  const hovered = !world.lifted && world.features.get(state.hoveredId);
  if (world.lifted) drawFeature(pen, world.lifted);
  if (world.lifted || hovered) drawFeature(pen, world.lifted ?? hovered, COLOURS.picked, 0.4);
  drawOverlays(pen, state);
  drawRoute(pen, state);
  drawCrowd(pen, state.frame.crowd);
  if (state.draft) pen.shape(state.draft, COLOURS.picked, 0.6);
}
