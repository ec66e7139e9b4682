// Between the package's types and the C API's structs. All of it runs inside `heap.scoped`.
import * as c from './c_api.js';
import { TuskError } from './error.js';
import * as heap from './heap.js';
import type * as t from './types.js';

const POINT_BYTES = 16;

const flag = (value: boolean | undefined): number | undefined =>
  value === undefined ? undefined : Number(Boolean(value));

// To C, zero asks for the default, and a negative number for zero.
const orNone = (value: number | undefined): number | undefined => (value === 0 ? -1 : value);

export const newPoints = (points: readonly t.Point[], name: string): number =>
  heap.newArray(points, POINT_BYTES, c.writePoint, name);
export const readPoints = (at: number, count: number): t.Point[] =>
  heap.readArray(at, count, POINT_BYTES, c.readPoint);

export const toPoint3 = ({ x, y, z = 0 }: t.Place): t.Point3 => ({ x, y, z });
const raised = ({ x, y }: t.Point, z: number): t.Point3 => ({ x, y, z });
const newHeights = (places: readonly t.Place[]): number =>
  heap.newArray(places, 8, (at, place) => heap.writeDouble(at, place.z ?? 0, 'z'), 'points');

/** With no `heights`, all are at `usual`. */
function readPlaces(points: number, heights: number, count: number, usual = 0): t.Point3[] {
  const places: t.Point3[] = [];
  for (let i = 0, at = points; i < count; i++, at += POINT_BYTES) {
    const z = heights === 0 ? usual : heap.readDouble(heights + 8 * i);
    places.push({ x: heap.readDouble(at), y: heap.readDouble(at + 8), z });
  }
  return places;
}

export const newSizes = (lists: readonly ArrayLike<unknown>[], name: string): number =>
  heap.newArray(lists, 4, (at, list) => heap.writeUint32(at, heap.needArray(list, name).length, name), name);

export const newIds = (ids: readonly bigint[]): number => heap.newArray(ids, 8, heap.writeUint64, 'agents');

export const toNames = (names: readonly string[] = [], name: string): c.Names => ({
  items: heap.newArray(names, 4, heap.writeText, name),
  count: names.length,
});

/** The C API reads width * height values, and cannot tell if there are fewer. */
export function newCells(cells: t.Cells, write: heap.Write<number>): number {
  const { width, height, values } = heap.needObject(cells, 'cells');
  if (heap.needArray(values, 'values').length !== width * height) {
    throw new TuskError(`a grid of ${width} by ${height} cells cannot have ${values.length} values`);
  }
  return heap.newArray(values, 4, write, 'values');
}

/** Makes a handle, lends it to `use`, and destroys it. */
export function lend<T>(create: (at: number) => void, destroy: (handle: number) => void, use: (handle: number) => T): T {
  return heap.scoped(() => {
    const at = heap.allocate(4);
    create(at);
    const handle = heap.readUint32(at);
    try {
      return use(handle);
    } finally {
      destroy(handle);
    }
  });
}

export const withConfig = <T>(toml: string | undefined, use: (config: number) => T): T =>
  lend((at) => c.configCreate(toml ?? '', at), c.configDestroy, use);

export function withBody<T>(body: t.Body | undefined, use: (body: number) => T): T {
  if (body === undefined) return heap.scoped(() => use(0));
  const { radius, corners = [], profiles, height, step, slope, cell } = heap.needObject(body, 'body');
  const spec = (): number =>
    c.newBodySpec({
      radius,
      corners: newPoints(corners, 'corners'),
      cornerCount: corners.length,
      profiles: toNames(profiles, 'profiles'),
      height,
      step: orNone(step),
      slope: orNone(slope),
      cell,
    });
  return lend((at) => c.bodyCreate(spec(), at), c.bodyDestroy, use);
}

export function newFeature(feature: t.Feature): number {
  const { points, holes = [] } = heap.needObject(feature, 'feature');
  const rings = [points, ...holes];
  const ringSizes = newSizes(rings, 'points');
  const all = rings.flat();
  return c.newFeature({
    role: heap.codeOf(c.ROLE, feature.role ?? 'obstacle', 'role'),
    shape: heap.codeOf(c.SHAPE, feature.shape ?? 'polygon', 'shape'),
    points: newPoints(all, 'points'),
    pointCount: all.length,
    ringSizes,
    ringCount: rings.length,
    tags: toNames(feature.tags, 'tags'),
    oneWay: flag(feature.oneWay),
    radius: feature.radius,
    cost: feature.cost,
    hasHeights: flag(feature.heights !== undefined),
    minHeight: feature.heights?.min ?? -Infinity,
    maxHeight: feature.heights?.max ?? Infinity,
    height: points[0]?.z,
    toHeight: points[1]?.z,
    slope: feature.slope,
  });
}

export function newMesh({ vertices, indices, tags }: t.Mesh): number {
  if (heap.needArray(vertices, 'vertices').length % 3 !== 0) {
    throw new TuskError(`vertices needs three numbers for each, and has ${vertices.length}`);
  }
  return c.newMesh({
    vertices: heap.newArray(vertices, 8, heap.writeDouble, 'vertices'),
    vertexCount: vertices.length / 3,
    indices: heap.newArray(indices, 4, heap.writeUint32, 'indices'),
    indexCount: indices.length,
    tags: toNames(tags, 'tags'),
  });
}

