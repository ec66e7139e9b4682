// What changes over the map: paint, overlays, the route, the crowd and what is in the user's hand.

import {plus, rectangle, stretchesOf, swept} from '../geometry.js';
import {drawFeature} from './map_layer.js';
import {drawPaint} from './paint_picture.js';
import {COLOURS, colourOfRoute} from './palette.js';

// In 3D the route and the crowd are solid too, and this layer shows faintly where they are hidden.
const THROUGH_WALLS = 0.5;

/** @typedef {import('./pen.js').Pen} Pen */

/** @param {Pen} pen @param {State} state @param {string[]} shown */
function drawOverlays(pen, {overlays, frame}, shown) {
  /** @type {<T>(name: string, items: T[]|undefined) => T[]} */
  const ifShown = (name, items) => (shown.includes(name) && items) || [];
  const outlines = (/** @type {Box[]} */ boxes) => boxes.map((box) => rectangle(...box));
  pen.lines(outlines(ifShown('tiles', overlays?.tiles)), true, {stroke: COLOURS.tiles, alpha: 0.4});
  pen.dots(ifShown('portals', overlays?.portals), 1.5, {fill: COLOURS.portals});
  pen.lines(ifShown('shortcuts', overlays?.shortcuts), false, {
    stroke: COLOURS.shortcuts,
    width: 1.5,
    alpha: 0.7,
  });
  for (const {cell, proof} of ifShown('backed_off', overlays?.backed_off)) {
    pen.lines(outlines([cell]), true, {fill: COLOURS.backed_off, alpha: 0.35});
    // A box that is not finite comes as nulls.
    if (!proof.flat().every(Number.isFinite)) continue;
    pen.lines(outlines([proof]), true, {stroke: COLOURS.backed_off, width: 1.5, dashed: true});
  }
  pen.dots(ifShown('visited', frame?.visited), 3, {fill: COLOURS.visited, stroke: '#fff'});
}

/** @param {Pen} pen @param {Figure} figure @param {Point} at @param {Style} style */
function drawBody(pen, {radius = 0, body}, at, style) {
  if (body) pen.lines([body.map((corner) => plus(at, corner))], true, style);
  else pen.dots([at], radius * pen.camera.scale, style);
}

/** @param {Pen} pen @param {Path} path @param {Figure} figure @param {string} colour */
function drawPath(pen, path, {radius = 0, body}, colour) {
  const stretches = stretchesOf(path);
  if (pen.camera.tilt > 0) {
    pen.lines(stretches, false, {stroke: colour, width: 1.5, alpha: THROUGH_WALLS});
  } else if (body) {
    const hulls = stretches.flatMap((line) =>
      line.slice(1).map((to, i) => swept(body, line[i], to)),
    );
    pen.lines(hulls, true, {fill: colour, alpha: 0.25, rule: 'nonzero'});
  } else if (radius > 0) {
    pen.lines(stretches, false, {
      stroke: colour,
      width: 2 * radius * pen.camera.scale,
      alpha: 0.25,
    });
  }
  if (pen.camera.tilt === 0) pen.lines(stretches, false, {stroke: colour, width: 2.5});
  const jumps = (path.links ?? []).map((link) => path.points.slice(link, link + 2));
  pen.lines(jumps, false, {stroke: colour, width: 2, dashed: true});
}

/** @param {Pen} pen @param {Route|null|undefined} route @param {Controls} controls */
function drawRoute(pen, route, controls) {
  const {from, to, range} = controls;
  const dashes = {stroke: COLOURS.path, width: 1.5, dashed: true};
  if (route?.status === 'searching') {
    pen.lines(stretchesOf(route), false, {...dashes, stroke: colourOfRoute(route)});
  } else if (route && to) {
    if (route.quick)
      pen.lines(stretchesOf(route.quick), false, {...dashes, stroke: COLOURS.partial, width: 2});
    drawPath(pen, route, controls, colourOfRoute(route));
    if (route.closest) pen.lines([[route.closest, to]], false, dashes);
  }
  if (to && range > 0) pen.dots([to], range * pen.camera.scale, dashes);
  for (const end of [from, to]) {
    if (!end) continue;
    const [fill, stroke] = end === from ? ['#fff', COLOURS.path] : [COLOURS.path, '#fff'];
    drawBody(pen, controls, end, {fill: COLOURS.path, alpha: 0.3});
    pen.dots([end], 6, {fill, stroke, width: 2.5});
  }
}

/** @param {Pen} pen @param {State} state */
function drawCrowd(pen, {frame, selected}) {
  const chosen = new Set(selected);
  for (const {radius, mood, ids, points} of frame?.crowd ?? []) {
    const size = Math.max(radius * pen.camera.scale, 2.5);
    pen.dots(
      points.filter((_, i) => chosen.has(ids[i])),
      size + 2.5,
      {fill: pen.camera.tilt > 0 ? undefined : '#fff', stroke: COLOURS.picked, width: 1.5},
    );
    pen.dots(points, size, {fill: COLOURS[mood], alpha: pen.camera.tilt > 0 ? THROUGH_WALLS : 1});
  }
}

/** @param {Pen} pen @param {State} state */
function drawHand(pen, {draft, brush, band}) {
  const outline = {stroke: COLOURS.picked, width: 1.5};
  if (draft) pen.shape(draft, COLOURS.picked, 0.6);
  if (brush) pen.dots([brush.at], brush.radius * pen.camera.scale, outline);
  if (band) pen.frame(band, {...outline, dashed: true});
}

/** @param {Pen} pen @param {App} app */
export function drawLive(pen, {state, world, settings}) {
  pen.clear();
  // A stroke would be slow if it had a large map drawn anew.
  if (world.paint && pen.camera.tilt === 0) drawPaint(pen, world.paint);
  const picked = world.lifted ?? world.features.get(state.hoveredId ?? -1);
  for (const feature of pen.camera.tilt > 0 ? world.features.values() : []) {
    if (feature.role === 'link' && feature.id !== world.lifted?.id) drawFeature(pen, feature);
  }
  if (world.lifted) drawFeature(pen, world.lifted);
  if (picked) drawFeature(pen, picked, COLOURS.picked, 0.4);
  if (!world.floors) drawOverlays(pen, state, settings.values.overlays);
  drawRoute(pen, state.frame?.route, settings.values);
  drawCrowd(pen, state);
  drawHand(pen, state);
}
