// Between the map's coordinates and the canvas's pixels. It is all done here, in doubles: a
// canvas's own transform has too few digits for a map that is far from the origin.

export class Camera {
  /** @type {Point} */
  centre = [0, 0];
  scale = 1;  // Pixels to a unit.
  width = 1;
  height = 1;

  /** @param {Box} bounds @param {boolean} yDown */
  constructor(bounds, yDown) {
    this.bounds = bounds;
    this.ySign = yDown ? 1 : -1;
  }

  /** @param {number} x */
  x(x) { return (x - this.centre[0]) * this.scale + this.width / 2; }
  /** @param {number} y */
  y(y) { return (y - this.centre[1]) * this.scale * this.ySign + this.height / 2; }

  /** @param {Point} point @returns {Point} */
  toScreen([x, y]) { return [this.x(x), this.y(y)]; }

  /** @param {Point} pixel @returns {Point} */
  toWorld([x, y]) {
    return [
      this.centre[0] + (x - this.width / 2) / this.scale,
      this.centre[1] + (y - this.height / 2) / this.scale * this.ySign,
    ];
  }

  /** @returns {Box} What is in view. */
  view() {
    const [dx, dy] = [this.width / 2 / this.scale, this.height / 2 / this.scale];
    const [x, y] = this.centre;
    return [[x - dx, y - dy], [x + dx, y + dy]];
  }

  fitScale() {
    const [[x0, y0], [x1, y1]] = this.bounds;
    return Math.min(0.97 * this.width / (x1 - x0), 0.9 * this.height / (y1 - y0));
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
   * Slides the map so that `point` lies under `pixel`.
   * @param {Point} point @param {Point} pixel
   */
  pin(point, pixel) {
    const under = this.toWorld(pixel);
    this.centre = [this.centre[0] + point[0] - under[0], this.centre[1] + point[1] - under[1]];
  }

  /** @param {number} factor @param {Point} pixel */
  zoom(factor, pixel) {
    const point = this.toWorld(pixel);
    const whole = this.fitScale();
    this.scale = Math.min(Math.max(this.scale * factor, whole / 4), whole * 20000);
    this.pin(point, pixel);
  }

  /** Differs whenever the picture would. */
  key() { return `${this.centre} ${this.scale} ${this.width} ${this.height}`; }
}