export const newMapOptions = (options: t.MapOptions): number =>
  c.newMapOptions({
    layers: toNames(options.layers, 'layers'),
    areaLayers: toNames(options.areaLayers, 'areaLayers'),
    skippedLayers: toNames(options.skippedLayers, 'skippedLayers'),
    solidProperty: options.solidProperty,
    coords: heap.codeOf(c.COORDS, options.coords ?? 'auto', 'coords'),
    where: toNames(options.where, 'where'),
    levels: toNames(options.levels, 'levels'),
    fixedTiles: flag(options.fixedTiles),
    zUp: flag(options.zUp),
  });

export function toOrder(order: t.Order): Partial<c.Order> {
  const out: Partial<c.Order> = {
    goal: heap.codeOf(c.GOAL, heap.needObject(order, 'order').goal ?? 'point', 'goal'),
    range: order.range,
    clearLine: flag(order.clearLine),
  };
  if (order.goal === 'obstacle') {
    out.obstacle = heap.needUint64(order.obstacle, 'obstacle');
  } else if (order.goal === 'any_of') {
    out.points = newPoints(order.points, 'points');
    out.pointCount = order.points.length;
    out.heights = newHeights(order.points);
  } else {
    out.to = heap.needObject(order.to, 'to');
    out.toHeight = order.to.z;
    if (order.goal === 'wander') out.seed = order.seed;
  }
  return out;
}

export function readOrder(at: number): t.Order {
  const order = c.readOrder(at);
  const goal = c.GOAL[order.goal];
  const terms = { range: order.range, clearLine: order.clearLine !== 0 };
  if (goal === 'obstacle') return { goal, obstacle: order.obstacle, ...terms };
  if (goal === 'any_of') return { goal, points: readPlaces(order.points, order.heights, order.pointCount, order.toHeight), ...terms };
  const to = raised(order.to, order.toHeight);
  if (goal === 'wander') return { goal, to, seed: order.seed, ...terms };
  return { goal, to, ...terms };
}

export function newRequest(request: t.PathRequest, body: number): number {
  const out: Partial<c.Request> = toOrder(request);
  out.body = body;
  out.from = heap.needObject(request.from, 'from');
  out.fromHeight = request.from.z;
  out.margin = request.margin;
  out.snap = orNone(request.snap);
  out.priority = request.priority;
  out.agent = request.asker;
  out.refine = flag(request.refine);
  return c.newRequest(out);
}

export function readPath(at: number): t.Path {
  const update = c.readUpdate(at);
  return {
    ticket: update.ticket,
    status: c.STATUS[update.status],
    points: readPlaces(update.points, update.heightCount && update.heights, update.pointCount),
    links: heap.readArray(update.links, update.linkCount, 4, heap.readUint32),
    length: update.length,
    cost: update.cost,
    goalIndex: update.goalIndex,
    closest: update.hasClosest ? update.closest : undefined,
    reason: update.reason,
    worldVersion: update.worldVersion,
  };
}

export const newPath = ({ points, links }: Pick<t.Path, 'points' | 'links'>): number =>
  c.newUpdate({
    points: newPoints(points, 'points'),
    pointCount: points.length,
    links: heap.newArray(links, 4, heap.writeUint32, 'links'),
    linkCount: links.length,
    heights: newHeights(points),
    heightCount: points.length,
  });

export function readHit(address: number): t.Hit | undefined {
  const { blocked, share, at, height, normal, obstacle } = c.readHit(address);
  return blocked ? { share, at: raised(at, height), normal, obstacle } : undefined;
}

export const newCrowdOptions = (options: t.CrowdOptions): number =>
  c.newCrowdOptions({
    avoidance: flag(options.avoidance),
    requestsPerTick: options.requestsPerTick,
    noSqueezing: flag(options.squeezing === false),
  });

/** Only what `spec` gives, so that it can be written over an agent's present spec. */
export function toAgentSpec(spec: t.AgentSpec, body: number): Partial<c.AgentSpec> {
  return {
    body: spec.body && body,
    speed: spec.speed,
    acceleration: spec.acceleration,
    turnRate: spec.turnRate,
    margin: spec.margin,
    priority: spec.priority,
    mass: spec.mass,
    team: spec.team,
    holdsPosition: flag(spec.holdsPosition),
    movedByGame: flag(spec.movedByGame),
    waitsAtLinks: flag(spec.waitsAtLinks),
  };
}

export function readAgentSpec(at: number): Required<Omit<t.AgentSpec, 'body'>> {
  const spec = c.readAgentSpec(at);
  const { speed, acceleration, turnRate, margin, priority, mass, team } = spec;
  return {
    speed,
    acceleration,
    turnRate,
    margin,
    priority,
    mass,
    team,
    holdsPosition: spec.holdsPosition !== 0,
    movedByGame: spec.movedByGame !== 0,
    waitsAtLinks: spec.waitsAtLinks !== 0,
  };
}

export function readAgentStatus(address: number): t.AgentStatus {
  const { state, at, height, velocity, heading } = c.readAgentStatus(address);
  return { state: c.AGENT[state], at: raised(at, height), velocity, heading };
}

export function readEvent(address: number): t.AgentEvent {
  const { kind, agent, at, height, to, toHeight, link, reason } = c.readEvent(address);
  return { kind: c.EVENT[kind], agent, at: raised(at, height), to: raised(to, toHeight), link, reason };
}
