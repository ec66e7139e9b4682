// Builds coloured triangles for three.js out of the map's shapes.

import {distance} from '../geometry.js';
import * as three from './three.js';

const CIRCLE_SIDES = 14;

/** @typedef {(point: Point) => number} Surface The height at each point of the plan. */

/** @param {Point} centre @param {number} radius @returns {Point[]} */
function circle([x, y], radius) {
  return Array.from({length: CIRCLE_SIDES}, (_, i) => {
    const angle = (2 * Math.PI * i) / CIRCLE_SIDES;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** @param {Point} a @param {Point} b @param {number} radius @returns {Point[]} */
function band(a, b, radius) {
  const share = radius / (distance(a, b) || 1);
  const [dx, dy] = [(a[1] - b[1]) * share, (b[0] - a[0]) * share];
  return [
    [a[0] + dx, a[1] + dy],
    [a[0] - dx, a[1] - dy],
    [b[0] - dx, b[1] - dy],
    [b[0] + dx, b[1] + dy],
  ];
}

export class Triangles {
  /** @type {number[]} */
  #positions = [];
  /** @type {number[]} */
  #colours = [];
  /** @type {number[]} */
  #places = []; // In a picture that covers the bounds.
  #colour = [1, 1, 1];

  /**
   * Positions are taken from the least corner of `bounds`, since they become floats.
   * @param {Box} bounds
   */
  constructor(bounds) {
    this.bounds = bounds;
  }

  /** @param {string} colour For all that is added next. */
  use(colour) {
    this.#colour = new three.Color(colour).toArray();
    return this;
  }

  /**
   * Each three corners make a triangle.
   * @param {number} x @param {number} y @param {number} z
   */
  corner(x, y, z) {
    const [[x0, y0], [x1, y1]] = this.bounds;
    this.#positions.push(x - x0, y - y0, z);
    this.#places.push((x - x0) / (x1 - x0), (y - y0) / (y1 - y0));
    this.#colours.push(...this.#colour);
  }

  /** @param {Point[]} corners Four, in order. */
  quad(corners) {
    for (const i of [0, 1, 2, 0, 2, 3])
      this.corner(corners[i][0], corners[i][1], corners[i][2] ?? 0);
  }

  /**
   * A polygon's top, and its sides if it has a bottom.
   * @param {Point[][]} rings @param {Surface} top @param {Surface} [bottom]
   */
  prism(rings, top, bottom) {
    const [outline, ...holes] = rings.map((ring) => ring.map(([x, y]) => new three.Vector2(x, y)));
    const faces = three.ShapeUtils.triangulateShape(outline, holes);
    // That drops the last corner of a ring if it repeats the first.
    const corners = [outline, ...holes].flatMap((ring, i) => rings[i].slice(0, ring.length));
    for (const i of faces.flat()) this.corner(corners[i][0], corners[i][1], top(corners[i]));
    if (!bottom) return;
    /** @type {(point: Point, surface: Surface) => Point} */
    const on = (point, surface) => [point[0], point[1], surface(point)];
    for (const ring of rings) {
      for (const [i, a] of ring.entries()) {
        const b = ring[(i + 1) % ring.length];
        this.quad([on(a, bottom), on(b, bottom), on(b, top), on(a, top)]);
      }
    }
  }

  /** @param {Shape} shape @param {number} low @param {number} high */
  shape({lines, closed, radius}, low, high) {
    const add = (/** @type {Point[][]} */ rings) =>
      this.prism(
        rings,
        () => high,
        () => low,
      );
    if (closed) add(lines);
    if (closed && radius === 0) return;
    for (const line of lines) {
      for (const [i, a] of line.entries()) {
        const b = line[i + 1] ?? (closed ? line[0] : undefined);
        if (radius > 0) add([circle(a, radius)]);
        if (b) add([band(a, b, radius)]);
      }
    }
  }

  /**
   * A band along a line whose points have heights.
   * @param {Point[]} line @param {number} radius @param {number} lift
   */
  ribbon(line, radius, lift) {
    for (const [i, a] of line.entries()) {
      const b = line[i + 1] ?? a;
      this.prism([circle(a, radius)], () => (a[2] ?? 0) + lift);
      this.quad(band(a, b, radius).map(([x, y], k) => [x, y, ((k < 2 ? a : b)[2] ?? 0) + lift]));
    }
  }

  /** @param {three.Mesh} mesh Its old triangles are dropped. */
  giveTo(mesh) {
    mesh.geometry.dispose();
    mesh.geometry = new three.BufferGeometry();
    mesh.geometry.setAttribute('position', new three.Float32BufferAttribute(this.#positions, 3));
    mesh.geometry.setAttribute('color', new three.Float32BufferAttribute(this.#colours, 3));
    mesh.geometry.setAttribute('uv', new three.Float32BufferAttribute(this.#places, 2));
  }
}
