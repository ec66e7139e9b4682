// That each call reaches the library with its arguments, and brings back its answer.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Pathfinder, init, version } from 'tusk-pathfinding';
import { play } from './lockstep_game.js';

/** @typedef {import('tusk-pathfinding').Point} Point */
/** @typedef {import('tusk-pathfinding').PathRequest} PathRequest */

const p = (/** @type {number} */ x, /** @type {number} */ y) => ({ x, y });
const p3 = (/** @type {number} */ x, /** @type {number} */ y, z = 0) => ({ x, y, z });
const [BOUNDS, WEST, EAST] = [{ min: p(0, 0), max: p(20, 10) }, p3(2, 5), p3(18, 5)];
const ACROSS = { from: WEST, to: EAST };
const DISC = { radius: 0.5 };
const CONFIG = 'profiles.keys.allow = ["door"]\nprofiles.cart.cost.mud = 3';

const source = (/** @type {string} */ path) => readFileSync(`${process.env.TUSK_SOURCE_DIR}/${path}`);
const refused = (/** @type {() => unknown} */ call, /** @type {RegExp} */ message) =>
  assert.throws(call, { name: 'TuskError', kind: 'refused', message });
const near = (/** @type {number | undefined} */ value, /** @type {number} */ expected, within = 0.01) =>
  assert.ok(Math.abs((value ?? NaN) - expected) < within, `${value} is not ${expected}`);
/** A world with a barrier from x = 8 to 12. */
function barred(/** @type {Partial<import('tusk-pathfinding').Feature>} */ barrier = {}) {
  const paths = Pathfinder.inBounds(BOUNDS, CONFIG);
  return { paths, id: paths.add({ shape: 'box', points: [p(8, 0), p(12, 10)], ...barrier }) };
}
/** The events of the first tick that has any. */
function nextEvents(/** @type {Pathfinder} */ paths) {
  for (let tick = 0; tick < 1000; tick++) {
    paths.wait();
    const { events } = paths.tick(0.1);
    if (events.length > 0) return events;
  }
  assert.fail('nothing happened');
}

test('loading', async () => {
  refused(() => Pathfinder.inBounds(BOUNDS), /await init/);
  await assert.rejects(init(new URL('missing.wasm', import.meta.url)), /missing\.wasm/);
  await init();
  assert.equal(version(), JSON.parse(readFileSync('node_modules/tusk-pathfinding/package.json', 'utf8')).version);
});

test('every kind of goal', () => {
  const paths = Pathfinder.inBounds(BOUNDS);
  const obstacle = paths.add({ shape: 'circle', points: [p(10, 8)], radius: 1 });
  assert.deepEqual(paths.findNow(ACROSS).points, [WEST, EAST]);
  near(paths.findNow({ ...ACROSS, range: 6 }).length, 10);
  near(paths.findNow({ from: p(10, 1), goal: 'obstacle', obstacle, range: 2 }).length, 4, 0.05);
  assert.equal(paths.findNow({ from: WEST, goal: 'any_of', points: [EAST, p(4, 5)] }).goalIndex, 1);
  near(paths.findNow({ from: p(5, 5), goal: 'away_from', to: WEST, range: 5 }).length, 2);
  const wander = (/** @type {bigint} */ seed) => paths.findNow({ ...ACROSS, goal: 'wander', range: 2, seed }).points;
  assert.notDeepEqual(wander(1n), wander(1n + 2n ** 40n));
  const grazing = { from: p(10, 6.52), to: WEST, body: DISC };
  assert.equal(paths.findNow(grazing).status, 'found');
  assert.equal(paths.findNow({ ...grazing, snap: 0 }).status, 'start_blocked');
  const past = { from: p(2, 8), to: p(18, 8) };
  assert.ok(paths.findNow({ ...past, margin: 1 }).length > paths.findNow(past).length + 0.1);
  assert.ok(paths.findNow({ ...past, range: 20, clearLine: true }).length > 0);
});

test('answers come from ticks, with their tickets', () => {
  const { paths } = barred();
  const [shut, cancelled, odd] = [ACROSS, ACROSS, { ...ACROSS, body: { profiles: ['ghöst'] } }].map((r) => paths.request(r));
  const forgotten = paths.request({ ...ACROSS, asker: 7n });
  paths.cancel(cancelled);
  paths.forgetAsker(7n);
  paths.wait();
  const answers = new Map(paths.tick(0).paths.map((path) => [path.ticket, path]));
  assert.deepEqual([shut, cancelled, odd, forgotten].map((ticket) => answers.get(ticket)?.status), ['unreachable', 'cancelled', 'invalid', 'cancelled']);
  near(answers.get(shut)?.closest?.x, 8);
  assert.match(answers.get(odd)?.reason ?? '', /ghöst/);
  assert.match(paths.metrics(), /^tusk_\w+\{status="unreachable"\} 1$/m);
});

