// How the states of an outline nest, and how its rules lead between them.

/** @import { Outline, Route, Rule } from "./api.js" */

export class Tree {
  states;
  transitions;
  reactions;
  #places;

  /** @param {Pick<Outline, "states" | "transitions" | "reactions">} outline */
  constructor({ states, transitions, reactions } = { states: [], transitions: [], reactions: [] }) {
    this.states = states;
    this.transitions = transitions;
    this.reactions = reactions;
    this.#places = new Map(states.map(({ name }, index) => [name, index]));
  }

  /**
   * Names outlast an edit of the file, and indices do not.
   * @param {string | null} name
   */
  find(name) {
    return name === null ? null : (this.#places.get(name) ?? null);
  }

  /**
   * A state, and then each one around it.
   * @param {number | null} state
   */
  lineage(state) {
    const all = [];
    for (let each = state; each !== null; each = this.states[each].parent) all.push(each);
    return all;
  }

  /** @type {(state: number | null, outer: number) => boolean} */
  isWithin = (state, outer) => this.lineage(state).includes(outer);

  /**
   * Those that can leave `state`: its own, and those from inside it that do not stay inside.
   * @param {number} state
   */
  waysOut(state) {
    /** @param {Rule} rule */
    const leaves = ({ effect, target }) => effect !== "action" && !this.isWithin(target, state);
    return this.transitions.filter((rule) => rule.owner === state || (this.isWithin(rule.owner, state) && leaves(rule)));
  }

  /**
   * Those that lead to it or into it, or to a state that starts in it.
   * @param {number} state
   */
  waysIn(state) {
    const lineage = this.lineage(state);
    const firstLater = lineage.findIndex((each) => !this.states[each].is_initial);
    const gates = firstLater < 0 ? lineage : lineage.slice(0, firstLater + 1);
    return this.transitions.filter(
      ({ owner, target }) => target !== null && (gates.includes(target) || (this.isWithin(target, state) && !this.isWithin(owner, state))),
    );
  }

  /**
   * Those of the machine and of the states around `state`.
   * @param {Rule[]} rules
   * @param {number} state
   */
  inherited(rules, state) {
    const outer = this.lineage(state).slice(1);
    return rules.filter(({ owner }) => owner === null || outer.includes(owner));
  }

  /**
   * @param {Rule} rule
   * @returns {Route}
   */
  route({ owner, target, effect, action, assignments, is_any_state }) {
    const name = (/** @type {number | null} */ state) => (state === null ? null : this.states[state].name);
    const from = owner === null ? "Any state" : `${is_any_state ? "Any in " : ""}${name(owner)}`;
    return { effect, from, to: name(target), text: effect === "action" ? (action ?? assignments.join(", ")) : null };
  }
}
