// The floors of a world that has heights: a map's layers, or those found in a 3D level.

import {touches} from './geometry.js';

/** @param {Layer} layer @param {Point} point */
export const heightOn = ({rings: [[first]], height, slope}, [x, y]) =>
  height + slope[0] * (x - first[0]) + slope[1] * (y - first[1]);

/** @param {Layer} layer */
export const heightsOf = (layer) => layer.rings[0].map((corner) => heightOn(layer, corner));

export class Floors {
  /** @type {Strip[]} What the walker can stand on in a 3D level, the lowest first. */
  strips = [];
  /** Nothing above this height is drawn, or can be clicked. */
  cut = Infinity;

  /** @param {FloorsInfo} info */
  constructor(info) {
    this.info = info;
    const {meshes, layers, has_ground} = info;
    const heights = [...layers.flatMap(heightsOf), ...(has_ground ? [0] : [])];
    for (const {vertices} of meshes) {
      for (let i = 2; i < vertices.length; i += 3) heights.push(vertices[i]);
    }
    /** @type {Heights} */
    this.heights =
      heights.length === 0
        ? [0, 0]
        : [heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b))];
  }

  /**
   * The height of the highest floor under the cut; where there is none, that of the lowest of all.
   * @param {Point} point
   */
  topAt(point) {
    const [x, y] = point;
    const layers = this.info.layers.filter(({rings}) =>
      touches({lines: rings, closed: true, radius: 0}, point, 0),
    );
    const heights = [
      ...layers.map((layer) => heightOn(layer, point)),
      ...this.strips
        .filter(([x0, y0, x1, y1]) => x0 <= x && x <= x1 && y0 <= y && y <= y1)
        .map((strip) => strip[4]),
      ...(this.info.has_ground ? [0] : []),
    ];
    return Math.max(this.heights[0], ...heights.filter((height) => height <= this.cut));
  }
}
