// usage: node routes.js MAP...   The npm package beside recast-navigation, and the size of each.
// A map's exact answers, if it has any, are in NAME.r0.5.tsv beside it.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import * as recast from 'recast-navigation';
import { Pathfinder, init } from 'tusk-pathfinding';
import { bake, byComputePath, byRawCalls, floorOf } from './recast.js';

/** @typedef {import('tusk-pathfinding').Point} Point */
/** @typedef {import('./recast.js').Find} Find */
/** @typedef {{from: Point, to: Point}} Trip */

const BODY = { radius: 0.5 };
const WARM_UP = 4000;
const TIMED = 2000;
const TURN = 200; // Contenders take turns, so that a busy spell falls on them all.
const NAMES = ['tusk', 'recast-navigation, raw calls', 'recast-navigation, computePath'];

const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);
const geometricMean = (/** @type {number[]} */ values) => Math.exp(sum(values.map(Math.log)) / values.length);
const distance = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * The process's CPU time, so the collector's and the compiler's threads count.
 * @template T
 * @param {() => T} work
 * @returns {[number, T]}
 */
function micros(work) {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [user + system, result];
}

/**
 * Uniform pairs of places where the body fits, the same on every run.
 * @param {Pathfinder} map
 * @param {number} count
 * @returns {Trip[]}
 */
function randomTrips(map, count) {
  const { min, max } = map.bounds;
  let state = 1;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const place = () => {
    for (;;) {
      const at = { x: min.x + next() * (max.x - min.x), y: min.y + next() * (max.y - min.y) };
      if (map.fits(BODY, at)) return at;
    }
  };
  return Array.from({ length: count }, () => ({ from: place(), to: place() }));
}

/**
 * Length over the shortest for each trip that has a way, or NaN if the path ends over a unit short.
 * @param {string} file
 * @param {Find} find
 */
function stretches(file, find) {
  const answers = file.replace(/\.\w+$/, `.r${BODY.radius}.tsv`);
  const lines = existsSync(answers) ? readFileSync(answers, 'utf8').split('\n') : [];
  const rows = lines.map((line) => line.split('\t').map(Number)).filter((row) => row[4] > 0);
  return rows.map(([sx, sy, gx, gy, shortest]) => {
    const [from, to] = [{ x: sx, y: sy }, { x: gx, y: gy }];
    const way = [from, ...find(from, to), to];
    const legs = way.slice(1).map((point, i) => distance(way[i], point));
    return legs[legs.length - 1] > 1 ? NaN : sum(legs) / shortest;
  });
}

/** @param {string} file */
function race(file) {
  const bytes = readFileSync(file);
  const scout = Pathfinder.fromMap(file, bytes);
  const trips = randomTrips(scout, WARM_UP + TIMED);
  const floor = floorOf(scout, BODY.radius / 2);
  scout.destroy();

  const [opening, paths] = micros(() => {
    const opened = Pathfinder.fromMap(file, bytes);
    opened.findNow({ ...trips[0], body: BODY });
    return opened;
  });
  const [baking, baked] = micros(() => bake(floor, BODY.radius));
  /** @type {Find[]} */
  const finders = [(from, to) => paths.findNow({ from, to, body: BODY }).points, byRawCalls(baked), byComputePath(baked)];
  const run = (/** @type {Find} */ find, /** @type {number} */ first, /** @type {number} */ end) =>
    micros(() => trips.slice(first, end).forEach(({ from, to }) => find(from, to)))[0];

  // Detour learns nothing, so it needs only enough to touch its memory.
  finders.forEach((find, i) => run(find, 0, i === 0 ? WARM_UP : WARM_UP / 10));
  const totals = finders.map(() => 0);
  for (let first = WARM_UP; first < trips.length; first += TURN) {
    finders.forEach((find, i) => (totals[i] += run(find, first, first + TURN)));
  }
  const scores = finders.map((find, i) => ({
    firstMs: (i === 0 ? opening : baking) / 1000,
    mean: totals[i] / TIMED,
    stretches: stretches(file, find),
  }));
  paths.destroy();
  baked.query.destroy();
  baked.mesh.destroy();
  return scores;
}

/** @param {string[]} files */
function sizeOf(files) {
  const contents = files.map((file) => readFileSync(`node_modules/${file}`));
  const kB = (/** @type {(bytes: Buffer) => Buffer} */ pack) =>
    Math.round(sum(contents.map((bytes) => pack(bytes).length)) / 1000);
  return { 'raw kB': kB((bytes) => bytes), 'gzip kB': kB((bytes) => gzipSync(bytes, { level: 9 })), 'brotli kB': kB(brotliCompressSync) };
}

const files = process.argv.slice(2);
if (files.length === 0) throw new Error('usage: node routes.js MAP...');
await Promise.all([init(), recast.init()]);
race(files[0]); // Has the engine compile both.
const maps = files.map(race);

const round = (/** @type {number} */ value, digits = 1) => Number(value.toFixed(digits));
console.table(
  Object.fromEntries(
    maps.map(([tusk, raw, manual], i) => [
      basename(files[i]),
      { 'tusk µs': round(tusk.mean), 'raw µs': round(raw.mean), 'computePath µs': round(manual.mean), 'raw over tusk': round(raw.mean / tusk.mean, 2) },
    ]),
  ),
);
const meanOf = (/** @type {number} */ i) => geometricMean(maps.map((scores) => scores[i].mean));
console.table(
  Object.fromEntries(
    NAMES.map((name, i) => {
      const known = maps.flatMap((scores) => scores[i].stretches);
      const solved = known.filter(Number.isFinite);
      const row = {
        'first path ms': round(geometricMean(maps.map((scores) => scores[i].firstMs))),
        'warm µs': round(meanOf(i)),
        'over tusk': round(meanOf(i) / meanOf(0), 2),
        'solved %': round((100 * solved.length) / known.length),
        length: round(sum(solved) / solved.length, 4),
      };
      return [name, row];
    }),
  ),
);
const own = readdirSync('node_modules/tusk-pathfinding/dist').filter((name) => /\.(js|wasm)$/.test(name));
const theirs = ['wasm/dist/recast-navigation.wasm.wasm', 'wasm/dist/recast-navigation.wasm.js', 'core/dist/index.mjs', 'generators/dist/index.mjs'];
console.table({
  tusk: sizeOf(own.map((name) => `tusk-pathfinding/dist/${name}`)),
  'recast-navigation': sizeOf(theirs.map((name) => `@recast-navigation/${name}`)),
});
