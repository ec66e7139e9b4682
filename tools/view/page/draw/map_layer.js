// The picture of the map, which is drawn only when it changes.

import {heightsOf} from '../floors.js';
import {overlaps, rectangle} from '../geometry.js';
import {COLOURS, colourOf, shadeOfHeight} from './palette.js';
import {Pen} from './pen.js';
import {ROLES_BOTTOM_UP} from '../world.js';

// A picture with more points than this in view is not redrawn in the middle of a pan or zoom. The
// old one is stretched until the camera has rested.
const MOST_POINTS_A_FRAME = 3000;
const REST_MS = 120;

/** @param {Pen} pen @param {Feature} feature */
export function drawFeature(pen, feature, colour = colourOf(feature), alpha = 1) {
  if (!feature.enabled) alpha *= 0.25;
  if (feature.role !== 'link') {
    pen.shape(feature, colour, alpha);
    return;
  }
  const [from, to] = feature.lines[0];
  pen.lines(feature.lines, false, {stroke: colour, width: 1.5, dashed: true, alpha});
  pen.dots([from], 3.5, {fill: colour, alpha});
  pen.dots([to], 3.5, {fill: feature.one_way ? COLOURS.ground : colour, stroke: colour, alpha});
}

/** @param {Pen} pen @param {MapInfo} map */
export function drawGround(pen, {bounds, floor}) {
  pen.lines([rectangle(...bounds)], true, {fill: floor.length ? COLOURS.solid : COLOURS.ground});
  for (const rings of floor) pen.lines(rings, true, {fill: COLOURS.ground});
}

/**
 * A 3D level from above: its floors, the lighter the higher.
 * @param {Pen} pen @param {import('../floors.js').Floors} floors
 */
function drawStrips(pen, {strips, cut, heights}) {
  /** @type {Map<string, Point[][]>} The lowest first, as the strips are. */
  const byShade = new Map();
  for (const [x0, y0, x1, y1, height] of strips) {
    if (height > cut) break;
    const shade = shadeOfHeight(height, heights);
    if (!byShade.has(shade)) byShade.set(shade, []);
    byShade.get(shade)?.push(rectangle([x0, y0], [x1, y1]));
  }
  for (const [fill, boxes] of byShade) pen.lines(boxes, true, {fill, rule: 'nonzero'});
}

/**
 * The layers, and the features that have heights, from the bottom up. A layer lets some of what is
 * under it show through.
 * @param {Pen} pen @param {import('../floors.js').Floors} floors @param {Feature[]} features
 */
function drawStoreys(pen, {info: {layers}, cut}, features) {
  const drawLayer = (/** @type {Layer} */ {rings, tags}) => {
    pen.lines(rings, true, {fill: colourOf({role: 'layer', tags}), alpha: 0.8});
    pen.lines(rings, true, {stroke: COLOURS.solid});
  };
  const things = [
    ...layers.map((layer) => ({heights: heightsOf(layer), draw: () => drawLayer(layer)})),
    ...features.map((feature) => ({
      heights: [feature.base],
      draw: () => drawFeature(pen, feature),
    })),
  ].map(({heights, draw}) => ({low: Math.min(...heights), high: Math.max(...heights), draw}));
  for (const {low, draw} of things.sort((a, b) => a.low + a.high - b.low - b.high)) {
    if (low <= cut) draw();
  }
}

/** @param {Point[][]} lines */
const countPoints = (lines) => lines.reduce((sum, line) => sum + line.length, 0);

export class MapLayer {
  #drawn = {key: '', corner: /** @type {Point} */ ([0, 0]), scale: 1, revision: -1, points: 0};
  #cameraKey = '';
  #movedAt = 0;

  /** @param {HTMLCanvasElement} canvas @param {App} app */
  constructor(canvas, {camera, world}) {
    this.pen = new Pen(canvas, camera);
    this.camera = camera;
    this.world = world;
  }

  /** @param {number} now In milliseconds. */
  update(now) {
    const {camera, world} = this;
    const key = camera.key();
    if (key !== this.#cameraKey) [this.#cameraKey, this.#movedAt] = [key, now];
    const drawn = this.#drawn;
    if (drawn.revision === world.revision) {
      if (drawn.key === key) return;
      if (drawn.points > MOST_POINTS_A_FRAME && now - this.#movedAt < REST_MS) {
        this.#stretch();
        return;
      }
    }
    const corner = camera.toWorld([0, 0]);
    this.#drawn = {
      key,
      corner,
      scale: camera.scale,
      revision: world.revision,
      points: this.#draw(),
    };
    this.pen.canvas.style.transform = '';
  }

  #stretch() {
    const [x, y] = this.camera.toScreen(this.#drawn.corner);
    const scale = this.camera.scale / this.#drawn.scale;
    this.pen.canvas.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  /** @returns {number} How many points it drew. */
  #draw() {
    const {pen, world} = this;
    const {floors} = world;
    const {bounds, floor} = world.map;
    pen.clear();
    if (floors?.info.has_ground === false) drawStrips(pen, floors);
    else drawGround(pen, world.map);
    const view = this.camera.view();
    const shown = [...world.features.values()].filter(
      (feature) => overlaps(feature.box, view) && feature.id !== world.lifted?.id,
    );
    const withHeights = shown.filter(({heights}) => heights);
    for (const role of ROLES_BOTTOM_UP) {
      if (role === 'obstacle' && floors) drawStoreys(pen, floors, withHeights);
      for (const feature of shown) {
        if (feature.role === role && !feature.heights) drawFeature(pen, feature);
      }
    }
    // What crosses the bounds can still be picked up there, so it is only dimmed.
    const outside = [rectangle(...view), rectangle(...bounds)];
    pen.lines(outside, true, {fill: COLOURS.outside, alpha: 0.88});
    const outlines = [...floor, ...shown.map(({lines}) => lines)];
    return outlines.reduce((sum, lines) => sum + countPoints(lines), floors?.strips.length ?? 0);
  }
}
