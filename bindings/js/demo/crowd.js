// A crowd of two sizes crosses a map. The large ones do not fit the narrow gap in the wall.
import { Pathfinder, init } from 'tusk-pathfinding';

/** @typedef {import('tusk-pathfinding').Point} Point */

const SIZE = { x: 96, y: 54 };
const STEP = 1 / 60;
const WALLS = [[0, 8], [14, 26], [27.5, 40], [46, 54]].map(([top, bottom]) => [{ x: 47, y: top }, { x: 49, y: bottom }]);

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const output = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
pen.scale(canvas.width / SIZE.x, canvas.height / SIZE.y);

await init().catch((/** @type {Error} */ error) => {
  output.textContent = `tusk could not be loaded: ${error.message}`;
  throw error;
});
const paths = Pathfinder.inBounds({ min: { x: 0, y: 0 }, max: SIZE });
paths.setCrowdOptions({ avoidance: true });

/** @type {{at: Point, radius: number}[]} */
const rocks = [];
/** @type {(at: Point, radius: number) => void} */
function addRock(at, radius) {
  paths.add({ shape: 'circle', points: [at], radius });
  rocks.push({ at, radius });
}
for (const points of WALLS) paths.add({ shape: 'box', points });
for (let i = 0; i < 16; i++) {
  addRock({ x: (i % 2 ? 25 : 55) + ((i * 7) % 17), y: 4 + i * 3 }, 1 + (i % 3) * 0.6);
}

const crowd = Array.from({ length: 200 }, (_, i) => {
  const radius = i % 13 === 0 ? 0.85 : 0.45;
  const at = { x: 2 + (i % 10) * 1.8, y: 9 + Math.floor(i / 10) * 1.8 };
  return { radius, id: paths.addAgent({ at, body: { radius }, speed: 8, acceleration: 40 }) };
});

/** @type {Set<bigint>} */
const arrived = new Set();
/** @param {Point} to */
function send(to) {
  arrived.clear();
  paths.giveGroup(crowd.map(({ id }) => id), { to });
}
send({ x: 84, y: 27 });

canvas.addEventListener('click', ({ offsetX, offsetY, shiftKey }) => {
  const at = { x: (offsetX / canvas.clientWidth) * SIZE.x, y: (offsetY / canvas.clientHeight) * SIZE.y };
  if (shiftKey) addRock(at, 2.5);
  else send(at);
});

/** @type {(at: Point, radius: number, colour: string) => void} */
function drawDisc({ x, y }, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function draw() {
  pen.clearRect(0, 0, SIZE.x, SIZE.y);
  pen.fillStyle = '#546e7a';
  for (const [min, max] of WALLS) pen.fillRect(min.x, min.y, max.x - min.x, max.y - min.y);
  for (const { at, radius } of rocks) drawDisc(at, radius, '#546e7a');
  for (const { id, radius } of crowd) drawDisc(paths.statusOf(id).at, radius, radius > 0.5 ? '#d84315' : '#1565c0');
  output.textContent = `${arrived.size} of ${crowd.length} have arrived`;
}

let simulated = performance.now() / 1000;
requestAnimationFrame(function frame(milliseconds) {
  const now = milliseconds / 1000;
  // A tab that has been hidden does not make up for all of the lost time.
  for (simulated = Math.max(simulated, now - 0.25); simulated + STEP <= now; simulated += STEP) {
    for (const { kind, agent } of paths.tick(STEP).events) {
      if (kind === 'arrived') arrived.add(agent);
    }
  }
  draw();
  requestAnimationFrame(frame);
});
