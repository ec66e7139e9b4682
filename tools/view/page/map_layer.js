// The picture of the map, which is drawn only when it changes.

import {overlaps, rectangle} from './geometry.js';
import {COLOURS, colourOf} from './palette.js';
import {Pen} from './pen.js';
import {ROLES_BOTTOM_UP} from './world.js';

// A picture with more points than this in view is not redrawn in the middle of a pan or zoom. The
// old one is stretched until the camera has rested.
const MOST_POINTS_A_FRAME = 3000;
const REST_MS = 120;

export function drawFeature(pen, feature, colour = colourOf(feature), alpha = 1) {
  if (!feature.enabled) alpha *= 0.25;
  if (feature.role !== 'link') return pen.shape(feature, colour, alpha);
  const [from, to] = feature.lines[0];
  pen.lines(feature.lines, false, {stroke: colour, width: 1.5, dashed: true, alpha});
  pen.dots([from], 3.5, {fill: colour, alpha});
  pen.dots([to], 3.5, {fill: feature.one_way ? COLOURS.ground : colour, stroke: colour, alpha});
}

const countPoints = (lines) => lines.reduce((sum, line) => sum + line.length, 0);

export class MapLayer {
  #drawn = {};
  #cameraKey = '';
  #movedAt = 0;

  constructor(canvas, camera, world) {
    this.pen = new Pen(canvas, camera);
    this.camera = camera;
    this.world = world;
  }

  update(now) {
    const {camera, world} = this;
    const key = camera.key();
    if (key !== this.#cameraKey) [this.#cameraKey, this.#movedAt] = [key, now];
    const drawn = this.#drawn;
    if (drawn.revision === world.revision) {
      if (drawn.key === key) return;
      if (drawn.points > MOST_POINTS_A_FRAME && now - this.#movedAt < REST_MS) return this.#stretch();
    }
    const corner = camera.toWorld([0, 0]);
    this.#drawn = {key, corner, scale: camera.scale, revision: world.revision, points: this.#draw()};
    this.pen.canvas.style.transform = '';
  }

  #stretch() {
    const [x, y] = this.camera.toScreen(this.#drawn.corner);
    const scale = this.camera.scale / this.#drawn.scale;
    this.pen.canvas.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  // Returns how many points it drew.
  #draw() {
    const {pen, world} = this;
    const {bounds, floor} = world.map;
    let points = 0;
    pen.clear();
    pen.lines([rectangle(...bounds)], true, {fill: floor.length ? COLOURS.solid : COLOURS.ground});
    for (const rings of floor) {
      pen.lines(rings, true, {fill: COLOURS.ground});
      points += countPoints(rings);
    }
    const view = this.camera.view();
    const shown = [...world.features.values()].filter(
        (feature) => overlaps(feature.box, view) && feature.id !== world.lifted?.id);
    for (const role of ROLES_BOTTOM_UP) {
      for (const feature of shown) {
        if (feature.role !== role) continue;
        drawFeature(pen, feature);
        points += countPoints(feature.lines);
      }
    }
    // What crosses the bounds can still be picked up there, so it is only dimmed.
    const outside = [rectangle(...view), rectangle(...bounds)];
    pen.lines(outside, true, {fill: COLOURS.outside, alpha: 0.88});
    return points;
  }
}