test('ticks alone answer a request and prewarm, with no threads', () => {
  const paths = Pathfinder.fromMap('town.geojson', source('examples/town.geojson'));
  paths.prewarm(DISC);
  paths.request({ from: p(4, 30), to: p(110, 52), body: DISC });
  const statuses = Array.from({ length: 300 }, () => paths.tick(0).paths.map((path) => path.status));
  assert.equal(statuses.flat().at(-1), 'found');
});

test('edits and profiles', () => {
  const { paths, id } = barred({ tags: ['door'] });
  const status = (/** @type {string[]} */ ...profiles) => paths.findNow({ ...ACROSS, body: { profiles } }).status;
  assert.deepEqual([status(), status('keys')], ['unreachable', 'found']);
  paths.setTags(id, []);
  assert.equal(status('keys'), 'unreachable');
  paths.setEnabled(id, false);
  const open = paths.findNow(ACROSS);
  assert.ok(paths.isClear({}, open));
  paths.setEnabled(id, true);
  assert.ok(!paths.isClear({}, open));
  const link = paths.add({ role: 'link', points: [p(4, 5), p(16, 5)], cost: 1, oneWay: true });
  const linked = paths.findNow(ACROSS);
  assert.deepEqual([linked.links, linked.cost, paths.isClear({}, linked)], [[1], 5, true]);
  assert.equal(paths.findNow({ from: EAST, to: WEST }).status, 'unreachable');
  paths.remove(link);
  refused(() => paths.remove(link), /./);
  paths.move(id, p(0, 6));
  assert.equal(status(), 'found');
  paths.replace(id, { role: 'area', shape: 'box', points: [p(8, 0), p(12, 10)], tags: ['mud'] });
  near(paths.findNow({ ...ACROSS, body: { profiles: ['cart'] } }).cost, 24);
  paths.reconfigure('profiles.cart.cost.mud = 2');
  near(paths.findNow({ ...ACROSS, body: { profiles: ['cart'] } }).cost, 20);
  refused(() => paths.reconfigure('service.lokstep = true'), /lockstep/);
});

test('holes, floors and grids', () => {
  const square = (/** @type {number} */ least, /** @type {number} */ most) => [p(least, least), p(most, least), p(most, most), p(least, most)];
  const paths = Pathfinder.inBounds(BOUNDS, CONFIG);
  paths.remove(paths.add({ shape: 'capsule', points: [WEST, EAST], radius: 1 }));
  const ring = paths.add({ points: square(1, 9), holes: [square(3, 7)] });
  assert.deepEqual([paths.fits({}, p(2, 2)), paths.fits({}, p(5, 5))], [false, true]);
  paths.remove(ring);
  const floor = Pathfinder.onFloor([[square(1, 9), square(3, 7)], [square(11, 12)]]);
  assert.deepEqual([p(2, 2), p(5, 5), p(11.5, 11.5)].map((at) => floor.fits({}, at)), [true, false, true]);

  const grid = paths.addCostGrid(BOUNDS, { width: 2, height: 1, values: new Float32Array([1, 1]) }, ['danger']);
  paths.reconfigure('profiles.wary.cost.danger = 1');
  paths.setCosts(grid, 1, 0, { width: 1, height: 1, values: [2.5] });
  near(paths.findNow({ ...ACROSS, body: { profiles: ['wary'] } }).cost, 8 + 8 * 2.5, 0.1);
  paths.addGrid('walls', BOUNDS, { width: 2, height: 1, values: [1, 0] });
  assert.deepEqual([paths.fits({}, WEST), paths.fits({}, EAST)], [false, true]);
  paths.setCell('walls', 0, 0, 0);
  assert.ok(paths.fits({}, WEST));
});

test('edit makes one version, and passes on what is thrown', () => {
  const { paths, id } = barred();
  const before = paths.worldVersion;
  paths.edit(() => {
    paths.move(id, p(1, 0));
    paths.edit(() => paths.move(id, p(1, 0)));
    refused(() => paths.tick(0), /inside/);
    refused(() => paths.destroy(), /inside/);
  });
  assert.equal(paths.worldVersion, before + 1n);
  assert.throws(() => paths.edit(() => { paths.remove(id); throw new RangeError('mine'); }), RangeError);
  assert.equal(paths.findNow(ACROSS).status, 'found');
});

