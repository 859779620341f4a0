// The stack, and why each transition of the active states is or is not firing.

import { byId, element, KeyedList, seconds, setText, span } from "./dom.js";
import { RuleList } from "./rows.js";
import { Tree } from "./tree.js";

/** @import { Agent, FrameState, Rule } from "./api.js" */
/** @import { Group, Pointer } from "./rows.js" */
/** @import { Tuning } from "./tuning.js" */
/** @typedef {{ node: HTMLElement, times: HTMLElement[] }} FrameRow */

/** Up to this many transitions need no headings. */
const MOST_UNGROUPED = 6;
/** A frame with more states than this has a line for each region. */
const MOST_FRAME_LINES = 5;

export class Inspector {
  #tree = new Tree();
  #pointer;
  #stackDepth = 1;
  /** @type {KeyedList<FrameRow>} */
  #frames = new KeyedList(byId("stack"));
  #why;
  /** What the list of transitions was made from. */
  #listed = "";

  /**
   * @param {Tuning} tuning
   * @param {Pointer} pointer
   */
  constructor(tuning, pointer) {
    this.#pointer = pointer;
    this.#why = new RuleList(byId("why"), tuning, pointer);
  }

  /**
   * @param {Tree} tree
   * @param {number} stackDepth
   */
  build(tree, stackDepth) {
    this.#tree = tree;
    this.#stackDepth = stackDepth;
    this.#listed = "";
  }

  /** @param {Agent} agent */
  show({ stack, why, leaves }) {
    setText(byId("depth"), this.#stackDepth > 1 ? `${stack.length} of ${this.#stackDepth} frames` : "");
    setText(byId("announcement"), `In ${leaves.join(", ")}`);
    const frames = stack.toReversed();
    /** @param {FrameState[]} frame */
    const key = (frame) => frame.map(({ state, depth }) => [state, depth, this.#tree.states[state].name]);
    this.#frames.show(frames, key, (frame) => this.#frame(frame)).forEach(({ times }, above) => {
      times.forEach((time, at) => setText(time, `${above > 0 ? "paused at " : ""}${seconds(frames[above][at].seconds)}`));
    });

    const indices = why.map(({ transition }) => transition);
    if (this.#listed !== JSON.stringify(indices)) {
      this.#listed = JSON.stringify(indices);
      this.#why.show(this.#groups(indices.map((index) => this.#tree.transitions[index])), this.#tree);
      byId("no-transitions").hidden = indices.length > 0;
    }
    this.#why.judge(why);
  }

  /**
   * @param {Rule[]} rules By priority.
   * @returns {Group[]}
   */
  #groups(rules) {
    if (rules.length <= MOST_UNGROUPED) return [{ title: null, rules }];
    const [shared, own] = [true, false].map((wanted) => rules.filter((rule) => rule.is_any_state === wanted));
    const owners = [...new Set(own.map(({ owner }) => owner ?? 0))];
    // A state outranks those around it, and regions go in the file's order.
    const last = (/** @type {number} */ outer) => Math.max(...owners.filter((each) => this.#tree.isWithin(each, outer)));
    const ordered = owners.toSorted((one, other) => last(one) - last(other) || other - one);
    return [
      { title: "Any state", rules: shared, startsFolded: shared.length > MOST_UNGROUPED / 2 },
      ...ordered.map((state) => ({ title: `From ${this.#tree.states[state].name}`, rules: own.filter(({ owner }) => owner === state) })),
    ].filter((group) => group.rules.length > 0);
  }

  /**
   * @param {FrameState[]} states
   * @returns {FrameRow}
   */
  #frame(states) {
    const times = states.map(() => span("number"));
    /** @type {HTMLElement[]} */
    const lines = [];
    states.forEach(({ state, depth }, at) => {
      const { name, parent } = this.#tree.states[state];
      const joinsParent = states.length > MOST_FRAME_LINES && parent !== null && !this.#tree.states[parent].is_parallel;
      if (!joinsParent) lines.push(element("div", { style: `padding-left: ${depth * 12}px` }));
      const link = element("button", { class: "link name", onclick: () => this.#pointer.visit(state) }, name);
      lines.at(-1)?.append(span("timed", link, times[at]));
    });
    return { node: element("li", { class: "frame" }, ...lines), times };
  }
}
