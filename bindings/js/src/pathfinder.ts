import * as c from './c_api.js';
import * as convert from './convert.js';
import { TuskError } from './error.js';
import * as heap from './heap.js';
import { withFiles } from './files.js';
import type * as t from './types.js';

const { output, outputs, scoped } = heap;
const { toPoint3, withBody, withConfig } = convert;

// The collector cannot see how much a service holds, so this is only a last resort.
const forgotten = new FinalizationRegistry<number>(c.serviceDestroy);

// One function serves every `edit`, since those added to the module's table stay there.
let editCallback = 0;
let runEdits = (): void => {};

/**
 * A world, its searches and its agents. There are no threads: `tick` searches for one time box.
 * A call that is refused throws a TuskError, and changes nothing.
 */
export class Pathfinder {
  #handle: number;
  #editing = 0;

  private constructor(create: (at: number) => void) {
    this.#handle = output(heap.readUint32, create);
    forgotten.register(this, this.#handle, this);
  }

  get #service(): number {
    if (this.#handle === 0) throw new TuskError('this Pathfinder has been destroyed');
    return this.#handle;
  }

  // ---- Making one. `config` has the settings and profiles, as TOML. ----

  /** An empty world. */
  static inBounds(bounds: t.Box, config?: string): Pathfinder {
    return withConfig(config, (settings) => new Pathfinder((at) => c.serviceCreate(bounds, settings, at)));
  }

  /** A world that has only the layers and meshes that are added to it. */
  static withNoGround(bounds: t.Box, config?: string): Pathfinder {
    return withConfig(config, (settings) => new Pathfinder((at) => c.serviceCreateWithNoGround(bounds, settings, at)));
  }

  /** A world whose bodies stay on these polygons. Each is a list of rings, the outline first. */
  static onFloor(polygons: readonly (readonly (readonly t.Point[])[])[], config?: string): Pathfinder {
    return withConfig(config, (settings) => {
      const ringCounts = convert.newSizes(polygons, 'polygons');
      const ringSizes = convert.newSizes(polygons.flat(), 'polygons');
      const points = convert.newPoints(polygons.flat(2), 'polygons');
      return new Pathfinder((at) => c.serviceCreateOnFloor(points, ringSizes, ringCounts, polygons.length, settings, at));
    });
  }

  /** From what a map file holds, in any format that tusk reads. A 3D level is known by the end of its name. */
  static fromMap(name: string, contents: string | Uint8Array | ArrayBuffer, options: t.MapOptions = {}): Pathfinder {
    const bytes = heap.toBytes(contents, 'contents');
    return withConfig(options.config, (settings) =>
      withFiles(options.files ?? {}, () => {
        const given = convert.newMapOptions(options);
        return new Pathfinder((at) => c.serviceLoad(name, heap.newBytes(bytes), bytes.length, given, settings, at));
      }),
    );
  }

  /** Goes on from a save made on any platform. Ids and tickets keep their meaning. */
  static load(save: Uint8Array | ArrayBuffer): { paths: Pathfinder; extra: Uint8Array } {
    const bytes = heap.toBytes(save, 'save');
    return scoped(() => {
      const extra = heap.allocate(8);
      const paths = new Pathfinder((at) => c.loadGame(heap.newBytes(bytes), bytes.length, at, extra, extra + 4));
      return { paths, extra: heap.readBytes(heap.readUint32(extra), heap.readUint32(extra + 4)) };
    });
  }

  /** The world, the open requests, the agents and the game's own `extra`. In lockstep, every peer saves on the same tick. */
  save(extra: string | Uint8Array = ''): Uint8Array {
    const bytes = heap.toBytes(extra, 'extra');
    return output(
      (at) => heap.readBytes(heap.readUint32(at), heap.readUint32(at + 4)),
      (at) => c.saveGame(this.#service, heap.newBytes(bytes), bytes.length, at, at + 4),
    );
  }

  /** Frees its memory. Later calls throw. */
  destroy(): void {
    if (this.#editing > 0) throw new TuskError('cannot destroy a Pathfinder inside edit');
    forgotten.unregister(this);
    c.serviceDestroy(this.#handle);
    this.#handle = 0;
  }

  /** New requests follow the new settings. */
  reconfigure(config: string): void {
    withConfig(config, (settings) => c.reconfigure(this.#service, settings));
  }

  /** Cancels every open request, and drops all that was learned. */
  reset(): void {
    c.reset(this.#service);
  }

  get bounds(): t.Box {
    return output(c.readBox, (at) => c.getBounds(this.#service, at));
  }

  /** Grows with every edit that changes the world. */
  get worldVersion(): bigint {
    return output(heap.readUint64, (at) => c.getWorldVersion(this.#service, at));
  }

  /** In Prometheus's text format. */
  metrics(): string {
    const codes = outputs(1, (at) => heap.wasm.HEAPU8[at], (...buffer) => c.getMetrics(this.#service, ...buffer));
    return String.fromCharCode(...codes.slice(0, -1));
  }

  /** For a map that was in degrees, whose world is in metres. */
  toMetres(degrees: t.Point): t.Point {
    return this.#project(c.toMetres, degrees);
  }

  toDegrees(metres: t.Point): t.Point {
    return this.#project(c.toDegrees, metres);
  }

  #project(call: (service: number, point: number) => void, point: t.Point): t.Point {
    return output(c.readPoint, (at) => {
      c.writePoint(at, point, 'point');
      call(this.#service, at);
    });
  }

  // ---- Edits. Each counts from the next request on. ----

  add(feature: t.Feature): t.FeatureId {
    return output(heap.readUint64, (at) => c.add(this.#service, convert.newFeature(feature), at));
  }

  addMesh(mesh: t.Mesh): t.FeatureId {
    return output(heap.readUint64, (at) => c.addMesh(this.#service, convert.newMesh(mesh), at));
  }

  remove(id: t.FeatureId): void {
    c.remove(this.#service, id);
  }

  move(id: t.FeatureId, by: t.Point): void {
    scoped(() => c.move(this.#service, id, by));
  }

  raise(id: t.FeatureId, by: number): void {
    c.raise(this.#service, id, by);
  }

  replace(id: t.FeatureId, feature: t.Feature): void {
    scoped(() => c.replace(this.#service, id, convert.newFeature(feature)));
  }

  /** What is switched off, like an open door, keeps its id and has no effect. */
  setEnabled(id: t.FeatureId, enabled: boolean): void {
    c.setEnabled(this.#service, id, enabled ? 1 : 0);
  }

  setTags(id: t.FeatureId, tags: readonly string[]): void {
    scoped(() => c.setTags(this.#service, id, convert.toNames(tags, 'tags')));
  }

  /** A raster of cost multipliers. It counts for the profiles that give one of its tags a cost. */
  addCostGrid(area: t.Box, cells: t.Cells, tags: readonly string[]): t.FeatureId {
    return output(heap.readUint64, (at) => {
      const values = convert.newCells(cells, heap.writeFloat);
      c.addCostGrid(this.#service, area, cells.width, cells.height, values, convert.toNames(tags, 'tags'), at);
    });
  }

  /** Rewrites the rectangle of a cost grid whose first cell is `x`, `y`. */
  setCosts(grid: t.FeatureId, x: number, y: number, cells: t.Cells): void {
    scoped(() => {
      const values = convert.newCells(cells, heap.writeFloat);
      c.setCosts(this.#service, grid, x, y, cells.width, cells.height, values);
    });
  }

  /** Places a named grid over `area`. All but 0 is solid. */
  addGrid(name: string, area: t.Box, cells: t.Cells): void {
    scoped(() => {
      const values = convert.newCells(cells, heap.writeUint32);
      c.addGrid(this.#service, name, area, cells.width, cells.height, values);
    });
  }

  /** Changes a cell of such a grid, or of a map's tile layer. */
  setCell(name: string, x: number, y: number, value: number): void {
    scoped(() => c.setCell(this.#service, name, x, y, value));
  }

  /** The features that the map gives this id or, failing that, this name. */
  findFeatures(name: string): t.FeatureId[] {
    return outputs(8, heap.readUint64, (...buffer) => c.findFeatures(this.#service, name, ...buffer));
  }

  /** Publishes the edits that `edits` makes as one version, which is the quick way to make many. If it throws, those before stand. */
  edit(edits: () => void): void {
    const thrown: unknown[] = [];
    runEdits = () => {
      try {
        edits();
      } catch (error) {
        thrown.push(error); // It must not unwind through C++.
      }
    };
    editCallback ||= heap.wasm.addFunction(() => runEdits(), 'vii');
    this.#editing++;
    try {
      c.edit(this.#service, editCallback, 0);
    } finally {
      this.#editing--;
      runEdits = () => {};
    }
    if (thrown.length > 0) throw thrown[0];
  }

  // ---- Paths ----

  /** Searches to the end at once. */
  findNow(request: t.PathRequest): t.Path {
    return withBody(heap.needObject(request, 'request').body, (body) => {
      const update = c.newUpdate();
      const find = (at: number): void => c.findNow(this.#service, convert.newRequest(request, body), at, update);
      return convert.lend(find, c.pathDestroy, () => convert.readPath(update));
    });
  }

  /** Later ticks give any partial paths, and then one final answer, with this ticket. */
  request(request: t.PathRequest): t.Ticket {
    return withBody(heap.needObject(request, 'request').body, (body) =>
      output(heap.readUint64, (at) => c.requestPath(this.#service, convert.newRequest(request, body), at)),
    );
  }

  cancel(ticket: t.Ticket): void {
    c.cancel(this.#service, ticket);
  }

  /** Cancels the requests with this `asker`, and lifts their throttle. */
  forgetAsker(asker: bigint): void {
    c.forgetAgent(this.#service, asker);
  }

  /** Call once a frame. Searches for one time box, and walks the agents for `seconds`. */
  tick(seconds: number): t.Tick {
    return scoped(() => {
      const counts = heap.allocate(8);
      c.tick(this.#service, seconds, counts, counts + 4);
      const tick: t.Tick = { paths: [], events: [] };
      for (let i = 0, at = c.newUpdate(); i < heap.readUint32(counts); i++) {
        c.getUpdate(this.#service, i, at);
        tick.paths.push(convert.readPath(at));
      }
      for (let i = 0, at = c.newEvent(); i < heap.readUint32(counts + 4); i++) {
        c.getEvent(this.#service, i, at);
        tick.events.push(convert.readEvent(at));
      }
      return tick;
    });
  }

  /** Has ticks with time to spare prepare `area` for this body. */
  prewarm(body: t.Body, area: t.Box = this.bounds): void {
    withBody(body, (handle) => c.prewarm(this.#service, handle, area));
  }

  /** Does the prewarming and the searches that are waiting, however long they take. For loading screens. */
  wait(): void {
    c.wait(this.#service);
  }

  // ---- Small queries ----

  fits(body: t.Body, at: t.Place): boolean {
    return this.cast(body, at, at) === undefined;
  }

  /** What the body first hits on the straight way, if anything. */
  cast(body: t.Body, from: t.Place, to: t.Point): t.Hit | undefined {
    return withBody(body, (handle) => {
      const hit = c.newHit();
      c.cast3d(this.#service, handle, toPoint3(from), to, hit);
      return convert.readHit(hit);
    });
  }

  /** Where the body ends if it moves toward `to`, and slides along the walls that it meets. */
  slide(body: t.Body, from: t.Place, to: t.Point): t.Point3 {
    return withBody(body, (handle) => output(c.readPoint3, (at) => c.slide3d(this.#service, handle, toPoint3(from), to, at)));
  }

  /** The nearest place within `reach` where the body fits, on any floor. */
  nearestFit(body: t.Body, at: t.Place, reach: number): t.Point3 | undefined {
    return this.#findPlace(body, at, (handle, place, found) => c.nearestFloor(this.#service, handle, place, reach, found));
  }

  /** The floor under a place, whether or not the body fits there. */
  floorAt(body: t.Body, at: t.Place): t.Point3 | undefined {
    return this.#findPlace(body, at, (handle, place, found) => c.floorAt(this.#service, handle, place, found));
  }

  #findPlace(body: t.Body, at: t.Place, find: (body: number, place: number, found: number) => void): t.Point3 | undefined {
    return withBody(body, (handle) => {
      const place = c.newPoint3(toPoint3(at), 'at');
      return output(heap.readInt32, (found) => find(handle, place, found)) ? c.readPoint3(place) : undefined;
    });
  }

  /** Whether the body can still take the whole of a path. */
  isClear(body: t.Body, path: Pick<t.Path, 'points' | 'links'>): boolean {
    return withBody(body, (handle) => output(heap.readInt32, (at) => c.isClear(this.#service, handle, convert.newPath(path), at)) !== 0);
  }

  /** The outlines of what can be reached for at most `cost`, traced from samples `spacing` apart. */
  regionWithin(body: t.Body, from: t.Point, cost: number, spacing = 0): t.Point[][] {
    return withBody(body, (handle) => {
      const count = heap.allocate(4);
      const trace = (at: number): void => c.regionWithin(this.#service, handle, from, cost, spacing, at, count);
      const readRing = (at: number): t.Point[] => convert.readPoints(heap.readUint32(at), heap.readUint32(at + 4));
      return convert.lend(trace, c.regionDestroy, (region) =>
        Array.from({ length: heap.readUint32(count) }, (_, i) => output(readRing, (at) => c.regionRing(region, i, at, at + 4))),
      );
    });
  }

  // ---- Agents, which `tick` walks ----

  setCrowdOptions(options: t.CrowdOptions): void {
    scoped(() => c.setCrowdOptions(this.#service, convert.newCrowdOptions(options)));
  }

  addAgent(agent: t.NewAgent): t.AgentId {
    return withBody(heap.needObject(agent, 'agent').body, (body) => {
      const spec = c.newAgentSpec({ ...convert.toAgentSpec(agent, body), at: heap.needObject(agent.at, 'at'), height: agent.at.z, heading: agent.heading });
      const id = output(heap.readUint64, (at) => c.agentAdd(this.#service, spec, at));
      if (agent.speed === 0) c.agentSetSpeed(this.#service, id, 0); // In a spec, zero is the default.
      return id;
    });
  }

  removeAgent(agent: t.AgentId): void {
    c.agentRemove(this.#service, agent);
  }

  /** Changes what `changes` gives, and keeps the rest. */
  setSpec(agent: t.AgentId, changes: t.AgentSpec): void {
    withBody(heap.needObject(changes, 'changes').body, (body) => {
      const spec = this.#newSpecOf(agent);
      c.writeAgentSpec(spec, convert.toAgentSpec(changes, body), 'changes');
      c.agentSetSpec(this.#service, agent, spec);
      if (changes.speed === 0) c.agentSetSpeed(this.#service, agent, 0);
    });
  }

  specOf(agent: t.AgentId): Required<Omit<t.AgentSpec, 'body'>> {
    return scoped(() => convert.readAgentSpec(this.#newSpecOf(agent)));
  }

  #newSpecOf(agent: t.AgentId): number {
    const spec = c.newAgentSpec();
    c.agentGetSpec(this.#service, agent, spec);
    return spec;
  }

  /** Cheap enough to call on every tick, which is how to chase. */
  give(agent: t.AgentId, order: t.Order): void {
    scoped(() => c.agentGive(this.#service, agent, c.newOrder(convert.toOrder(order))));
  }

  /** Sends each member to its own place round the goal. */
  giveGroup(members: readonly t.AgentId[], order: t.Order): void {
    scoped(() => c.giveGroup(this.#service, convert.newIds(members), members.length, c.newOrder(convert.toOrder(order))));
  }

  stop(agent: t.AgentId): void {
    c.agentStop(this.#service, agent);
  }

  /** A knockback or a teleport. With no `z`, the agent follows its floor there. */
  setPosition(agent: t.AgentId, at: t.Place): void {
    scoped(() => (at.z === undefined ? c.agentSetPosition : c.agentSetPosition3d)(this.#service, agent, toPoint3(at)));
  }

  /** Where the game has moved an agent that is `movedByGame` since the last tick. */
  reportPosition(agent: t.AgentId, at: t.Place): void {
    scoped(() => (at.z === undefined ? c.agentReportPosition : c.agentReportPosition3d)(this.#service, agent, toPoint3(at)));
  }

  /** Puts an agent that waits at a link at the far end. */
  crossLink(agent: t.AgentId): void {
    c.agentCrossLink(this.#service, agent);
  }

  statusOf(agent: t.AgentId): t.AgentStatus {
    return scoped(() => {
      const status = c.newAgentStatus();
      c.agentGetStatus(this.#service, agent, status);
      return convert.readAgentStatus(status);
    });
  }

  /** Nothing once the agent has arrived or been stopped. */
  orderOf(agent: t.AgentId): t.Order | undefined {
    return scoped(() => {
      const order = c.newOrder();
      const hasOrder = output(heap.readInt32, (at) => c.agentGetOrder(this.#service, agent, at, order));
      return hasOrder ? convert.readOrder(order) : undefined;
    });
  }

  /** What it has left to walk. */
  pathOf(agent: t.AgentId): t.Point3[] {
    return outputs(24, c.readPoint3, (...buffer) => c.agentGetPath3d(this.#service, agent, ...buffer));
  }

  agents(): t.AgentId[] {
    return outputs(8, heap.readUint64, (...buffer) => c.getAgents(this.#service, ...buffer));
  }

  /** Those whose bodies come within `reach` of `at`, nearest first. With no `z`, on any floor. */
  agentsNear(at: t.Place, reach: number): t.AgentId[] {
    const find = at.z === undefined ? c.agentsNear : c.agentsNear3d;
    return outputs(8, heap.readUint64, (...buffer) => find(this.#service, toPoint3(at), reach, ...buffer));
  }
}
