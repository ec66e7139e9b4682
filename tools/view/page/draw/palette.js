// The colours of the picture.

export const COLOURS = {
  outside: '#12161c',
  ground: '#f3f0e6',
  solid: '#5d6673',
  area: '#dcd6ee',
  link: '#8e44ad',
  path: '#d62839',
  partial: '#e08700',
  picked: '#1d6fe0',
  tiles: '#1d6fe0',
  portals: '#1d6fe0',
  visited: '#e08700',
  shortcuts: '#00a08a',
  backed_off: '#c2188b',
  walking: '#7a1fc2',
  arrived: '#1b9e5a',
  stuck: '#d62839',
  holding: '#22303f',
  old: '#8a8f98',
  off: '#c9cdd3',
  mesh: '#a9afba',
  layer: '#d5dde8',
};

// Tags that games commonly use get the colour that one would expect.
const BY_TAG = new Map(
  Object.entries({
    water: '#9ccbe8',
    river: '#9ccbe8',
    tree: '#6fa565',
    forest: '#6fa565',
    hedge: '#57894f',
    grass: '#d3e5b8',
    field: '#ecdfa4',
    mud: '#d9c7a8',
    road: '#e2d7be',
    house: '#b98b73',
    stall: '#d9b25f',
    fence: '#8b6b4a',
    door: '#b5533c',
    gate: '#b5533c',
    painted: '#e2603f',
  }),
);

/** @param {{role: string, tags: string[]}} feature */
export function colourOf({role, tags}) {
  if (role === 'link') return COLOURS.link;
  /** @type {Record<string, string>} */
  const plain = {area: COLOURS.area, mesh: COLOURS.mesh, layer: COLOURS.layer};
  const known = tags.find((tag) => BY_TAG.has(tag)) ?? '';
  return BY_TAG.get(known) ?? plain[role] ?? COLOURS.solid;
}

/** @param {Route} route */
export function colourOfRoute({status}) {
  if (status === 'searching') return COLOURS.old;
  return status === 'partial' ? COLOURS.partial : COLOURS.path;
}

/**
 * From green for the lowest floors to yellow for the highest.
 * @param {number} height @param {Heights} heights
 */
export function shadeOfHeight(height, [low, high]) {
  const share = Math.min(Math.max((height - low) / (high - low || 1), 0), 1);
  return `hsl(${Math.round(175 - 135 * share)}, 48%, ${Math.round(58 + 22 * share)}%)`;
}

/**
 * Red for costly and blue for cheap, the stronger the further from 1.
 * @param {number} multiplier
 * @returns {number[]} Red, green, blue and alpha, each up to 255.
 */
export function tintOf(multiplier) {
  const strength = multiplier === 1 ? 0 : Math.min(45 + 32 * Math.abs(Math.log2(multiplier)), 190);
  return multiplier > 1 ? [226, 74, 36, strength] : [20, 130, 220, strength];
}