test('small queries', () => {
  const { paths, id } = barred();
  const hit = paths.cast(DISC, WEST, EAST);
  assert.equal(hit?.obstacle, id);
  near(hit?.normal.x, -1);
  near(hit?.at.x, 7.5);
  assert.equal(paths.cast(DISC, WEST, p(3, 5)), undefined);
  near(paths.slide(DISC, WEST, p(10, 8)).y, 8);
  near(paths.nearestFit(DISC, p(8.5, 5), 2)?.x, 7.5);
  assert.equal(paths.nearestFit(DISC, p(10, 5), 1), undefined);
  assert.ok(!paths.fits({ corners: [p(0, 0), p(7, 0), p(0, 1)] }, WEST));
  const [ring, ...others] = paths.regionWithin({}, p(4, 5), 2);
  assert.equal(others.length, 0);
  near(Math.max(...ring.map(({ x }) => x)), 6, 0.1);
  assert.deepEqual(paths.bounds, BOUNDS);
});

test('agents', () => {
  const { paths } = barred();
  const link = paths.add({ role: 'link', points: [p(4, 5), p(16, 5)] });
  const agent = paths.addAgent({ at: WEST, body: DISC, speed: 0, team: 2, waitsAtLinks: true, heading: p(0, 1) });
  paths.setSpec(agent, { mass: 3 });
  assert.deepEqual(paths.specOf(agent), { speed: 0, acceleration: 0, turnRate: 0, margin: 0, priority: 0, mass: 3, team: 2, holdsPosition: false, movedByGame: false, waitsAtLinks: true });
  assert.deepEqual(paths.statusOf(agent), { state: 'idle', at: WEST, velocity: p(0, 0), heading: p(0, 1) });
  assert.deepEqual([paths.agentsNear(p(2, 5.9), 0.5), paths.agentsNear(p(2, 6.1), 0.5)], [[agent], []]);
  paths.setSpec(agent, { speed: 5 });
  paths.give(agent, { goal: 'any_of', points: [EAST], range: 1 });
  assert.deepEqual(paths.orderOf(agent), { goal: 'any_of', points: [EAST], range: 1, clearLine: false });
  assert.deepEqual(nextEvents(paths), [{ kind: 'reached_link', agent, at: p3(4, 5), to: p3(16, 5), link, reason: '' }]);
  near(paths.pathOf(agent).at(-1)?.x, 17);
  paths.crossLink(agent);
  assert.equal(nextEvents(paths)[0].kind, 'arrived');
  assert.equal(paths.orderOf(agent), undefined);

  paths.setPosition(agent, p(1, 1));
  paths.setSpec(agent, { movedByGame: true });
  paths.reportPosition(agent, p(1.1, 1));
  paths.give(agent, { to: WEST });
  paths.stop(agent);
  paths.tick(0.1);
  assert.deepEqual([paths.statusOf(agent).at, paths.statusOf(agent).state], [p3(1.1, 1), 'idle']);
  paths.removeAgent(agent);
  refused(() => paths.statusOf(agent), /agent/);
});

