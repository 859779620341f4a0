// What game code can ask for: go to, push, pop, clear, and any line of script.

import { byId, element, fill, typedById } from "./dom.js";

/** @import { Give, Outline, State } from "./api.js" */

export class Requests {
  #targets = typedById("target", HTMLSelectElement);
  /** @type {State[]} */
  #states = [];

  /**
   * @param {Give} give
   * @param {(line: string) => Promise<boolean>} run Resolves to whether the line was obeyed.
   */
  constructor(give, run) {
    byId("goto").onclick = () => give({ go_to: this.#target.name });
    byId("push").onclick = () => give({ push: this.#target.name });
    byId("pop").onclick = () => give("pop");
    byId("clear").onclick = () => give("clear");
    this.#targets.onchange = () => this.choose(this.#targets.selectedIndex);
    const command = typedById("command", HTMLInputElement);
    byId("console").onsubmit = async (event) => {
      event.preventDefault();
      const line = command.value;
      if ((await run(line)) && command.value === line) command.value = "";
    };
  }

  get #target() {
    return this.#states[this.#targets.selectedIndex];
  }

  /**
   * Makes a state the target of Go to and Push.
   * @param {number} index
   */
  choose(index) {
    this.#targets.selectedIndex = index;
    typedById("push", HTMLButtonElement).disabled = this.#target.parent !== null;
  }

  /** @param {Outline} outline */
  build({ states }) {
    const [chosen, names] = [this.#target?.name, states.map(({ name }) => name)];
    this.#states = states;
    fill(this.#targets, names, () => names.map((name) => element("option", {}, name)));
    this.choose(Math.max(0, names.indexOf(chosen)));
  }
}
