// The pointer, the wheel and the keys: pans and zooms, and hands all else to the chosen tool.

import {agentTool} from './agent_tool.js';
import {call} from './api.js';
import {button, byId, find} from './dom.js';
import {drawTools} from './draw_tools.js';
import {eraseTool, moveTool} from './edit_tools.js';
import {distance} from './geometry.js';
import {paintTool} from './paint_tool.js';
import {showPointer} from './readouts.js';
import {routeTool} from './route_tool.js';

const DRAG_PIXELS = 4;
const ZOOM_STEP = 1.4;

/** @typedef {{pixel: Point, point: Point, forTool: boolean, drag?: Drag, moved: boolean}} Press */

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
      this.#down(pixelOf(event), event.button === 0 && !event.shiftKey);
    };
    canvas.onpointermove = (event) => this.#move(pixelOf(event));
    canvas.onpointerup = () => this.#up();
    canvas.onpointercancel = () => this.#cancel();
    canvas.onpointerleave = () => Object.assign(this.app.state, {hoveredId: undefined, brush: undefined});
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.app.camera.zoom(Math.exp(-pixels / 500), pixelOf(event));
    }, {passive: false});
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
    for (const choice of this.#buttons) choice.setAttribute('aria-pressed', String(choice.value === name));
    byId('hint').textContent = this.tool.hint;
    this.#canvas.style.cursor = this.tool.picks ? 'default' : 'crosshair';
  }

  /** @param {Point} pixel @param {boolean} forTool */
  #down(pixel, forTool) {
    const point = this.app.camera.toWorld(pixel);
    this.#press = {pixel, point, forTool, drag: forTool ? this.tool.grab?.(point) : undefined, moved: false};
  }

  /** @param {Point} pixel */
  #move(pixel) {
    const {camera, state, pick} = this.app;
    const point = camera.toWorld(pixel);
    const press = this.#press;
    if (!press) {
      const feature = pick(point);
      state.hoveredId = this.tool.picks ? feature?.id : undefined;
      showPointer(point, camera.scale, feature);
      this.tool.hover?.(point);
      return;
    }
    press.moved ||= distance(pixel, press.pixel) >= DRAG_PIXELS;
    if (!press.moved) return;
    if (press.drag) press.drag.move(point);
    else camera.pin(press.point, pixel);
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
    const inField = (/** @type {string} */ kinds) => target instanceof Element && target.matches(kinds);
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
    const zoom = (/** @type {number} */ factor) => () => camera.zoom(factor, [camera.width / 2, camera.height / 2]);
    /** @type {Record<string, () => void>} */
    const keys = {'f': () => camera.fit(), '+': zoom(ZOOM_STEP), '=': zoom(ZOOM_STEP), '-': zoom(1 / ZOOM_STEP)};
    return keys[key] ?? this.tool.keys?.[key];
  }
}
