// Between a body, and the shape and radius by which the panel shows it.

import {distance} from './geometry.js';

/** @type {Record<string, Point[]>} Anticlockwise, for a radius of 1. */
const OUTLINES = {
  square: [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ],
  wide: [
    [-2, -1],
    [2, -1],
    [2, 1],
    [-2, 1],
  ],
  triangle: [
    [-0.866, -0.5],
    [0.866, -0.5],
    [0, 1],
  ],
};

/** @type {(corners: Point[], factor: number) => Point[]} */
const scaled = (corners, factor) => corners.map(([x, y]) => [x * factor, y * factor]);

/** @param {Figure} figure */
export function describeBody({radius = 0, body}) {
  if (!body) return {shape: 'disc', radius};
  const size = Math.max(...body.map(([, y]) => Math.abs(y)));
  const isLike = (/** @type {Point[]} */ outline) =>
    outline.length === body.length &&
    scaled(outline, size).every((corner, i) => distance(corner, body[i]) < 1e-9 * size);
  const shape = Object.keys(OUTLINES).find((name) => isLike(OUTLINES[name])) ?? 'other';
  return {shape, radius: size};
}

/**
 * @param {string} shape @param {number} radius
 * @param {Figure} present Gives the outline of "other".
 * @returns {Figure}
 */
export function makeBody(shape, radius, present) {
  if (shape === 'disc' || radius === 0) return {radius};
  if (shape !== 'other') return {body: scaled(OUTLINES[shape], radius)};
  return present.body
    ? {body: scaled(present.body, radius / describeBody(present).radius)}
    : {radius};
}