test('layers', () => {
  const paths = Pathfinder.inBounds(BOUNDS);
  const strip = (/** @type {number} */ left, /** @type {number} */ right, /** @type {number} */ z) => [p3(left, 3, z), p(right, 3), p(right, 7), p(left, 7)];
  const ramp = paths.add({ role: 'layer', points: strip(4, 10, 0), slope: p(0.5, 0) });
  const bridge = paths.add({ role: 'layer', points: strip(10, 19, 3) });
  const [above, below] = [p3(18, 5, 3), p3(18, 5)];
  const up = paths.findNow({ from: WEST, to: above, body: DISC });
  near(up.length, 10 + Math.hypot(6, 3), 0.3);
  near(up.points.at(-1)?.z, 3, 0.2);
  assert.ok(paths.isClear(DISC, up));
  assert.equal(paths.findNow({ from: WEST, to: above, body: { slope: 10, step: 0.1 } }).status, 'unreachable');
  assert.equal(paths.findNow({ from: p3(12, 5, 3), goal: 'any_of', points: [p(13, 5), above] }).goalIndex, 1);
  assert.deepEqual([paths.fits(DISC, below), paths.fits({ height: 4 }, below)], [true, false]);
  near(paths.floorAt(DISC, p3(15, 5, 9))?.z, 3, 0.2);
  near(paths.nearestFit(DISC, p3(15, 7.5, 3), 2)?.y, 6.5, 0.3);
  near(paths.slide(DISC, WEST, p(12, 5)).z, 3, 0.2);

  const crate = paths.add({ shape: 'box', points: [p(14, 0), p(15, 10)], heights: { min: 3 } });
  assert.deepEqual([paths.cast(DISC, above, p(12, 5))?.obstacle, paths.cast(DISC, below, p(12, 5))], [crate, undefined]);
  assert.ok(!paths.isClear(DISC, up));
  paths.remove(crate);

  const agent = paths.addAgent({ at: above, body: DISC, speed: 5 });
  assert.deepEqual([above, below, p(18, 5)].map((at) => paths.agentsNear(at, 1).length), [1, 0, 1]);
  paths.setPosition(agent, below);
  paths.give(agent, { to: above });
  const [arrival] = nextEvents(paths);
  assert.equal(arrival.kind, 'arrived');
  near(arrival.at.z, 3, 0.2);
  near(paths.statusOf(agent).at.z, 3, 0.2);

  paths.remove(ramp);
  paths.raise(bridge, 2);
  paths.add({ role: 'link', points: [p(12, 5), p3(12, 5, 5)], cost: 1 });
  assert.equal(paths.findNow({ from: WEST, to: p3(18, 5, 5) }).links.length, 1);
});

test('3D levels', () => {
  const paths = Pathfinder.withNoGround(BOUNDS);
  assert.equal(paths.floorAt({}, WEST), undefined);
  paths.addMesh({ vertices: new Float32Array([0, 0, 0, 20, 0, 5, 20, 10, 5, 0, 10, 0]), indices: new Uint16Array([0, 1, 2, 0, 2, 3]) });
  const climb = { from: p3(2, 5, 0.5), to: p3(18, 5, 4.5), body: DISC };
  near(paths.findNow(climb).length, Math.hypot(16, 4), 0.2);
  assert.deepEqual(Pathfinder.load(paths.save()).paths.findNow(climb).points, paths.findNow(climb).points);
  refused(() => paths.addMesh({ vertices: [0, 0], indices: [] }), /three numbers/);
  refused(() => paths.addMesh({ vertices: [0, 0, 0], indices: [0, 1, 2] }), /./);

  const obj = 'v 0 0 1\nv 9 0 1\nv 9 9 1\nv 0 9 1\nf 1 2 3 4\n';
  near(Pathfinder.fromMap('floor.obj', obj, { zUp: true }).floorAt({}, p3(5, 5, 2))?.z, 1, 0.2);
});

test('a loaded game goes on as the saved one does', () => {
  const paths = Pathfinder.inBounds(BOUNDS, 'service.lockstep = true');
  paths.setCrowdOptions({ avoidance: true });
  const agents = Array.from({ length: 80 }, (_, i) => paths.addAgent({ at: p(1 + (i % 8), 0.5 + Math.floor(i / 8)), body: { radius: 0.3 }, speed: 3 }));
  paths.giveGroup(agents, { to: p(15, 5) });
  for (let tick = 0; tick < 10; tick++) paths.tick(0.1);
  const save = paths.save('turn 10');
  const loaded = Pathfinder.load(save);
  assert.equal(new TextDecoder().decode(loaded.extra), 'turn 10');
  assert.deepEqual(loaded.paths.agents(), agents);
  for (let tick = 0; tick < 60; tick++) assert.deepEqual(loaded.paths.tick(0.1), paths.tick(0.1));
  assert.deepEqual(loaded.paths.save(), paths.save());
  assert.ok(paths.agentsNear(p(15, 5), 5).length > 70);
  refused(() => Pathfinder.load(save.subarray(0, 100)), /cut short/);
});

