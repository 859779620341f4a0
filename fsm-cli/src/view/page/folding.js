// The button that folds a box of the diagram, and the line that says what is active in a folded one.

import { setText, shape } from "./dom.js";

/** @import { State } from "./api.js" */

/** From a box's corner to the button's centre. `measure.rs` leaves the room. */
const CORNER = 16;
const TEXT_MARGIN = 8;

export class FoldableBox {
  #state;
  #outline;
  #summary;
  /** What the summary says while the agent is elsewhere. */
  #count;
  #activeNames = "";
  button;

  /**
   * Adds the button to `group`, which is the state's shape.
   * @param {Element} group
   * @param {State} state
   * @param {() => void} toggle
   */
  constructor(group, state, toggle) {
    const outline = group.querySelector("rect");
    if (outline === null) throw new Error(`${state.name} has no box`);
    this.#state = state;
    this.#outline = outline;
    this.#summary = /** @type {SVGTextElement | null} */ (group.querySelector(".inside"));
    this.#count = this.#summary?.textContent ?? "";

    const isFolded = state.fold === "folded";
    const [left, top, width] = [outline.x, outline.y, outline.width].map(({ baseVal }) => baseVal.value);
    this.button = shape(
      "g",
      {
        class: "fold",
        role: "button",
        tabindex: 0,
        "aria-expanded": !isFolded,
        transform: `translate(${left + width - CORNER} ${top + CORNER})`,
      },
      shape("title", {}, `${isFolded ? "Unfold" : "Fold"} ${state.name}`),
      shape("circle", { r: 9 }),
      shape("path", { d: isFolded ? "M-4.5 0h9M0 -4.5v9" : "M-4.5 0h9" }),
    );
    this.button.onclick = (event) => {
      // A click on the box around it chooses the state.
      event.stopPropagation();
      toggle();
    };
    this.button.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!event.repeat) toggle();
    };
    group.append(this.button);
  }

  /** @param {string[]} leaves The full names of the active leaves that the box hides. */
  show(leaves) {
    const scope = `${this.#state.name}.`;
    const names = leaves.map((name) => (name.startsWith(scope) ? name.slice(scope.length) : name)).join(", ");
    if (this.#summary === null || names === this.#activeNames) return;
    this.#activeNames = names;
    setText(this.#summary, names ? `in ${names}` : this.#count);
    // The box keeps its size, so that the diagram holds still during a run.
    const room = this.#outline.width.baseVal.value - 2 * TEXT_MARGIN;
    const letters = [...names];
    while (letters.length > 0 && this.#summary.getComputedTextLength() > room) {
      letters.pop();
      setText(this.#summary, `in ${letters.join("")}…`);
    }
  }
}
