// Pan and zoom, by moving the diagram's viewBox.

import { byId } from "./dom.js";

/** @typedef {[number, number]} Pair */

const MARGIN = 8;
const LARGEST_FIT = 1.35;
const LARGEST_ZOOM = 4;
/** Below this zoom, labels cannot be read. */
const LEGIBLE = 0.45;
const COMFORTABLE = 0.8;
/** A press that moves further than this many pixels is a drag, and no click. */
const SLIP = 4;
const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
/** @type {Record<string, Pair | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Camera {
  #canvas = byId("canvas");
  /** @type {SVGSVGElement | null} */
  #svg = null;
  /** The whole diagram, in its own units. */
  #bounds = { x: 0, y: 0, width: 0, height: 0 };
  #centre = [0, 0];
  #zoom = 1;
  /** Until the user moves it, the camera keeps the whole diagram in view. */
  #isFitted = true;

  #moved;
  #hasDragged = false;

  /** @param {() => void} moved Hears that the user has panned. */
  constructor(moved) {
    this.#moved = moved;
    const canvas = this.#canvas;
    byId("fit").onclick = () => this.#fit();
    byId("zoom-in").onclick = () => this.#magnify(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.#magnify(1 / ZOOM_STEP);
    new ResizeObserver(() => (this.#isFitted ? this.#fit() : this.#apply())).observe(canvas);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.onpointerdown = (event) => this.#drag(event);
    canvas.addEventListener("click", (event) => this.#hasDragged && event.stopImmediatePropagation(), true);
    // Tab can reach a box's button that is out of view.
    canvas.addEventListener("focusin", ({ target }) => target instanceof SVGElement && target.matches(":focus-visible") && this.reveal(target));
    canvas.onkeydown = (event) => {
      const signs = ARROWS[event.key];
      if (!signs) return;
      event.preventDefault();
      this.#pan(signs[0] * PAN_STEP, signs[1] * PAN_STEP);
      moved();
    };
  }

  /**
   * Looks at a new diagram, from where it was if the user has chosen a place.
   * @param {SVGSVGElement | null} svg
   */
  attach(svg) {
    const isFirst = this.#bounds.width === 0;
    this.#svg = svg;
    if (svg === null) return;
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.#bounds = { x, y, width, height };
    if (this.#isFitted) this.#fit();
    if (isFirst && this.#zoom < LEGIBLE) this.#magnify(COMFORTABLE / this.#zoom);
    this.#apply();
  }

  /**
   * Centres a part of the diagram, unless it is in view.
   * @param {Element} part
   */
  reveal(part) {
    if (!this.sees(part)) this.#pan(...this.#offset(part));
  }

  /**
   * Centres a state's box at a size that can be read, or its name if that would show none of its sides.
   * @param {Element} group
   */
  visit(group) {
    if (this.#isFitted && this.#zoom >= COMFORTABLE) return;
    if (this.#zoom < COMFORTABLE) this.#magnify(COMFORTABLE / this.#zoom);
    this.#pan(...this.#offset(group));
    if (!this.sees(group)) this.#pan(...this.#offset(group.querySelector(".name") ?? group));
  }

  /**
   * Puts a part back at a place on the screen, unless the whole diagram is kept in view.
   * @param {Element | undefined} part
   * @param {DOMRect | undefined} place
   */
  hold(part, place) {
    if (this.#isFitted || !part || !place) return;
    const { left, top } = part.getBoundingClientRect();
    this.#pan(left - place.left, top - place.top);
  }

  /** @param {Element | undefined} part */
  sees(part) {
    if (!part) return false;
    const [box, frame] = [part.getBoundingClientRect(), this.#canvas.getBoundingClientRect()];
    return box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
  }

  /**
   * In pixels, from the middle of the view.
   * @param {Element | undefined} part
   */
  distance(part) {
    return part ? Math.hypot(...this.#offset(part)) : Infinity;
  }

  /** @param {Element} part */
  #offset(part) {
    const { left, top, width, height } = part.getBoundingClientRect();
    return this.#fromCentre(left + width / 2, top + height / 2);
  }

  get #fittingZoom() {
    /** @param {number} pixels */
    const room = (pixels) => Math.max(pixels - 2 * MARGIN, 1);
    const { width, height } = this.#bounds;
    return Math.min(room(this.#canvas.clientWidth) / width, room(this.#canvas.clientHeight) / height, LARGEST_FIT);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Pair}
   */
  #fromCentre(x, y) {
    const frame = this.#canvas.getBoundingClientRect();
    return [x - frame.left - frame.width / 2, y - frame.top - frame.height / 2];
  }

  #fit() {
    if (this.#svg === null) return;
    const { x, y, width, height } = this.#bounds;
    this.#centre = [x + width / 2, y + height / 2];
    this.#zoom = this.#fittingZoom;
    this.#isFitted = true;
    this.#apply();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    if (this.#svg === null) return;
    this.#centre = [this.#centre[0] + right / this.#zoom, this.#centre[1] + down / this.#zoom];
    this.#isFitted = false;
    this.#apply();
  }

  /**
   * Keeps still the point that is `offset` pixels from the centre.
   * @param {number} factor
   * @param {Pair} offset
   */
  #magnify(factor, offset = [0, 0]) {
    if (this.#svg === null) return;
    const zoom = Math.min(Math.max(this.#zoom * factor, this.#fittingZoom / 2), LARGEST_ZOOM);
    const growth = zoom / this.#zoom - 1;
    this.#zoom = zoom;
    this.#pan(offset[0] * growth, offset[1] * growth);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch arrives as a wheel with Ctrl, in much smaller steps.
    const factor = Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002));
    this.#magnify(factor, this.#fromCentre(event.clientX, event.clientY));
  }

  /** @param {PointerEvent} start */
  #drag(start) {
    if (start.button > 1 || !start.isPrimary) return;
    const end = new AbortController();
    let last = start;
    this.#hasDragged = false;
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (event.pointerId !== start.pointerId) return;
      this.#hasDragged ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLIP;
      if (!this.#hasDragged) return;
      this.#pan(last.clientX - event.clientX, last.clientY - event.clientY);
      last = event;
    };
    addEventListener("pointermove", move, { signal: end.signal });
    const finish = () => {
      end.abort();
      if (this.#hasDragged) this.#moved();
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, finish, { signal: end.signal });
  }

  #apply() {
    if (this.#svg === null) return;
    const [width, height] = [this.#canvas.clientWidth / this.#zoom, this.#canvas.clientHeight / this.#zoom];
    this.#svg.setAttribute("viewBox", [this.#centre[0] - width / 2, this.#centre[1] - height / 2, width, height].join(" "));
  }
}
