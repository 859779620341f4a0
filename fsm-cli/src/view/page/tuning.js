// The boxes that change a value in the file, and the button that undoes that.

import { byId, element, KeyedList, setText, span, typedById } from "./dom.js";
import { setter, valueBox } from "./fields.js";

/** @import { Knob, Machine, Order } from "./api.js" */
/** @typedef {{ node: HTMLElement, show: (knob: Knob, sharing: string) => void }} Dial */

export class Tuning {
  #send;
  /** @type {Map<string, Knob[]>} */
  #byOwner = new Map();

  /** @param {(order: Order) => Promise<boolean>} send */
  constructor(send) {
    this.#send = send;
    byId("undo").onclick = () => send("undo");
  }

  /** @param {Machine["tuning"]} tuning */
  build({ knobs, obstacle, undo }) {
    this.#byOwner.clear();
    for (const knob of knobs) this.#byOwner.set(knob.owner, [...this.of(knob.owner), knob]);
    const button = typedById("undo", HTMLButtonElement);
    button.disabled = undo === null;
    button.title = undo === null ? "No value has been tuned" : `Undo the change of ${undo} (Ctrl+Z)`;
    setText(byId("untunable"), obstacle ?? "");
  }

  /** @param {string} owner */
  of(owner) {
    return this.#byOwner.get(owner) ?? [];
  }

  /**
   * An element for knobs, and a function that shows some in it. `remark` says who else has their values.
   * @param {string} [subject] What they belong to, if their labels do not say.
   * @returns {[HTMLElement, (knobs: Knob[], remark?: string) => void]}
   */
  panel(subject) {
    const node = element("div", { class: "knobs" });
    /** @type {KeyedList<Dial>} */
    const list = new KeyedList(node);
    /** @type {(knobs: Knob[], remark?: string) => void} */
    const show = (knobs, remark = "") => {
      const dials = list.show(knobs, ({ label, local }) => [label, local], ({ label }) => this.#dial(label, subject));
      knobs.forEach((knob, at) => dials[at].show(knob, [sharing(knob), remark].filter(Boolean).join(", ")));
    };
    return [node, show];
  }

  /**
   * @param {string} label
   * @param {string} [subject]
   * @returns {Dial}
   */
  #dial(label, subject) {
    /** @type {Knob | null} */
    let current = null;
    const [set, isSettled] = setter(async (value) => current && this.#send({ tune: { id: current.id, value } }));
    const name = subject === undefined ? label : `${label} of ${subject}`;
    const [box, show] = valueBox({ "aria-label": name }, async (value) => {
      await set(value);
      // A refused value goes back to the file's.
      if (current && isSettled()) show(current.text);
    });
    const note = span("shared");
    const node = element("label", { class: "knob" }, span("name", label), " ", note, box);
    return {
      node,
      show(knob, text) {
        current = knob;
        node.title = `Writes ${knob.place}`;
        setText(note, text);
        if (isSettled()) show(knob.text);
      },
    };
  }
}

/** @param {Knob} knob */
function sharing({ local, uses }) {
  if (local !== null) return `shared: local ${local}${uses > 1 ? `, ${uses} places` : ""}`;
  return uses > 1 ? `shared: ${uses} places` : "";
}
