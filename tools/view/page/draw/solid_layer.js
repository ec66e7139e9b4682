// A world with floors in 3D, drawn by three.js: its triangles, floors and obstacles, the route and
// the crowd. It takes the place of the map layer, and the live layer goes on top as ever.

import {describeBody} from '../bodies.js';
import {Camera} from '../camera.js';
import {element, find} from '../dom.js';
import {heightOn} from '../floors.js';
import {rectangle, stretchesOf} from '../geometry.js';
import {drawFeature, drawGround} from './map_layer.js';
import {drawPaint} from './paint_picture.js';
import {COLOURS, colourOf, colourOfRoute, shadeOfHeight} from './palette.js';
import {Pen} from './pen.js';
import * as three from './three.js';
import {Triangles} from './triangles.js';

const DRAPE_PIXELS = 2048;

/** @param {object} options */
function makeMesh(options = {}) {
  const look = {
    vertexColors: true,
    flatShading: true,
    side: three.DoubleSide,
    specular: '#000',
    ...options,
  };
  return new three.Mesh(new three.BufferGeometry(), new three.MeshPhongMaterial(look));
}

export class SolidLayer {
  #renderer = new three.WebGLRenderer({
    canvas: find('solid-canvas', HTMLCanvasElement),
    antialias: true,
    alpha: true,
  });
  #scene = new three.Scene();
  #eye = new three.OrthographicCamera();
  #cut = new three.Plane(new three.Vector3(0, 0, -1), 0);
  /** A picture laid over the floors: the ground, the paint, and areas that have no heights. */
  #drape = element('canvas', {});
  #texture = new three.CanvasTexture(this.#drape);
  #level = makeMesh();
  #floors = makeMesh({map: this.#texture});
  #features = makeMesh();
  #movers = makeMesh();
  /** @type {Record<string, unknown>} What the picture was made from. */
  #drawn = {};

  /** @param {App} app */
  constructor(app) {
    if (!app.world.floors) throw new Error('the world is flat');
    this.app = app;
    this.floors = app.world.floors;
    this.bounds = app.world.map.bounds;
    // The world is mirrored where y points down.
    this.north = app.camera.yDown ? -1 : 1;
    const world = new three.Object3D();
    world.scale.y = this.north;
    world.add(this.#level, this.#floors, this.#features, this.#movers);
    const sun = new three.DirectionalLight('#fff', 0.55);
    sun.position.set(0.25, -0.5, 1);
    this.#scene.add(world, sun, new three.AmbientLight('#fff', 0.52));
    this.#renderer.clippingPlanes = [this.#cut];
    this.#buildLevel();
  }

  update() {
    const {
      camera,
      world,
      state: {frame},
      settings,
    } = this.app;
    /** @type {Record<string, unknown>} */
    const now = {
      strips: this.floors.strips,
      revision: world.revision,
      paint: world.paint,
      movers: JSON.stringify([frame?.route, frame?.crowd, settings.values, camera.scale]),
      camera: camera.key(),
    };
    const changed = Object.keys(now).filter((key) => now[key] !== this.#drawn[key]);
    if (changed.length === 0) return;
    this.#drawn = now;
    if (changed.includes('strips')) this.#buildFloors();
    if (changed.includes('revision') || changed.includes('paint')) this.#buildFeatures();
    if (changed.includes('movers')) this.#buildMovers();
    this.#aim();
    const [width, height] = [camera.width, camera.height].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    this.#renderer.setSize(width, height, false);
    this.#renderer.render(this.#scene, this.#eye);
  }

  /**
   * What is seen at a pixel, if anything is.
   * @param {Point} pixel @returns {Point|undefined}
   */
  surfaceAt([x, y]) {
    const {camera} = this.app;
    const ray = new three.Raycaster();
    this.#aim();
    ray.setFromCamera(
      new three.Vector2((2 * x) / camera.width - 1, 1 - (2 * y) / camera.height),
      this.#eye,
    );
    // A level's own triangles are fewer than those of its floors.
    const ground = this.floors.info.meshes.length > 0 ? this.#level : this.#floors;
    const hit = ray
      .intersectObjects([ground, this.#features])
      .find(({point}) => point.z <= this.floors.cut)?.point;
    return hit && [this.bounds[0][0] + hit.x, this.bounds[0][1] + this.north * hit.y, hit.z];
  }

  #aim() {
    const {centre, level, right, up, width, height, scale, heights} = this.app.camera;
    const [[x0, y0], [x1, y1]] = this.bounds;
    const [x, y] = [centre[0] - x0, this.north * (centre[1] - y0)];
    const reach = 2 * Math.hypot(x1 - x0, y1 - y0, heights[1] - heights[0]) + Math.hypot(x, y);
    const eye = this.#eye;
    eye.up.set(up[0], this.north * up[1], up[2]);
    const back = new three.Vector3().crossVectors(
      new three.Vector3(right[0], this.north * right[1], 0),
      eye.up,
    );
    eye.position.set(x, y, level).addScaledVector(back, reach);
    eye.lookAt(x, y, level);
    const [dx, dy] = [width / 2 / scale, height / 2 / scale];
    Object.assign(eye, {left: -dx, right: dx, top: dy, bottom: -dy, near: 0, far: 2 * reach});
    eye.updateProjectionMatrix();
    eye.updateMatrixWorld();
    this.#cut.constant = Math.min(this.floors.cut, level + reach);
  }

  #buildLevel() {
    const triangles = new Triangles(this.bounds);
    for (const {vertices, indices, tags} of this.floors.info.meshes) {
      triangles.use(colourOf({role: 'mesh', tags}));
      for (const i of indices)
        triangles.corner(vertices[3 * i], vertices[3 * i + 1], vertices[3 * i + 2]);
    }
    triangles.giveTo(this.#level);
  }

  #buildFloors() {
    const {
      strips,
      info: {layers, has_ground},
    } = this.floors;
    const tall = this.app.settings.values.height;
    const triangles = new Triangles(this.bounds);
    // A little below, so that it does not flicker through a layer at its own height.
    if (has_ground) triangles.prism([rectangle(...this.bounds)], () => -tall / 100);
    for (const layer of layers) {
      const top = (/** @type {Point} */ point) => heightOn(layer, point);
      triangles
        .use(colourOf({role: 'layer', tags: layer.tags}))
        .prism(layer.rings, top, (point) => top(point) - tall / 10);
    }
    for (const [x0, y0, x1, y1, z] of strips) {
      triangles
        .use(shadeOfHeight(z, this.floors.heights))
        .quad(rectangle([x0, y0, z + tall / 100], [x1, y1]));
    }
    triangles.giveTo(this.#floors);
  }

  #buildFeatures() {
    const {world, settings} = this.app;
    const tall = settings.values.height;
    const [lowest, highest] = this.floors.heights;
    const pen = this.#clearDrape();
    const triangles = new Triangles(this.bounds);
    for (const feature of world.features.values()) {
      if (feature.role === 'link' || feature.id === world.lifted?.id) continue;
      const [min, max] = feature.heights ?? [null, null];
      const [low, high] = [
        Math.max(min ?? lowest, lowest),
        Math.min(max ?? Infinity, highest + tall),
      ];
      triangles.use(feature.enabled ? colourOf(feature) : COLOURS.off);
      if (feature.role === 'obstacle' && feature.enabled) triangles.shape(feature, low, high);
      else if (min === null && max === null) drawFeature(pen, feature);
      else triangles.shape(feature, feature.base, feature.base + tall / 16);
    }
    if (world.paint) drawPaint(pen, world.paint);
    this.#texture.needsUpdate = true;
    triangles.giveTo(this.#features);
  }

  /** @returns {Pen} One that draws on it. */
  #clearDrape() {
    const [[x0, y0], [x1, y1]] = this.bounds;
    const plan = new Camera(this.bounds, false);
    plan.fit();
    plan.scale = DRAPE_PIXELS / devicePixelRatio / Math.max(x1 - x0, y1 - y0);
    Object.assign(plan, {width: (x1 - x0) * plan.scale, height: (y1 - y0) * plan.scale});
    const pen = new Pen(this.#drape, plan);
    pen.clear();
    drawGround(pen, this.app.world.map);
    return pen;
  }

  #buildMovers() {
    const {
      state: {frame},
      settings: {values},
      camera,
    } = this.app;
    const triangles = new Triangles(this.bounds);
    if (frame?.route) {
      const radius = Math.max(describeBody(values).radius, 2 / camera.scale);
      triangles.use(colourOfRoute(frame.route));
      // It is lifted over the edges of steps.
      for (const line of stretchesOf(frame.route)) triangles.ribbon(line, radius, values.step / 2);
    }
    for (const {radius, mood, points} of frame?.crowd ?? []) {
      triangles.use(COLOURS[mood]);
      for (const at of points) {
        const low = at[2] ?? 0;
        triangles.shape(
          {lines: [[at]], closed: false, radius: Math.max(radius, 2 / camera.scale)},
          low,
          low + values.height,
        );
      }
    }
    triangles.giveTo(this.#movers);
  }
}
