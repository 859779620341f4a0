// Building elements. Names only ever become text nodes, so none can become markup.

/** @import { Route } from "./api.js" */
/** @typedef {Record<string, string | number | boolean | null | EventListener>} Attributes */
/** @typedef {Node | string | null} Child */

/**
 * The element with this id, which must be of this kind.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function typedById(id, kind) {
  const node = document.getElementById(id);
  if (node instanceof kind) return node;
  throw new Error(`the page has no ${kind.name} with the id ${id}`);
}

/** @param {string} id */
export const byId = (id) => typedById(id, HTMLElement);

/**
 * The nearest element around an event's target that matches `selector`.
 * @param {Event} event
 * @param {string} selector
 */
export const around = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * An element. Functions, named `on...`, are listeners; null attributes and children are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * The same for an element of an SVG.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export function shape(tag, attributes, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Kind
 * @param {Kind} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== null) node.setAttribute(name, String(value));
  }
  node.append(...children.filter((child) => child !== null));
  return node;
}

/**
 * @param {string} className
 * @param {Child[]} children
 */
export const span = (className, ...children) => element("span", { class: className }, ...children);

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuilds `parent` only if `data` has changed, which spares focus and selections. Says if it did.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => (Node | string)[]} build
 */
export function fill(parent, data, build) {
  const key = JSON.stringify(data);
  if (shown.get(parent) === key) return false;
  shown.set(parent, key);
  parent.replaceChildren(...build());
  return true;
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {number} value */
export const seconds = (value) => `${value.toFixed(2)} s`;

/**
 * A transition or a change in a few words: `Patrol → Chase`, with a tag for any other effect.
 * @param {Route} route
 * @param {(end: "from" | "to", name: string) => Child} state Makes what stands for a state.
 */
export function route({ effect, from, to, text }, state = (_, name) => name) {
  const tag = effect === "transition" ? null : span(`tag ${effect}`, effect);
  if (text) return span("route", tag, text);
  return span("route", tag, from ? state("from", from) : null, from && to ? " → " : null, to ? state("to", to) : null);
}

/**
 * Scrolls to an element, and marks it until another is.
 * @param {HTMLElement} node
 */
export function flash(node) {
  for (const earlier of document.querySelectorAll(".found")) earlier.classList.remove("found");
  node.scrollIntoView({ block: "center" });
  node.classList.add("found");
}

/**
 * The children of an element. One whose key is still wanted is left where it is, with its focus and
 * whatever is half typed in it.
 * @template {{ node: Element }} Part
 */
export class KeyedList {
  #parent;
  /** @type {Map<string, Part>} */
  #parts = new Map();

  /** @param {Element} parent */
  constructor(parent) {
    this.#parent = parent;
  }

  /**
   * Gives the part of each item.
   * @template Item
   * @param {Item[]} items
   * @param {(item: Item) => unknown} keyOf
   * @param {(item: Item) => Part} make
   */
  show(items, keyOf, make) {
    const earlier = this.#parts;
    /** @type {Map<string, number>} */
    const counts = new Map();
    this.#parts = new Map();
    for (const item of items) {
      const text = JSON.stringify(keyOf(item));
      counts.set(text, (counts.get(text) ?? 0) + 1);
      const key = `${counts.get(text)} ${text}`;
      this.#parts.set(key, earlier.get(key) ?? make(item));
    }
    for (const [key, { node }] of earlier) if (!this.#parts.has(key)) node.remove();
    const parts = [...this.#parts.values()];
    let next = this.#parent.firstElementChild;
    for (const { node } of parts) {
      if (node === next) next = node.nextElementSibling;
      else this.#parent.insertBefore(node, next);
    }
    return parts;
  }
}
