// The page's copy of what stands on the map, and the edits that keep the server's the same.

import {coalesce, inTurn} from './api.js';
import {boxOf, minus, overlaps, plus, touches} from './geometry.js';

export const ROLES_BOTTOM_UP = ['area', 'obstacle', 'link'];

// A feature as the server gives it, with its lines moved to where it now stands.
function placed(feature, offset = feature.offset) {
  const home = feature.home ?? feature.lines;
  const lines = home.map((line) => line.map((point) => plus(point, offset)));
  return {...feature, home, offset, lines, box: boxOf({lines, radius: feature.radius})};
}

export class World {
  // A feature that is being dragged. It runs ahead of the server's, and is drawn on its own.
  lifted = null;
  // Goes up whenever the picture of all the others changes.
  revision = 0;

  constructor(map) { this.load(map); }

  load(map) {
    this.map = map;
    this.version = map.version;
    this.features = new Map(map.features.map((feature) => [feature.id, placed(feature)]));
    this.revision++;
  }

  // The topmost feature within `slack` of `point`, if there is one.
  pick(point, slack) {
    const near = [minus(point, [slack, slack]), plus(point, [slack, slack])];
    const rank = (feature) => ROLES_BOTTOM_UP.indexOf(feature.role);
    let top = null;
    for (const feature of this.features.values()) {
      if (!overlaps(feature.box, near) || (top && rank(feature) < rank(top))) continue;
      if (touches(feature, point, slack)) top = feature;
    }
    return top;
  }

  add(geometry, radius = 0) {
    const feature = {type: 'Feature', geometry, properties: radius > 0 ? {radius} : {}};
    return inTurn((send) => this.#edit(send, 'add', {feature}));
  }

  remove({id}) { return inTurn((send) => this.#edit(send, 'remove', {id})); }

  toggle({id, enabled}) {
    return inTurn((send) => this.#edit(send, 'enable', {id, enabled: !enabled}));
  }

  drag(feature, offset) {
    if (!this.lifted) this.revision++;
    this.lifted = placed(feature, offset);
    return coalesce('drag', (send) => {
      const {id, offset: newest} = this.lifted;
      return this.#edit(send, 'move', {id, by: minus(newest, this.features.get(id).offset)});
    });
  }

  drop() {
    return inTurn(() => {
      this.lifted = null;
      this.revision++;
    });
  }

  async #edit(send, name, fields) {
    const {version, feature} = await send(name, fields);
    // Otherwise another tab has made edits too, and the next frame loads the map anew.
    if (version === this.version + 1) this.version = version;
    if (feature) this.features.set(feature.id, placed(feature));
    else this.features.delete(fields.id);
    if (!this.lifted) this.revision++;
  }
}
