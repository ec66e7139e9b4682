// The pointer, the wheel and the keys: pans and zooms, and hands all else to the chosen tool.

import {byId} from './dom.js';
import {distance} from './geometry.js';
import {showPointer} from './readouts.js';
import {makeTools} from './tools.js';

const DRAG_PIXELS = 4;

export class Input {
  #press = null;

  constructor(canvas, app) {
    this.app = app;
    this.tools = makeTools(app);
    this.buttons = [...byId('tools').children];
    for (const button of this.buttons) {
      button.title = `Key: ${button.dataset.key.toUpperCase()}`;
      button.onclick = () => this.#choose(button.value);
    }
    this.#choose('route');
    byId('fit').onclick = () => app.camera.fit();

    const pixelOf = (event) => [event.offsetX, event.offsetY];
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#down(pixelOf(event), event.button === 0 && !event.shiftKey);
    };
    canvas.onpointermove = (event) => this.#move(pixelOf(event));
    canvas.onpointerup = canvas.onpointercancel = () => this.#up();
    canvas.onpointerleave = () => { app.state.hoveredId = null; };
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      app.camera.zoom(Math.exp(-pixels / 500), pixelOf(event));
    }, {passive: false});
    document.onkeydown = (event) => this.#key(event);
  }

  #choose(name) {
    this.tools.polygon.cancel();
    this.tool = this.tools[name];
    this.app.state.hoveredId = null;
    for (const button of this.buttons) button.setAttribute('aria-pressed', button.value === name);
    byId('hint').textContent = this.tool.hint;
    byId('live-canvas').style.cursor = this.tool.picks ? 'default' : 'crosshair';
  }

  #down(pixel, forTool) {
    const point = this.app.camera.toWorld(pixel);
    this.#press = {pixel, point, forTool, drag: forTool && this.tool.grab?.(point), moved: false};
  }

  #move(pixel) {
    const {camera, state, pick} = this.app;
    const point = camera.toWorld(pixel);
    const press = this.#press;
    if (!press) {
      const feature = pick(point);
      state.hoveredId = this.tool.picks ? feature?.id : null;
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
    this.#press = null;
    if (press?.moved) press.drag?.end?.();
    else if (press?.forTool) this.tool.click?.(press.point);
  }

  #key(event) {
    const typing = event.target.matches('select, input[type=number]');
    if (typing || this.#press || event.ctrlKey || event.metaKey || event.altKey) return;
    const {camera, state, world} = this.app;
    const key = event.key.toLowerCase();
    const button = this.buttons.find(({dataset}) => dataset.key === key);
    const hovered = world.features.get(state.hoveredId);
    const middle = [camera.width / 2, camera.height / 2];
    if (button) this.#choose(button.value);
    else if (key === 'f') camera.fit();
    else if (key === '+' || key === '=') camera.zoom(1.4, middle);
    else if (key === '-') camera.zoom(1 / 1.4, middle);
    else if (key === 'escape') this.tool.cancel?.();
    else if (key === 'enter') this.tool.finish?.();
    else if ((key === 'delete' || key === 'backspace') && hovered) world.remove(hovered);
  }
}
