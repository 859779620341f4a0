// The chosen state: its ways in and out, on a tab beside the active states' transitions.

import { byId, flash, setText } from "./dom.js";
import { RuleList } from "./rows.js";

/** @import { Agent } from "./api.js" */
/** @import { Pointer } from "./rows.js" */
/** @import { Tree } from "./tree.js" */
/** @import { Tuning } from "./tuning.js" */

const MOST_INHERITED_UNFOLDED = 3;

export class Chosen {
  #tuning;
  #fold;
  #list;
  #showDuration;
  /** @type {Agent["why"]} */
  #why = [];

  /**
   * @param {Tuning} tuning
   * @param {Pointer} pointer
   * @param {(name: string, isFolded: boolean) => unknown} fold A large box has its own button far out of view.
   */
  constructor(tuning, pointer, fold) {
    this.#fold = fold;
    this.#tuning = tuning;
    this.#list = new RuleList(byId("ways"), tuning, pointer);
    const [knobs, showKnobs] = tuning.panel();
    byId("facts").after(knobs);
    this.#showDuration = showKnobs;
    byId("active-tab").onclick = () => turnTo(false);
    byId("chosen-tab").onclick = () => turnTo(true);
  }

  /**
   * @param {number | null} state
   * @param {Tree} tree
   */
  build(state, tree) {
    byId("chosen-tab").hidden = byId("unchoose").hidden = state === null;
    if (state === null) return turnTo(false);
    const { name, parent, is_initial, duration, fold } = tree.states[state];
    setText(byId("chosen-tab"), name);
    const button = byId("fold-chosen");
    button.hidden = fold === null;
    button.onclick = () => this.#fold(name, fold === "open");
    setText(button, fold === "open" ? "Fold" : "Unfold");
    const holder = parent === null ? null : tree.states[parent];
    const role = holder?.is_parallel ? "A region of" : is_initial ? "The initial state of" : "In";
    const length = duration === null ? "" : ` It lasts ${duration} s.`;
    setText(byId("facts"), `${role} ${holder?.name ?? "the machine"}.${length}`);
    this.#showDuration(this.#tuning.of(`state ${state}`));
    const inherited = tree.inherited(tree.transitions, state);
    const reactions = [...tree.inherited(tree.reactions, state), ...tree.reactions.filter(({ owner }) => owner === state)];
    const more = [
      { title: "Ways out from around it", rules: inherited, startsFolded: inherited.length > MOST_INHERITED_UNFOLDED },
      { title: "Reactions", rules: reactions },
    ];
    const ways = [
      { title: "Ways out", rules: tree.waysOut(state) },
      { title: "Ways in", rules: tree.waysIn(state) },
    ];
    this.#list.show([...ways, ...more.filter(({ rules }) => rules.length > 0)], tree);
    this.#list.judge(this.#why);
  }

  /**
   * Brings the tab to the front.
   * @param {number} [rule] One to scroll to.
   */
  open(rule) {
    turnTo(true);
    byId("chosen").scrollTop = 0;
    const row = rule === undefined ? undefined : this.#list.uncover(rule);
    if (row) flash(row);
  }

  /** @param {Agent} agent */
  show({ why }) {
    this.#why = why;
    this.#list.judge(why);
  }
}

/** @param {boolean} isChosen */
function turnTo(isChosen) {
  for (const [name, isShown] of Object.entries({ active: !isChosen, chosen: isChosen })) {
    byId(name).hidden = !isShown;
    byId(`${name}-tab`).setAttribute("aria-selected", String(isShown));
  }
}
