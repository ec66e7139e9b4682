// The pointer, the wheel and the keys: pans and zooms, and hands all else to the chosen tool.

import {call} from './api.js';
import {button, byId, find} from './dom.js';
import {distance, levelWith, minus} from './geometry.js';
import {showPointer} from './readouts.js';
import {agentTool} from './tools/agents.js';
import {eraseTool, moveTool} from './tools/edits.js';
import {paintTool} from './tools/paint.js';
import {routeTool} from './tools/route.js';
import {drawTools} from './tools/shapes.js';

const DRAG_PIXELS = 4;
const ZOOM_STEP = 1.4;

/**
 * @typedef {object} Press
 * @property {Point} pixel Where it began; once it has moved, where it was last.
 * @property {Point} point
 * @property {boolean} forTool
 * @property {boolean} pans Even in 3D, where a drag that the tool leaves would turn the view.
 * @property {Drag} [drag]
 * @property {boolean} moved
 */

export class Input {
  /** @type {Press|undefined} */
  #press;
  #canvas = find('live-canvas', HTMLCanvasElement);
  #buttons = [...byId('tools').querySelectorAll('button')];

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Record<string, Tool>} */
    this.tools = {
      route: routeTool(app),
      agents: agentTool(app),
      move: moveTool(app),
      paint: paintTool(app),
      erase: eraseTool(app),
      ...drawTools(app),
    };
    this.tool = this.tools.route;
    for (const choice of this.#buttons) {
      choice.title = `Key: ${choice.dataset.key?.toUpperCase()}`;
      choice.onclick = () => this.#choose(choice.value);
    }
    this.#choose('route');
    byId('fit').onclick = () => app.camera.fit();
    byId('undo').onclick = () => call('undo');
    byId('redo').onclick = () => call('redo');
    this.#listen();
  }

  #listen() {
    const canvas = this.#canvas;
    /** @type {(event: MouseEvent) => Point} */
    const pixelOf = (event) => [event.offsetX, event.offsetY];
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#cancel();
      const [pixel, pans] = [pixelOf(event), event.shiftKey || event.button === 1];
      const [point, forTool] = [this.app.locate(pixel), event.button === 0 && !pans];
      this.#press = {
        pixel,
        point,
        forTool,
        pans,
        drag: forTool ? this.tool.grab?.(point) : undefined,
        moved: false,
      };
    };
    canvas.onpointermove = (event) =>
      this.#press ? this.#drag(this.#press, pixelOf(event)) : this.#hover(pixelOf(event));
    canvas.onpointerup = () => this.#up();
    canvas.onpointercancel = () => this.#cancel();
    canvas.onpointerleave = () =>
      Object.assign(this.app.state, {hoveredId: undefined, brush: undefined});
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener(
      'wheel',
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        this.app.camera.zoom(Math.exp(-pixels / 500), pixelOf(event));
      },
      {passive: false},
    );
    document.onkeydown = (event) => {
      const act = this.#actionFor(event);
      if (!act) return;
      event.preventDefault();
      act();
    };
  }

  /** @param {string} name */
  #choose(name) {
    this.tool.leave?.();
    if (this.tool.options) byId(this.tool.options).hidden = true;
    this.tool = this.tools[name];
    if (this.tool.options) byId(this.tool.options).hidden = false;
    this.app.state.hoveredId = undefined;
    for (const choice of this.#buttons)
      choice.setAttribute('aria-pressed', String(choice.value === name));
    byId('hint').textContent = this.tool.hint;
    this.#canvas.style.cursor = this.tool.picks ? 'default' : 'crosshair';
  }

  /** @param {Point} pixel */
  #hover(pixel) {
    const {state, locate, pick} = this.app;
    const point = locate(pixel);
    const feature = pick(point);
    state.hoveredId = this.tool.picks ? feature?.id : undefined;
    showPointer(point, this.app, feature);
    this.tool.hover?.(point);
  }

  /** @param {Press} press @param {Point} pixel */
  #drag(press, pixel) {
    const {camera, locate} = this.app;
    const {drag, point} = press;
    press.moved ||= distance(pixel, press.pixel) >= DRAG_PIXELS;
    if (!press.moved) return;
    const [x, y] = camera.toWorld(pixel, point[2]);
    if (drag) drag.move(drag.level ? levelWith(point, x, y) : locate(pixel));
    else if (camera.tilt > 0 && !press.pans) camera.orbit(minus(pixel, press.pixel));
    else camera.pan(press.pixel, pixel);
    press.pixel = pixel;
  }

  #up() {
    const press = this.#press;
    this.#press = undefined;
    if (press?.moved) press.drag?.end?.();
    else if (press?.forTool) this.tool.click?.(press.point);
  }

  #cancel() {
    if (this.#press?.moved) this.#press.drag?.cancel();
    this.#press = undefined;
  }

  /** @param {KeyboardEvent} event @returns {(() => void)|undefined} */
  #actionFor({key: typed, target, ctrlKey, metaKey, shiftKey, altKey}) {
    const key = typed.toLowerCase();
    const inField = (/** @type {string} */ kinds) =>
      target instanceof Element && target.matches(kinds);
    if (this.#press) return key === 'escape' ? () => this.#cancel() : undefined;
    if (altKey) return undefined;
    if (ctrlKey || metaKey) {
      if (key === 's') return () => button('save').click();
      if (inField('input[type=number], input[type=text]')) return undefined;
      // The buttons are a frame behind, so the server is asked whatever they say.
      if (key === 'z' || key === 'y') return () => call(key === 'y' || shiftKey ? 'redo' : 'undo');
      return undefined;
    }
    if (inField('select, input[type=number], input[type=text]')) return undefined;
    if (key === 'enter' && inField('button, a')) return undefined;
    const choice = this.#buttons.find(({dataset}) => dataset.key === key);
    if (choice) return () => choice.click();
    const {camera} = this.app;
    const zoom = (/** @type {number} */ factor) => () =>
      camera.zoom(factor, [camera.width / 2, camera.height / 2]);
    /** @type {Record<string, () => void>} */
    const keys = {
      f: () => camera.fit(),
      '+': zoom(ZOOM_STEP),
      '=': zoom(ZOOM_STEP),
      '-': zoom(1 / ZOOM_STEP),
    };
    if (key === '3') return () => button('tilt').click();
    return keys[key] ?? this.tool.keys?.[key];
  }
}
