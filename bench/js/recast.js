// npm's recast-navigation at its best for a flat map, baked as bench/peers bakes Detour's static mesh.
import * as recast from 'recast-navigation';

/** @typedef {import('tusk-pathfinding').Point} Point */
/** @typedef {import('tusk-pathfinding').Pathfinder} Pathfinder */
/** @typedef {(from: Point, to: Point) => Point[]} Find */

const MOST_NODES = 65535; // All that Detour allows, so that it gives up as late as it can.
const MOST_POLYGONS = 2048;
const FLOOR = 1;

/**
 * The floor as triangles: a strip for each run of cells that no obstacle enters.
 * @param {Pathfinder} map
 * @param {number} cell
 */
export function floorOf(map, cell) {
  const { min, max } = map.bounds;
  const half = 0.4999 * cell;
  const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) => ({ x: x * half, y: y * half }));
  const [width, height] = [Math.ceil((max.x - min.x) / cell), Math.ceil((max.y - min.y) / cell)];
  const centre = (/** @type {number} */ column) => min.x + (column + 0.5) * cell;
  /** @type {number[]} */
  const vertices = [];
  for (let row = 0; row < height; row++) {
    const y = min.y + (row + 0.5) * cell;
    for (let column = 0; column < width; column++) {
      const from = { x: centre(column), y };
      if (!map.fits({ corners }, from)) continue;
      const reach = map.cast({ corners }, from, { x: max.x, y })?.at.x ?? max.x;
      column += Math.floor((reach - from.x) / cell);
      const [left, right, near, far] = [from.x - cell / 4, centre(column) + cell / 4, y - cell / 4, y + cell / 4];
      for (const [x, z] of [[left, near], [left, far], [right, far], [left, near], [right, far], [right, near]]) {
        vertices.push(x, FLOOR / 2, z);
      }
    }
  }
  return { min, cell, width, height, vertices };
}

/**
 * One watershed mesh, with no ledge filter and no detail mesh, which a flat map does not need.
 * @param {ReturnType<typeof floorOf>} floor
 * @param {number} radius
 */
export function bake({ min, cell, width, height, vertices }, radius) {
  const count = vertices.length / 3;
  const points = new recast.FloatArray();
  const triangles = new recast.IntArray();
  const areas = new recast.UnsignedCharArray();
  points.copy(vertices);
  triangles.copy(Array.from({ length: count }, (_, i) => i));
  areas.copy(new Uint8Array(count / 3).fill(recast.Recast.RC_WALKABLE_AREA));
  const log = new recast.RecastBuildContext();
  const field = recast.allocHeightfield();
  const compact = recast.allocCompactHeightfield();
  const contours = recast.allocContourSet();
  const polygons = recast.allocPolyMesh();
  const done =
    recast.createHeightfield(log, field, width, height, [min.x, 0, min.y], [min.x + width * cell, 8, min.y + height * cell], cell, FLOOR) &&
    recast.rasterizeTriangles(log, points, count, triangles, areas, count / 3, field, 1) &&
    recast.buildCompactHeightfield(log, 3, 1, field, compact) &&
    recast.erodeWalkableArea(log, Math.ceil(radius / cell), compact) &&
    recast.buildDistanceField(log, compact) &&
    recast.buildRegions(log, compact, 0, 0, 400) &&
    recast.buildContours(log, compact, 1.3, 0, contours) &&
    recast.buildPolyMesh(log, contours, 6, polygons);
  if (!done) throw new Error(`Recast failed: ${log.logs.at(-1)?.msg}`);
  for (let i = 0; i < polygons.npolys(); i++) polygons.setFlags(i, 1);

  const tile = new recast.NavMeshCreateParams();
  tile.setPolyMeshCreateParams(polygons);
  tile.setWalkableHeight(3 * FLOOR);
  tile.setWalkableRadius(radius);
  tile.setWalkableClimb(FLOOR);
  tile.setCellSize(cell);
  tile.setCellHeight(FLOOR);
  tile.setBuildBvTree(true);
  const data = recast.createNavMeshData(tile);
  const mesh = new recast.NavMesh();
  if (!data.success || !mesh.initSolo(data.navMeshData)) throw new Error('Detour refused the mesh');
  recast.freeHeightfield(field);
  recast.freeCompactHeightfield(compact);
  recast.freeContourSet(contours);
  recast.freePolyMesh(polygons);
  for (const array of [points, triangles, areas]) array.destroy();
  return { mesh, query: new recast.NavMeshQuery(mesh, { maxNodes: MOST_NODES }), snap: radius + 2 * cell };
}

/**
 * As the package's manual has it.
 * @param {ReturnType<typeof bake>} baked
 * @returns {Find}
 */
export function byComputePath({ query, snap }) {
  const options = { halfExtents: { x: snap, y: 2, z: snap }, maxPathPolys: MOST_POLYGONS };
  return (from, to) =>
    query
      .computePath({ x: from.x, y: FLOOR, z: from.y }, { x: to.x, y: FLOOR, z: to.y }, options)
      .path.map(({ x, z }) => ({ x, y: z }));
}

/**
 * The quickest that the package allows: its raw calls, with every buffer made once.
 * @param {ReturnType<typeof bake>} baked
 * @returns {Find}
 */
export function byRawCalls({ query: { raw, defaultFilter }, snap }) {
  const { Module } = recast.Raw;
  const [polygon, nearest, isOver, count] = [new Module.UnsignedIntRef(), new Module.Vec3(), new Module.BoolRef(), new Module.IntRef()];
  const [corridor, corners, flags, refs] = [new Module.UnsignedIntArray(), new Module.FloatArray(), new Module.UnsignedCharArray(), new Module.UnsignedIntArray()];
  for (const array of [corridor, corners, flags, refs]) array.resize(3 * MOST_POLYGONS);
  const reach = [snap, 2, snap];
  const locate = (/** @type {number[]} */ at) => {
    raw.findNearestPoly(at, reach, defaultFilter.raw, polygon, nearest, isOver);
    return polygon.value;
  };
  return (from, to) => {
    const start = [from.x, FLOOR, from.y];
    const goal = [to.x, FLOOR, to.y];
    const first = locate(start);
    const last = locate(goal);
    if (first === 0 || last === 0) return [];
    raw.findPath(first, last, start, goal, defaultFilter.raw, corridor, MOST_POLYGONS);
    raw.findStraightPath(start, goal, corridor, corners, flags, refs, count, MOST_POLYGONS, 0);
    const path = [];
    const floats = Module.HEAPF32;
    for (let at = corners.getDataPointer() / 4, left = count.value; left > 0; at += 3, left--) {
      path.push({ x: floats[at], y: floats[at + 2] });
    }
    return path;
  };
}
