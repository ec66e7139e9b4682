// The page's copy of what stands on the map. It asks the server for edits, and changes only when a
// frame reports them.

import {call, coalesce, inTurn, newGesture} from './api.js';
import {Floors} from './floors.js';
import {boxOf, minus, overlaps, plus, touches} from './geometry.js';

export const ROLES_BOTTOM_UP = ['area', 'obstacle', 'link'];

export class World {
  /** @type {Map<number, Feature>} */
  features = new Map();
  /** @type {Paint|null} */
  paint = null;
  /** @type {Feature|undefined} One that is being dragged. It runs ahead of the server's. */
  lifted;
  /** Goes up whenever the picture of all the others changes. */
  revision = 0;
  /** @type {number|undefined} */
  #dropped;

  /** @param {MapInfo} map */
  constructor(map) {
    this.map = map;
    this.floors = map.floors && new Floors(map.floors);
    this.update(map);
  }

  /** @param {{features: SentFeature[], paint?: Paint|null}} changes */
  update({features, paint}) {
    for (const feature of features) {
      const {id, present, lines, offset} = feature;
      if (present) this.features.set(id, this.#placed(feature, lines, offset));
      else this.features.delete(id);
      if (id !== this.lifted?.id) this.revision++;
    }
    if (this.lifted && this.lifted.id === this.#dropped) {
      this.lifted = undefined;
      this.revision++;
    }
    this.#dropped = undefined;
    if (paint !== undefined) this.paint = paint;
  }

  /**
   * @param {SentFeature} feature @param {Point[][]} home @param {Point} offset
   * @returns {Feature}
   */
  #placed(feature, home, offset) {
    const [min, max] = feature.heights ?? [null, null];
    // An area lies on a floor somewhere in its range, most likely in the middle.
    const own = feature.role === 'area' && min !== null && max !== null ? (min + max) / 2 : min;
    const base = Math.max(own ?? -Infinity, this.floors?.heights[0] ?? 0);
    const lines = home.map((line) => line.map(([x, y, z = base]) => plus([x, y, z], offset)));
    return {...feature, home, offset, base, lines, box: boxOf({lines, radius: feature.radius})};
  }

  /**
   * The topmost feature within `slack` of `point`, and within `reach` above or below it.
   * @param {Point} point @param {number} slack @param {number} reach
   */
  pick(point, slack, reach) {
    /** @type {Box} */
    const near = [minus(point, [slack, slack]), plus(point, [slack, slack])];
    const rank = (/** @type {Feature} */ {role}) => ROLES_BOTTOM_UP.indexOf(role);
    let top;
    for (const feature of this.features.values()) {
      if (!overlaps(feature.box, near) || (top && rank(feature) < rank(top))) continue;
      const [min, max] = feature.heights ?? [null, null];
      const z = point[2] ?? 0;
      if ((min ?? z) > z + reach || (max ?? z) < z - reach) continue;
      if (touches(feature, point, slack)) top = feature;
    }
    return top;
  }

  /** @param {Shape} shape @param {object} properties As in GeoJSON. */
  add({lines, closed, radius}, properties) {
    const line = lines[0].map(([x, y]) => [x, y]);
    let geometry = /** @type {object} */ ({type: 'Point', coordinates: line[0]});
    if (line.length > 1) geometry = {type: 'LineString', coordinates: line};
    if (closed) geometry = {type: 'Polygon', coordinates: [[...line, line[0]]]};
    call('add', {feature: {type: 'Feature', geometry, properties: {...properties, radius}}});
  }

  /** @param {Feature} feature */
  remove({id}) {
    call('place', {id, present: false});
  }

  /** @param {Feature} feature */
  toggle({id, enabled}) {
    call('place', {id, enabled: !enabled});
  }

  /** @param {Feature} feature @param {Point} start @returns {Drag} */
  lift(feature, start) {
    const gesture = newGesture();
    let offset = feature.offset;
    // It is put down once a frame has said where the server has it.
    const drop = () =>
      inTurn(() => {
        this.#dropped = feature.id;
      });
    return {
      level: true,
      move: (point) => {
        offset = plus(feature.offset, minus(point, start));
        if (this.lifted?.id !== feature.id) this.revision++;
        this.lifted = this.#placed(feature, feature.home, offset);
        coalesce(gesture, (send) => send('place', {id: feature.id, offset, gesture}));
      },
      end: drop,
      cancel: () => {
        call('abandon', {gesture});
        drop();
      },
    };
  }
}
