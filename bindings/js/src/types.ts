// What a Pathfinder takes and gives. Lengths are in the map's units, and times in seconds.
import type * as c from './c_api.js';

/** Names an obstacle, area, link, layer, mesh or cost grid. No id is handed out twice. */
export type FeatureId = bigint;
export type AgentId = bigint;
export type Ticket = bigint;

/** All but `partial` are final. */
export type Status = (typeof c.STATUS)[number];
export type AgentState = (typeof c.AGENT)[number];
export type EventKind = (typeof c.EVENT)[number];

export interface Point {
  x: number;
  y: number;
}

/** A point and its height, which is 0 if it is left out. It matters only in a world with floors. */
export interface Place extends Point {
  z?: number;
}

export type Point3 = Required<Place>;

export interface Box {
  min: Point;
  max: Point;
}

/** A disc, or a convex outline round the body's position. With neither, a point. */
export interface Body {
  radius?: number;
  corners?: readonly Point[];
  /** The names of profiles in the config. */
  profiles?: readonly string[];
  /** On floors: the headroom that it needs. Default: 2. */
  height?: number;
  /** The most that it steps up or down. Default: 0.5. */
  step?: number;
  /** The steepest floor, in degrees. Default: 45. */
  slope?: number;
  /** The side of the cells in which floors are found. Default: an eighth of its height. */
  cell?: number;
}

export interface Feature {
  /** Default: `obstacle`. */
  role?: (typeof c.ROLE)[number];
  /** Default: `polygon`. A link has none. */
  shape?: (typeof c.SHAPE)[number];
  /**
   * One for a circle. Two for a box (least, greatest), a capsule or a link (from, to). `z` counts
   * for a link's ends, and for a layer's first point.
   */
  points: readonly Place[];
  holes?: readonly (readonly Point[])[];
  /** Grows any shape but a box. */
  radius?: number;
  tags?: readonly string[];
  /** Of a link. Default: its length. */
  cost?: number;
  oneWay?: boolean;
  /** Of an obstacle or area. Default: all of them. */
  heights?: { min?: number; max?: number };
  /** Of a layer: what its height gains for each unit along x, and along y. */
  slope?: Point;
}

/** Triangles, wound either way, in which tusk finds the floors. */
export interface Mesh {
  /** x, y and z for each, with z up. */
  vertices: ArrayLike<number>;
  /** Three for each triangle. */
  indices: ArrayLike<number>;
  tags?: readonly string[];
}

/** A rectangle of cells, row by row. */
export interface Cells {
  width: number;
  height: number;
  values: ArrayLike<number>;
}

export interface MapOptions {
  /** Settings and profiles, as TOML. */
  config?: string;
  /** The files that the map names, such as tilesets, by paths from the same folder as its own name. */
  files?: Readonly<Record<string, string | Uint8Array | ArrayBuffer>>;
  /** For Tiled and LDtk: the layers that are solid, that are areas, and that do not count. */
  layers?: readonly string[];
  areaLayers?: readonly string[];
  skippedLayers?: readonly string[];
  /** "name" or "name=value", which makes a tile, object or layer solid. */
  solidProperty?: string;
  coords?: (typeof c.COORDS)[number];
  /** For GeoJSON: takes only the features with one of these, as "key" or "key=value". */
  where?: readonly string[];
  /** For LDtk: levels or worlds. */
  levels?: readonly string[];
  /** For Tiled: takes less memory, but no cell can be changed. */
  fixedTiles?: boolean;
  /** For OBJ and glTF. By default the file's y is up, and its x, y, z are x, -z, y here. */
  zUp?: boolean;
}

/** Where to go: to within `range` of the goal or, for `away_from`, beyond it. */
export type Order = {
  range?: number;
  /** A goal in range counts only with no obstacle in between. */
  clearLine?: boolean;
} & (
  | { goal?: 'point' | 'away_from'; to: Place }
  | { goal: 'obstacle'; obstacle: FeatureId }
  | { goal: 'any_of'; points: readonly Place[] }
  | { goal: 'wander'; to: Place; seed?: bigint }
);

export type PathRequest = Order & {
  from: Place;
  body?: Body;
  /** Extra distance kept from walls, where there is room. */
  margin?: number;
  /** How far a start that does not fit may be moved. Default: a tenth of the body's radius. */
  snap?: number;
  /** Higher is served sooner. */
  priority?: number;
  /** The game's own number for who asks. Requests that share one throttle and replace each other. */
  asker?: bigint;
  /** Goes on to the shortest path. */
  refine?: boolean;
};

export interface Path {
  ticket: Ticket;
  status: Status;
  /** Both ends included. Empty if the status comes with no path. */
  points: Point3[];
  /** Each i for which points[i] to points[i + 1] is a link. */
  links: number[];
  length: number;
  cost: number;
  /** Which of the points of an `any_of` goal it leads to. */
  goalIndex: number;
  /** If the goal cannot be reached: the closest point to it. */
  closest: Point | undefined;
  /** Why the request is invalid or was given up. */
  reason: string;
  worldVersion: bigint;
}

export interface Hit {
  /** How much of the way is clear, from 0 to 1. */
  share: number;
  at: Point3;
  normal: Point;
  /** Zero for the edge of the world. */
  obstacle: FeatureId;
}

export interface CrowdOptions {
  /** Agents steer round each other. By default they pass through. */
  avoidance?: boolean;
  requestsPerTick?: number;
  /** As a last resort, a jammed agent slips through others. Default: true. */
  squeezing?: boolean;
}

/** What can be changed of an agent. */
export interface AgentSpec {
  body?: Body;
  /** Default: 1. */
  speed?: number;
  /** 0, the default, is no limit. */
  acceleration?: number;
  /** In radians a second. 0, the default, is no limit. */
  turnRate?: number;
  margin?: number;
  priority?: number;
  /** It is never pushed by a lighter agent, nor by another team. */
  mass?: number;
  team?: number;
  /** It is never pushed while it has no order. */
  holdsPosition?: boolean;
  /** A tick only sets its velocity; the game moves it, and calls `reportPosition`. */
  movedByGame?: boolean;
  /** It stands at each link until `crossLink`. */
  waitsAtLinks?: boolean;
}

export interface NewAgent extends AgentSpec {
  at: Place;
  heading?: Point;
}

export interface AgentStatus {
  state: AgentState;
  at: Point3;
  velocity: Point;
  heading: Point;
}

export interface AgentEvent {
  kind: EventKind;
  agent: AgentId;
  at: Point3;
  /** The far end of a link, or where a displaced agent was put. */
  to: Point3;
  link: FeatureId;
  reason: string;
}

export interface Tick {
  /** The answers to `request`. */
  paths: Path[];
  events: AgentEvent[];
}
