// A list of transitions in groups, each with its verdict and the values that tune it.

import { around, element, KeyedList, route, setText, span } from "./dom.js";

/** @import { Agent, Rule } from "./api.js" */
/** @import { Tree } from "./tree.js" */
/** @import { Tuning } from "./tuning.js" */
/** @typedef {{ title: string | null, rules: Rule[], startsFolded?: boolean }} Group */
/** @typedef {{ node: HTMLElement, show: (group: Group, rule: Rule | null) => void, verdict?: HTMLElement }} Row */

/**
 * @typedef {object} Pointer
 * @property {(rules: number[]) => void} point Hears which transition the pointer is over.
 * @property {(state: number) => void} visit Hears of a click on a state's name.
 */

export class RuleList {
  #tuning;
  #pointer;
  /** @type {KeyedList<Row>} */
  #list;
  /** @type {{ group: Group, rule: Rule | null, row: Row }[]} */
  #shown = [];
  /**
   * The user's choices, by the groups' titles.
   * @type {Map<string | null, boolean>}
   */
  #folds = new Map();

  /**
   * @param {HTMLElement} node
   * @param {Tuning} tuning
   * @param {Pointer} pointer
   */
  constructor(node, tuning, pointer) {
    this.#tuning = tuning;
    this.#pointer = pointer;
    this.#list = new KeyedList(node);
    node.onpointerover = (event) => {
      const row = around(event, "[data-index]");
      pointer.point(row ? [Number(row.getAttribute("data-index"))] : []);
    };
    node.onpointerleave = () => pointer.point([]);
  }

  /**
   * @param {Group[]} groups
   * @param {Tree} tree
   */
  show(groups, tree) {
    const items = groups.flatMap((group) => [...(group.title === null ? [] : [null]), ...group.rules].map((rule) => ({ group, rule })));
    const rows = this.#list.show(
      items,
      ({ group, rule }) => (rule ? [tree.route(rule), rule.owner, rule.target] : group.title),
      ({ group, rule }) => (rule ? this.#row(rule, tree) : this.#heading(group.title)),
    );
    this.#shown = items.map((item, at) => ({ ...item, row: rows[at] }));
    for (const { group, rule, row } of this.#shown) row.show(group, rule);
    this.#applyFolds();
  }

  /** @param {Agent["why"]} why */
  judge(why) {
    const verdicts = new Map(why.map((each) => [each.transition, each]));
    for (const { rule, row } of this.#shown) {
      if (rule === null || !row.verdict) continue;
      const found = verdicts.get(rule.index);
      row.node.setAttribute("data-status", found?.status ?? "inactive");
      setText(row.verdict, found?.verdict ?? "");
    }
    this.#applyFolds();
  }

  /**
   * The row of a rule, brought out of its fold.
   * @param {number} index
   */
  uncover(index) {
    const found = this.#shown.find(({ rule }) => rule?.index === index);
    if (found) this.#folds.set(found.group.title, false);
    this.#applyFolds();
    return found?.row.node;
  }

  #applyFolds() {
    for (const { group, rule, row } of this.#shown) {
      const isFolded = this.#folds.get(group.title) ?? group.startsFolded ?? false;
      // One that is about to fire is never hidden.
      if (rule) row.node.hidden = isFolded && row.node.getAttribute("data-status") !== "ready";
      else row.node.firstElementChild?.setAttribute("aria-expanded", String(!isFolded));
    }
  }

  /**
   * @param {string | null} title
   * @returns {Row}
   */
  #heading(title) {
    const count = span("quiet");
    const button = element("button", {}, title, " ", count);
    button.onclick = () => {
      this.#folds.set(title, button.getAttribute("aria-expanded") === "true");
      this.#applyFolds();
    };
    return { node: element("li", { class: "heading" }, button), show: ({ rules }) => setText(count, String(rules.length)) };
  }

  /**
   * @param {Rule} first
   * @param {Tree} tree
   * @returns {Row}
   */
  #row(first, tree) {
    const ends = { from: first.owner, to: first.target };
    const title = route(tree.route(first), (end, name) => {
      const state = ends[end];
      return state === null ? name : element("button", { class: "link", onclick: () => this.#pointer.visit(state) }, name);
    });
    const [reason, verdict] = [element("div", { class: "reason" }), element("div", { class: "verdict" })];
    const [knobs, showKnobs] = this.#tuning.panel(title.textContent);
    const node = element("li", {}, title, reason, knobs, verdict);
    /** @type {Row["show"]} */
    const show = (_, rule) => {
      if (rule === null) return;
      node.setAttribute("data-index", String(rule.index));
      setText(reason, rule.is_any_state ? rule.reason.replace("any state, ", "") : rule.reason);
      showKnobs(this.#tuning.of(`rule ${rule.index}`));
    };
    return { node, show, verdict };
  }
}
