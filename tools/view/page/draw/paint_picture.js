// Painted costs, as a tint over the map.

import {element} from '../dom.js';
import {tintOf} from './palette.js';

/** @type {WeakMap<Paint, HTMLCanvasElement>} A pixel for each cell. */
const pictures = new WeakMap();

/** @param {Paint} paint */
function pictureOf({width, height, runs}) {
  const cells = new ImageData(width, height);
  let cell = 0;
  for (const [multiplier, count] of runs) {
    const tint = tintOf(multiplier);
    for (const end = cell + count; cell < end; cell++) cells.data.set(tint, 4 * cell);
  }
  const picture = element('canvas', {width, height});
  picture.getContext('2d')?.putImageData(cells, 0, 0);
  return picture;
}

/** @param {import('./pen.js').Pen} pen @param {Paint} paint */
export function drawPaint(pen, paint) {
  const picture = pictures.get(paint) ?? pictureOf(paint);
  pictures.set(paint, picture);
  pen.picture(picture, paint.area);
}
