// Between the map's coordinates and the canvas's pixels. The view is orthographic: a plan, which
// can be tilted and turned. It is all done here, in doubles: a canvas's own transform has too few
// digits for a map that is far from the origin.

const MOST_TILT = 1.45; // In radians from straight down.
const LEAST_TILT = 0.01;

export class Camera {
  /** @type {Point} */
  centre = [0, 0];
  scale = 1; // Pixels to a unit.
  width = 1;
  height = 1;
  turn = 0;
  tilt = 0; // 0 is the plan.
  /** The directions of the screen's right and top in the world. */
  right = [1, 0, 0];
  up = [0, 1, 0];

  /** @param {Box} bounds @param {boolean} yDown @param {Heights} heights */
  constructor(bounds, yDown, heights = [0, 0]) {
    this.bounds = bounds;
    this.heights = heights;
    this.level = (heights[0] + heights[1]) / 2; // The height of `centre`.
    this.yDown = yDown;
    this.aim(0, 0);
  }

  /** @param {number} turn @param {number} tilt */
  aim(turn, tilt) {
    Object.assign(this, {turn, tilt});
    const [cos, sin, north] = [Math.cos(turn), Math.sin(turn), this.yDown ? -1 : 1];
    this.right = [cos, north * sin, 0];
    this.up = [-sin * Math.cos(tilt), north * cos * Math.cos(tilt), Math.sin(tilt)];
  }

  /** @param {Point} pixels How far the pointer has been dragged. */
  orbit([dx, dy]) {
    this.aim(this.turn - dx / 150, Math.min(Math.max(this.tilt - dy / 150, LEAST_TILT), MOST_TILT));
  }

  /** @param {Point} point @returns {Point} */
  toScreen(point) {
    const {centre, right, up, scale} = this;
    const [x, y, z] = [point[0] - centre[0], point[1] - centre[1], (point[2] ?? 0) - this.level];
    return [
      this.width / 2 + (x * right[0] + y * right[1]) * scale,
      this.height / 2 - (x * up[0] + y * up[1] + z * up[2]) * scale,
    ];
  }

  /**
   * The point of the plan that is seen at `pixel` if it lies at this height.
   * @param {Point} pixel @returns {Point}
   */
  toWorld(pixel, height = this.level) {
    const {centre, right, up, scale} = this;
    const across = (pixel[0] - this.width / 2) / scale;
    const ahead =
      ((this.height / 2 - pixel[1]) / scale - (height - this.level) * up[2]) / (1 - up[2] ** 2);
    return [
      centre[0] + across * right[0] + ahead * up[0],
      centre[1] + across * right[1] + ahead * up[1],
    ];
  }

  /** @returns {Box} What is in view; all of the map, unless this is the plan. */
  view() {
    if (this.tilt > 0) return this.bounds;
    const [dx, dy] = [this.width / 2 / this.scale, this.height / 2 / this.scale];
    const [x, y] = this.centre;
    return [
      [x - dx, y - dy],
      [x + dx, y + dy],
    ];
  }

  fitScale() {
    const [[x0, y0], [x1, y1]] = this.bounds;
    const size = [x1 - x0, y1 - y0, this.heights[1] - this.heights[0]];
    const along = (/** @type {number[]} */ axis) =>
      size.reduce((sum, side, i) => sum + side * Math.abs(axis[i]), 0);
    return Math.min((0.97 * this.width) / along(this.right), (0.9 * this.height) / along(this.up));
  }

  fit() {
    const [[x0, y0], [x1, y1]] = this.bounds;
    this.centre = [(x0 + x1) / 2, (y0 + y1) / 2];
    this.scale = this.fitScale();
  }

  /**
   * A view of the whole map stays one.
   * @param {number} width @param {number} height
   */
  resize(width, height) {
    const zoom = this.scale / this.fitScale();
    Object.assign(this, {width: Math.max(width, 1), height: Math.max(height, 1)});
    this.scale = zoom * this.fitScale();
  }

  /**
   * Slides the map so that what was at one pixel is at the other.
   * @param {Point} from @param {Point} to
   */
  pan(from, to) {
    this.#pin(this.toWorld(from), to);
  }

  /** @param {number} factor @param {Point} pixel */
  zoom(factor, pixel) {
    const point = this.toWorld(pixel);
    const whole = this.fitScale();
    this.scale = Math.min(Math.max(this.scale * factor, whole / 4), whole * 20000);
    this.#pin(point, pixel);
  }

  /** @param {Point} point @param {Point} pixel */
  #pin(point, pixel) {
    const under = this.toWorld(pixel);
    this.centre = [this.centre[0] + point[0] - under[0], this.centre[1] + point[1] - under[1]];
  }

  /** Differs whenever the picture would. */
  key() {
    return `${this.centre} ${this.scale} ${this.width} ${this.height} ${this.turn} ${this.tilt}`;
  }
}
