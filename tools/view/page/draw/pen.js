// Draws on one canvas, in the map's coordinates. Widths and dot sizes are in pixels.

export class Pen {
  /** @param {HTMLCanvasElement} canvas @param {App['camera']} camera */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.camera = camera;
  }

  clear() {
    const {canvas, context, camera} = this;
    const [width, height] = [camera.width, camera.height].map((n) =>
      Math.round(n * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
  }

  /** @param {Point[][]} lines @param {boolean} closed @param {Style} style */
  lines(lines, closed, style) {
    const {context, camera} = this;
    context.beginPath();
    for (const line of lines) {
      if (line.length === 0) continue;
      const first = camera.toScreen(line[0]);
      context.moveTo(first[0], first[1]);
      for (let i = 1; i < line.length; i++) {
        const pixel = camera.toScreen(line[i]);
        context.lineTo(pixel[0], pixel[1]);
      }
      // Not closePath, whose cost grows with the path so far.
      if (closed) context.lineTo(first[0], first[1]);
    }
    this.#paint(style);
  }

  /** @param {Point[]} points @param {number} size @param {Style} style */
  dots(points, size, style) {
    const {context, camera} = this;
    for (const point of points) {
      const [x, y] = camera.toScreen(point);
      if (x < -size || y < -size || x > camera.width + size || y > camera.height + size) continue;
      context.beginPath();
      context.ellipse(x, y, size, size * Math.cos(camera.tilt), 0, 0, 2 * Math.PI);
      this.#paint(style);
    }
  }

  /** @param {Box} pixels @param {Style} style */
  frame([[x0, y0], [x1, y1]], style) {
    this.context.beginPath();
    this.context.rect(x0, y0, x1 - x0, y1 - y0);
    this.#paint(style);
  }

  /**
   * Stretches a picture over `box`, with its first row at the least y.
   * @param {HTMLCanvasElement} picture @param {Box} box
   */
  picture(picture, box) {
    const {context} = this;
    const [[x0, y0], [x1, y1]] = box.map((corner) => this.camera.toScreen(corner));
    context.save();
    Object.assign(context, {globalAlpha: 1, imageSmoothingEnabled: false});
    context.transform(x1 - x0, 0, 0, y1 - y0, x0, y0);
    context.drawImage(picture, 0, 0, 1, 1);
    context.restore();
  }

  /**
   * A round stroke of twice the radius is exactly what a radius adds to a shape.
   * @param {Shape} shape @param {string} colour
   */
  shape({lines, closed, radius}, colour, alpha = 1) {
    const grown = radius * this.camera.scale;
    if (!closed && lines[0].length === 1) {
      this.dots(lines[0], Math.max(grown, 0.7), {fill: colour, alpha});
    } else {
      // The hairline closes the cracks that smoothing opens between shapes that abut.
      const width = Math.max(2 * grown, closed ? 0.5 : 1.5);
      this.lines(lines, closed, {fill: closed ? colour : undefined, stroke: colour, width, alpha});
    }
  }

  /** @param {Style} style */
  #paint({fill, stroke, width = 1, alpha = 1, dashed = false, rule = 'evenodd'}) {
    const {context} = this;
    context.globalAlpha = alpha;
    if (fill) {
      context.fillStyle = fill;
      context.fill(rule);
    }
    if (!stroke) return;
    context.strokeStyle = stroke;
    context.lineWidth = width;
    // Rounding is slow, and on a hairline it does not show.
    context.lineJoin = width > 1 ? 'round' : 'bevel';
    context.lineCap = width > 1 ? 'round' : 'butt';
    context.setLineDash(dashed ? [5, 5] : []);
    context.stroke();
  }
}
