// What the server sends, and the page's own shared types.

type Point = [x: number, y: number, height?: number];
type Heights = [min: number, max: number];
type Box = [Point, Point]; // The least and greatest corners.

/** Lines, closed or not, grown by a radius. */
interface Shape {
  lines: Point[][];
  closed: boolean;
  radius: number;
}

interface SentFeature extends Shape {
  id: number;
  name: string;
  role: 'obstacle' | 'area' | 'link';
  tags: string[];
  one_way?: boolean;
  heights?: [min: number | null, max: number | null]; // Null is no limit.
  present: boolean;
  enabled: boolean;
  offset: Point;
}

/** With its lines moved by its offset from `home`, and at the height of `base`. */
interface Feature extends SentFeature {
  home: Point[][];
  box: Box;
  base: number;
}

interface Paint {
  area: Box;
  width: number;
  height: number;
  tags: string[];
  runs: [multiplier: number, cells: number][];
}

interface Layer {
  rings: Point[][];
  height: number; // At the first corner.
  slope: Point;
  tags: string[];
}

/** A piece of level floor. */
type Strip = [x0: number, y0: number, x1: number, y1: number, height: number];

interface FloorsInfo {
  has_ground: boolean;
  y_up: boolean; // In the level's file. Here it is z.
  layers: Layer[];
  meshes: {vertices: number[]; indices: number[]; tags: string[]}[];
}

interface TagRule {
  tag: string;
  allow?: boolean;
  forbid?: boolean;
  cost?: number;
}

/** A disc's radius, or else the corners of a convex outline. */
interface Figure {
  radius?: number;
  body?: Point[];
}

interface Controls extends Figure {
  from?: Point;
  to?: Point;
  profiles: string[];
  range: number;
  margin: number;
  refine: boolean;
  height: number;
  step: number;
  slope: number;
  rules: TagRule[];
  steps_per_second: number;
  repeat: boolean;
  crowd_size: number;
  overlays: string[];
}

/** `clear` takes both ends away. */
type ControlsChange = Partial<Controls> & {clear?: boolean};

interface MapInfo {
  name: string;
  stem: string;
  version: number;
  bounds: Box;
  floor: Point[][][];
  features: SentFeature[];
  y_down: boolean;
  in_metres: boolean;
  notes: string[];
  profiles: string[];
  radius: number;
  scenes: string[];
  is_scene: boolean;
  floors?: FloorsInfo;
  controls: Controls;
}

interface Path {
  status: string;
  points: Point[];
  links?: number[];
  length?: number;
  cost?: number;
  closest?: Point;
  reason?: string;
}

interface Route extends Path {
  partials?: number;
  quick?: Path; // What refinement began with.
}

interface AgentGroup {
  radius: number;
  mood: 'walking' | 'arrived' | 'holding' | 'stuck';
  ids: number[];
  points: Point[];
}

interface Versions {
  features: number;
  paint?: number;
  controls?: number;
}

interface Frame {
  versions: Versions;
  features: SentFeature[];
  paint?: Paint | null; // This and `controls` come only when they have changed.
  controls?: Controls;
  can_undo: boolean;
  can_redo: boolean;
  unsaved: boolean;
  recording: boolean;
  route: Route | null;
  crowd: AgentGroup[];
  visited?: Point[];
}

interface Overlays {
  metrics: Record<string, number>;
  tiles?: Box[];
  portals?: Point[];
  shortcuts?: Point[][];
  backed_off?: {cell: Box; proof: Box}[];
}

interface Style {
  fill?: string;
  stroke?: string;
  width?: number;
  alpha?: number;
  dashed?: boolean;
  rule?: CanvasFillRule;
}

/** What is drawn over the map. */
interface State {
  frame?: Frame;
  overlays?: Overlays;
  draft?: Shape; // What is being drawn.
  brush?: {at: Point; radius: number};
  band?: Box; // The box that selects agents, in pixels.
  hoveredId?: number;
  selected: number[]; // Agents.
}

interface App {
  state: State;
  world: import('./world.js').World;
  camera: import('./camera.js').Camera;
  settings: import('./settings.js').Settings;
  solid?: import('./draw/solid_layer.js').SolidLayer;
  /** What is seen at a pixel. In a world with floors, it has a height. */
  locate(pixel: Point): Point;
  pick(point: Point): Feature | undefined;
}

interface Drag {
  /** Its points stay at the height where it began. Otherwise they follow the floors. */
  level?: boolean;
  move(point: Point): void;
  end?(): void;
  /** Takes back all that the drag has done. */
  cancel(): void;
}

/** What the pointer and the keys do while a tool is chosen. */
interface Tool {
  hint: string;
  /** The id of its options in the bar. */
  options?: string;
  /** Whether it acts on the feature under the pointer. */
  picks?: boolean;
  /** Begins a drag. Otherwise the map pans. */
  grab?(point: Point): Drag | undefined;
  /** A press that did not move. */
  click?(point: Point): void;
  hover?(point: Point): void;
  /** By the key's name in lower case. */
  keys?: Record<string, () => void>;
  /** Another tool is chosen. */
  leave?(): void;
}

type Send = (name: string, fields?: object) => Promise<any>;
