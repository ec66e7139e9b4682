// Measuring shapes.

/** @type {(like: Point, x: number, y: number) => Point} With the height of `like`, if any. */
export const levelWith = (like, x, y) => (like.length > 2 ? [x, y, like[2]] : [x, y]);

// These work in the plan, and keep the height of their first point.

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => levelWith(a, a[0] + b[0], a[1] + b[1]);
/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => levelWith(a, a[0] - b[0], a[1] - b[1]);
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(a: Point, b: Point) => Point[]} */
export const rectangle = (a, b) => [
  a,
  levelWith(a, b[0], a[1]),
  levelWith(a, b[0], b[1]),
  levelWith(a, a[0], b[1]),
];

/** @param {{lines: Point[][], radius: number}} shape @returns {Box} */
export function boxOf({lines, radius}) {
  let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of lines.flat()) {
    x0 = Math.min(x0, x);
    y0 = Math.min(y0, y);
    x1 = Math.max(x1, x);
    y1 = Math.max(y1, y);
  }
  return [
    [x0 - radius, y0 - radius],
    [x1 + radius, y1 + radius],
  ];
}

/** @param {Box} a @param {Box} b */
export function overlaps(a, b) {
  return a[0][0] <= b[1][0] && b[0][0] <= a[1][0] && a[0][1] <= b[1][1] && b[0][1] <= a[1][1];
}

/** @param {Point} point @param {Point} a @param {Point} b */
function distanceToSegment(point, a, b) {
  const [dx, dy] = minus(b, a);
  const along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return distance(point, [a[0] + share * dx, a[1] + share * dy]);
}

/**
 * Whether `point` is in the shape, or within `slack` of it.
 * @param {Shape} shape @param {Point} point @param {number} slack
 */
export function touches({lines, closed, radius}, point, slack) {
  let inside = false;
  for (const line of lines) {
    for (const [i, a] of line.entries()) {
      const b = line[i + 1] ?? (closed ? line[0] : a);
      if (distanceToSegment(point, a, b) <= radius + slack) return true;
      const straddles = a[1] > point[1] !== b[1] > point[1];
      const crossing = a[0] + ((point[1] - a[1]) / (b[1] - a[1])) * (b[0] - a[0]);
      if (straddles && point[0] < crossing) inside = !inside;
    }
  }
  return closed && inside;
}

/**
 * The ground that a convex outline, wound anticlockwise, covers on its way from `from` to `to`.
 * @param {Point[]} corners @param {Point} from @param {Point} to
 */
export function swept(corners, from, to) {
  const [dx, dy] = minus(to, from);
  return corners.flatMap((a, i) => {
    const b = corners[(i + 1) % corners.length];
    const at = dx * (b[1] - a[1]) - dy * (b[0] - a[0]) > 0 ? to : from;
    return [plus(at, a), plus(at, b)];
  });
}

/**
 * The stretches that are walked, which links part.
 * @param {Path} path
 */
export function stretchesOf({points, links = []}) {
  const starts = [0, ...links.map((link) => link + 1)];
  return starts.map((start, i) => points.slice(start, starts[i + 1]));
}
