// One game, which Node and the browser must play to the same bits.
import { Pathfinder, init } from 'tusk-pathfinding';

/** The bytes of its save, in hexadecimal. */
export async function play() {
  await init();
  const paths = Pathfinder.inBounds({ min: { x: 0, y: 0 }, max: { x: 60, y: 40 } }, 'service.lockstep = true');
  paths.setCrowdOptions({ avoidance: true });
  const agents = Array.from({ length: 30 }, (_, i) => {
    paths.add({ shape: 'circle', points: [{ x: 15 + ((i * 7) % 30), y: 1.3 * i }], radius: 1 });
    return paths.addAgent({ at: { x: 2 + (i % 3), y: 5 + i }, body: { radius: 0.4 }, speed: 5 });
  });
  paths.giveGroup(agents, { to: { x: 55, y: 20 } });
  for (let tick = 0; tick < 80; tick++) paths.tick(0.1);
  if (!agents.some((agent) => paths.statusOf(agent).at.x > 30)) throw new Error('nobody got half way');
  return Array.from(paths.save(), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