test('a game goes on to the same bits natively, and each side loads the saves of the other', async () => {
  const begun = Buffer.from(await play(), 'hex');
  writeFileSync('begun.tusk', begun);
  const script = '{"op":"advance","seconds":0.1,"count":30}\n{"op":"save","file":"ended.tusk"}\n';
  execFileSync(`${process.env.TUSK_SOURCE_DIR}/build/release/bin/tusk`, ['replay', 'begun.tusk'], { input: script });
  const [native, own, before] = [readFileSync('ended.tusk'), begun, begun].map((save) => Pathfinder.load(save).paths);
  for (let tick = 0; tick < 30; tick++) own.tick(0.1);
  const places = (/** @type {Pathfinder} */ paths) => paths.agents().map((agent) => paths.statusOf(agent));
  assert.deepEqual(places(own), places(native));
  assert.notDeepEqual(places(own), places(before));
  assert.ok(Pathfinder.load(source('tests/fixtures/version-1.tusk')).paths.agents().length > 0);
});

test('maps, and the files that they name', () => {
  const tiled = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../sets/été.tsx"/>
    <layer name="Rocks" width="2" height="1"><data encoding="csv">1,0</data></layer></map>`;
  const tileset = `<tileset tilewidth="8" tileheight="8"><tile id="0"><objectgroup>
    <object x="0" y="0" width="8" height="4"/></objectgroup></tile></tileset>`;
  const paths = Pathfinder.fromMap('maps/yard.tmx', tiled, { files: { 'sets/été.tsx': tileset }, layers: ['Rocks'] });
  assert.deepEqual([paths.fits({}, p(4, 2)), paths.fits({}, p(4, 6))], [false, true]);
  refused(() => Pathfinder.fromMap('maps/yard.tmx', tiled, { layers: ['Rocks'] }), /été\.tsx/);
  refused(() => Pathfinder.fromMap('empty.wkt', ''), /empty\.wkt/);
  refused(() => Pathfinder.fromMap('deep.json', '{"a":'.repeat(1e5)), /deep\.json/);

  const well = { type: 'Feature', id: 'well', properties: {}, geometry: { type: 'Polygon', coordinates: [[[1, 50], [1.001, 50], [1, 50.001], [1, 50]]] } };
  const town = Pathfinder.fromMap('town.geojson', JSON.stringify({ type: 'FeatureCollection', features: [well] }), { coords: 'degrees' });
  near(town.toMetres(p(1, 50.001)).y - town.toMetres(p(1, 50)).y, 111.2, 0.1);
  near(town.toDegrees(town.toMetres(p(1, 50))).y, 50, 1e-9);
  assert.deepEqual([town.findFeatures('well').length, town.findFeatures('inn').length], [1, 0]);
});

test('what is not a number, an id or a name is refused, and not taken for zero', () => {
  const { paths, id } = barred();
  const before = paths.worldVersion;
  const wrong = (/** @type {unknown} */ value) => /** @type {never} */ (value);
  refused(() => paths.findNow(wrong({ to: EAST })), /^from needs an object/);
  refused(() => paths.findNow({ from: WEST, to: wrong([18, 5]) }), /^to needs a number/);
  refused(() => paths.findNow({ ...ACROSS, body: { profiles: wrong('keys') } }), /^profiles needs/);
  refused(() => paths.findNow({ ...ACROSS, goal: wrong('flee') }), /one of point, obstacle/);
  refused(() => paths.addAgent(wrong({})), /^at needs/);
  refused(() => paths.remove(wrong(Number(id))), /bigint/);
  refused(() => paths.tick(wrong(undefined)), /^seconds needs a number/);
  refused(() => paths.setTags(id, ['a\0b']), /NUL/);
  refused(() => paths.addGrid('walls', BOUNDS, { width: 9, height: 9, values: [1] }), /cannot have 1 values/);
  refused(() => paths.setCell('walls', 0.5, 0, 1), /^x needs a 32-bit integer/);
  refused(() => paths.add({ shape: 'circle', points: [p(NaN, 0)], radius: 1 }), /./);
  assert.equal(paths.worldVersion, before);
  paths.destroy();
  paths.destroy();
  refused(() => paths.findNow(ACROSS), /destroyed/);
});

test('the memory may grow in the middle of a call, and is given back', () => {
  const side = 3000;
  const values = new Uint32Array(side * side);
  values[side * side - 1] = 1;
  const round = () => {
    const paths = Pathfinder.inBounds({ min: p(0, 0), max: p(side, side) });
    paths.addGrid('walls', paths.bounds, { width: side, height: side, values });
    assert.ok(!paths.fits({}, p(side - 0.5, side - 0.5)));
    for (let i = 0; i < 20000; i++) assert.equal(paths.findNow({ ...ACROSS, body: DISC }).length, 16);
    paths.destroy();
    return process.memoryUsage().external;
  };
  const first = round();
  assert.ok(round() - first < 1e6);
});
