// Finds a state, a parameter, a setting or a message by a part of its name.

import { byId, element, span, typedById } from "./dom.js";

/** @import { Outline } from "./api.js" */
/** @typedef {{ kind: "state" | "parameter" | "setting" | "message", index: number, name: string, detail: string }} Finding */

const MOST_SHOWN = 50;

export class Search {
  #box = typedById("search", HTMLInputElement);
  #list = byId("findings");
  #go;
  /** @type {Finding[]} */
  #all = [];
  /** @type {Finding[]} */
  #found = [];
  #current = 0;

  /** @param {(finding: Finding) => void} go */
  constructor(go) {
    this.#go = go;
    this.#box.oninput = () => this.#find();
    this.#box.onfocus = () => {
      this.#box.select();
      this.#find();
    };
    this.#box.onblur = () => this.#setOpen(false);
    this.#box.onkeydown = (event) => this.#key(event);
    // The box would lose the focus, and the list close, before the click.
    this.#list.onmousedown = (event) => event.preventDefault();
  }

  /** @param {Outline} outline */
  build({ states, parameters, settings, messages }) {
    /** @type {(kind: Finding["kind"], index: number, name: string, detail?: string) => Finding} */
    const finding = (kind, index, name, detail = kind) => ({ kind, index, name, detail });
    this.#all = [
      ...states.map(({ name, parent }, at) => finding("state", at, name, parent === null ? "state" : `in ${states[parent].name}`)),
      ...parameters.map(({ name, type }, at) => finding("parameter", at, name, type)),
      ...settings.map((name, at) => finding("setting", at, name)),
      ...messages.map(({ name }, at) => finding("message", at, name)),
    ];
    if (!this.#list.hidden) this.#find();
  }

  #find() {
    const query = this.#box.value.trim().toLowerCase();
    const words = query.split(/\s+/);
    /** @param {Finding} finding */
    const rank = ({ name }) => {
      const pieces = [name, name.slice(name.lastIndexOf(".") + 1)].map((each) => each.toLowerCase());
      return pieces.includes(query) ? 0 : pieces.some((each) => each.startsWith(query)) ? 1 : 2;
    };
    const matches = this.#all.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    this.#found = matches.toSorted((one, other) => rank(one) - rank(other)).slice(0, MOST_SHOWN);
    const rows = this.#found.map((each, at) =>
      element("li", { role: "option", id: `finding-${at}`, onclick: () => this.#take(each) }, span("name", each.name), " ", span("quiet", each.detail)),
    );
    const rest = matches.length - rows.length;
    const note = rows.length === 0 ? "Nothing has such a name." : rest > 0 ? `${rest} more; type on to narrow them.` : null;
    this.#list.replaceChildren(...rows, ...(note ? [element("li", { class: "quiet" }, note)] : []));
    this.#setOpen(query !== "");
    this.#moveTo(0);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const count = this.#found.length;
    if (event.key === "Escape") this.#box.blur();
    else if (this.#list.hidden || count === 0) return;
    else if (event.key === "Enter") this.#take(this.#found[this.#current]);
    else if (event.key === "ArrowDown") this.#moveTo((this.#current + 1) % count);
    else if (event.key === "ArrowUp") this.#moveTo((this.#current + count - 1) % count);
    else return;
    event.preventDefault();
  }

  /** @param {number} place */
  #moveTo(place) {
    this.#current = place;
    this.#list.querySelectorAll("[role=option]").forEach((row, at) => row.setAttribute("aria-selected", String(at === place)));
    this.#list.children[place]?.scrollIntoView({ block: "nearest" });
    this.#box.setAttribute("aria-activedescendant", `finding-${place}`);
  }

  /** @param {Finding} finding */
  #take(finding) {
    this.#box.blur();
    this.#go(finding);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#list.hidden = !isOpen;
    this.#box.setAttribute("aria-expanded", String(isOpen));
  }
}
