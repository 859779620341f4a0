// The diagram: lights the active states, marks the chosen one, and decides what the camera looks at.

import { Camera } from "./camera.js";
import { around, byId, element, typedById } from "./dom.js";
import { FoldableBox } from "./folding.js";
import { Tree } from "./tree.js";

/** @import { Agent, Machine, State } from "./api.js" */
/** @typedef {[node: Element, indices: number[]]} Shape */

/**
 * @typedef {object} Listener
 * @property {(state: number | null, rule?: number) => void} choose Hears of a click on a state, an arrow or nothing.
 * @property {(name: string, isFolded: boolean) => Promise<boolean>} fold Resolves once the new diagram is shown.
 */

export class Diagram {
  #canvas = byId("canvas");
  #follow = typedById("follow", HTMLInputElement);
  #camera = new Camera(() => (this.#inHand = this.#nearest()));
  #listener;
  #tree = new Tree();
  /** What the shapes were made from. */
  #source = "";
  /** @type {Map<string, FoldableBox>} */
  #foldable = new Map();
  /**
   * The group of each state that no fold hides, by its full name.
   * @type {Map<string, Element>}
   */
  #boxes = new Map();
  /**
   * Each shape, with the indices of the states or transitions that it stands for.
   * @type {Shape[]}
   */
  #states = [];
  /** @type {Shape[]} */
  #transitions = [];
  /** @type {string[]} */
  #leaves = [];
  /**
   * The state that the user last chose or panned to. Follow stays in its region.
   * @type {string | null}
   */
  #inHand = null;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#canvas.onclick = (event) => this.#click(event);
    this.#follow.onchange = () => this.#keepUp([]);
  }

  /**
   * @param {Machine} machine
   * @param {Tree} tree
   */
  build({ diagram, diagram_error }, tree) {
    const source = JSON.stringify([diagram, diagram_error, tree.states]);
    this.#tree = tree;
    if (source === this.#source) return;
    this.#source = source;
    // Any change can move everything, so one state is held where it is on the screen.
    const inView = [this.#inHand, ...this.#leaves].filter((name) => this.#camera.sees(this.#label(name)));
    const anchors = [...inView, this.#nearest()].map((name) => ({ name, place: this.#label(name)?.getBoundingClientRect() }));
    const focused = [...this.#foldable].find(([, box]) => box.button === document.activeElement);
    const svg = diagram === null ? null : new DOMParser().parseFromString(diagram, "image/svg+xml").querySelector("svg");
    this.#canvas.replaceChildren(svg ?? element("p", {}, `There is no diagram: ${diagram_error}`));
    this.#states = shapesWith(this.#canvas, "data-state");
    this.#transitions = shapesWith(this.#canvas, "data-transition");
    this.#boxes = new Map(this.#states.map(([group, [index]]) => [tree.states[index].name, group]));
    this.#camera.attach(svg);
    this.#foldable.clear();
    for (const [group, [index]] of this.#states) {
      const state = tree.states[index];
      if (state.fold !== null) this.#foldable.set(state.name, new FoldableBox(group, state, () => this.#toggle(state)));
    }
    const anchor = anchors.find(({ name }) => this.#label(name));
    this.#camera.hold(this.#label(anchor?.name ?? null), anchor?.place);
    if (focused) this.#foldable.get(focused[0])?.button.focus({ preventScroll: true });
  }

  /** @param {Agent} agent */
  show({ stack, last, leaves }) {
    const frames = stack.map((frame) => frame.map(({ state }) => state));
    const active = frames.pop() ?? [];
    mark(this.#states, "active", active);
    mark(this.#states, "paused", frames.flat().filter((state) => !active.includes(state)));
    mark(this.#transitions, "last", last);
    for (const [name, box] of this.#foldable) {
      const outer = this.#tree.find(name);
      box.show(leaves.filter((leaf) => outer !== null && this.#tree.isWithin(this.#tree.find(leaf), outer)));
    }
    const before = this.#leaves;
    this.#leaves = leaves;
    this.#keepUp(before);
  }

  /**
   * Marks a state with its ways in and out, or none.
   * @param {number | null} state
   */
  markChosen(state) {
    const drawn = this.#tree.lineage(state).find((each) => this.#boxes.has(this.#tree.states[each].name));
    mark(this.#states, "chosen", drawn === undefined ? [] : [drawn]);
    mark(this.#transitions, "way-in", state === null ? [] : this.#tree.waysIn(state).map(({ index }) => index));
    mark(this.#transitions, "way-out", state === null ? [] : this.#tree.waysOut(state).map(({ index }) => index));
    this.#canvas.classList.toggle("choosing", state !== null);
  }

  /**
   * Unfolds whatever hides a state, and centres it.
   * @param {number} state
   */
  async visit(state) {
    const [{ name }, ...outer] = this.#tree.lineage(state).map((each) => this.#tree.states[each]);
    this.#inHand = name;
    // Or the agent's next move would take the view away again.
    if (!this.#leaves.some((leaf) => this.#tree.isWithin(this.#tree.find(leaf), state))) this.#follow.checked = false;
    await Promise.all(outer.filter(({ fold }) => fold === "folded").map((each) => this.#listener.fold(each.name, false)));
    const box = this.#boxes.get(name);
    if (box) this.#camera.visit(box);
  }

  /**
   * Fades every transition but those with these indices; if none of those is drawn, fades none.
   * @param {number[]} indices
   */
  point(indices) {
    mark(this.#transitions, "pointed", indices);
    this.#canvas.classList.toggle("pointing", this.#canvas.querySelector(".pointed") !== null);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const index = (/** @type {string} */ name) => around(event, `[${name}]`)?.getAttribute(name)?.split(" ").map(Number)[0];
    const rule = this.#tree.transitions[index("data-transition") ?? -1];
    const state = rule ? (rule.owner ?? rule.target) : (index("data-state") ?? null);
    if (state !== null) this.#inHand = this.#tree.states[state].name;
    this.#listener.choose(state, rule?.index);
  }

  /** @param {State} state */
  async #toggle({ name, fold }) {
    const place = this.#foldable.get(name)?.button.getBoundingClientRect();
    this.#inHand = name;
    await this.#listener.fold(name, fold === "open");
    // The button stays under the pointer.
    this.#camera.hold(this.#foldable.get(name)?.button, place);
  }

  /**
   * Brings the active leaf that is closest kin to the state in hand into view, unless it is among `known`.
   * @param {string[]} known
   */
  #keepUp(known) {
    if (!this.#follow.checked) return;
    const lineage = (/** @type {string | null} */ name) => this.#tree.lineage(this.#tree.find(name));
    const kin = lineage(this.#inHand);
    const kinship = (/** @type {string} */ leaf) => lineage(leaf).filter((each) => kin.includes(each)).length;
    const [leaf] = this.#leaves.toSorted((one, other) => kinship(other) - kinship(one));
    const box = lineage(leaf ?? null).map((each) => this.#boxes.get(this.#tree.states[each].name)).find(Boolean);
    if (box && !known.includes(leaf)) this.#camera.reveal(box);
  }

  /** @param {string | null} name */
  #label(name) {
    return (name === null ? undefined : this.#boxes.get(name))?.querySelector(".name") ?? undefined;
  }

  /** The state whose name is nearest the middle of the view. */
  #nearest() {
    const all = [...this.#boxes.keys()].map((name) => ({ name, distance: this.#camera.distance(this.#label(name)) }));
    return all.toSorted((one, other) => one.distance - other.distance).at(0)?.name ?? null;
  }
}

/**
 * @param {Element} canvas
 * @param {string} attribute
 * @returns {Shape[]}
 */
function shapesWith(canvas, attribute) {
  const nodes = [...canvas.querySelectorAll(`[${attribute}]`)];
  return nodes.map((node) => [node, node.getAttribute(attribute)?.split(" ").map(Number) ?? []]);
}

/**
 * @param {Shape[]} shapes
 * @param {string} className
 * @param {number[]} wanted
 */
function mark(shapes, className, wanted) {
  for (const [node, indices] of shapes) {
    node.classList.toggle(className, indices.some((index) => wanted.includes(index)));
  }
}
