// A control for each parameter and trigger, and for the seed.

import { byId, element, fill, KeyedList } from "./dom.js";
import { setter, SIXTY_FOUR_BITS, toggle, valueBox } from "./fields.js";
import { scaleFor } from "./scale.js";
import { presetOf } from "./variants.js";

/** @import { Agent, Give, Outline, Parameter, Preset } from "./api.js" */
/** @import { Tuning } from "./tuning.js" */
/** @typedef {ReturnType<typeof scaleFor>} Scale */
/** @typedef {{ node: HTMLElement, display: (value: string) => void, rescale?: (scale: Scale) => void }} Field */
/** @typedef {(value: string) => Promise<unknown>} Set */

let slidersMade = 0;

export class Parameters {
  #give;
  #tuning;
  /** @type {Outline | null} */
  #outline = null;
  /**
   * What the sliders' ranges were worked out from.
   * @type {Preset | null}
   */
  #preset = null;
  /** @type {KeyedList<Field>} */
  #values = new KeyedList(byId("parameters"));
  /** @type {KeyedList<Field>} */
  #triggers = new KeyedList(byId("triggers"));
  /**
   * By the parameter's index. The seed comes last.
   * @type {Map<number, Field>}
   */
  #fields = new Map();

  /**
   * @param {Give} give
   * @param {Tuning} tuning
   */
  constructor(give, tuning) {
    this.#give = give;
    this.#tuning = tuning;
  }

  /** @param {Outline} outline */
  build(outline) {
    this.#outline = outline;
  }

  /** @param {Agent} agent */
  show({ variant, values, seed }) {
    if (this.#outline === null) return;
    const preset = presetOf(this.#outline, variant);
    if (preset !== this.#preset) this.#arrange(this.#outline, preset);
    [...values, seed].forEach((value, index) => this.#fields.get(index)?.display(value));
  }

  /** @param {number} index */
  nodeOf(index) {
    return this.#fields.get(index)?.node;
  }

  /**
   * @param {Outline} outline
   * @param {Preset} preset
   */
  #arrange(outline, preset) {
    this.#preset = preset;
    this.#fields.clear();
    /** @type {{ index: number, parameter: Parameter | null }[]} */
    const all = outline.parameters.map((parameter, index) => ({ index, parameter }));
    if (outline.has_chance) all.push({ index: all.length, parameter: null });
    for (const list of [this.#values, this.#triggers]) {
      const items = all.filter(({ parameter }) => (parameter?.type === "trigger") === (list === this.#triggers));
      const fields = list.show(items, (item) => item.parameter, (item) => this.#field(item.parameter));
      items.forEach(({ index }, at) => {
        this.#fields.set(index, fields[at]);
        fields[at].rescale?.(scaleFor(index, outline, preset, this.#tuning));
      });
    }
  }

  /** @param {Parameter | null} parameter */
  #field(parameter) {
    if (parameter === null) return whole("Seed", (seed) => this.#give({ seed }));
    const field = this.#control(parameter);
    if (parameter.is_internal) {
      field.node.title = "Internal: only the file sets it";
      for (const control of [field.node, ...field.node.querySelectorAll("input, select")]) {
        control.toggleAttribute("disabled", "disabled" in control);
      }
    }
    return field;
  }

  /** @param {Parameter} parameter */
  #control({ name, type, values }) {
    /** @type {Set} */
    const send = (value) => this.#give({ set: { parameter: name, value } }, type === "trigger" ? undefined : `set ${name}`);
    if (type === "trigger") return trigger(name, send);
    if (type === "bool") return flag(name, send);
    if (type === "enum") return choice(name, send, values);
    return type === "id" ? whole(name, send) : number(name, send);
  }
}

/** @type {(name: string, send: Set) => Field} */
function trigger(name, send) {
  const node = element("button", {}, name);
  node.onclick = () => send(String(node.getAttribute("aria-pressed") !== "true"));
  return { node, display: (value) => node.setAttribute("aria-pressed", value) };
}

/** @type {(name: string, send: Set) => Field} */
function flag(name, send) {
  const [set, isSettled] = setter(send);
  const box = toggle({ onchange: () => set(String(box.checked)) });
  const display = (/** @type {string} */ value) => {
    if (isSettled()) box.checked = value === "true";
  };
  return { node: element("label", { class: "parameter" }, name, box), display };
}

/** @type {(name: string, send: Set, values: string[]) => Field} */
function choice(name, send, values) {
  const [set, isSettled] = setter(send);
  const options = values.map((value) => element("option", {}, value));
  const menu = element("select", { onchange: () => set(values[menu.selectedIndex]) }, ...options);
  const display = (/** @type {string} */ value) => {
    if (isSettled()) menu.selectedIndex = Number(value);
  };
  return { node: element("label", { class: "parameter" }, name, menu), display };
}

/**
 * A box with no slider, for 64 bits that mean nothing as a quantity.
 * @type {(name: string, send: Set) => Field}
 */
function whole(name, send) {
  const [set, isSettled] = setter(send);
  const [box, show] = valueBox(SIXTY_FOUR_BITS, set);
  return { node: element("label", { class: "parameter" }, name, box), display: (value) => isSettled() && show(value) };
}

/** @type {(name: string, send: Set) => Field} */
function number(name, send) {
  const id = `parameter-${(slidersMade += 1)}`;
  const [set, isSettled] = setter(send);
  const [box, show] = valueBox({ id }, set);
  /** @type {Scale | null} */
  let scale = null;
  const slider = element("input", { type: "range", list: `${id}-marks`, "aria-label": name });
  slider.oninput = () => scale && set((box.value = String(scale.value(slider.valueAsNumber))));
  const marks = element("datalist", { id: `${id}-marks` });
  return {
    node: element("div", { class: "parameter" }, element("label", { for: id }, name), box, slider, marks),
    rescale(next) {
      scale = next;
      [slider.min, slider.max] = [String(next.min), String(next.max)];
      fill(marks, next.marks, () => next.marks.map((value) => element("option", { value })));
    },
    display(value) {
      if (!isSettled() || scale === null) return;
      show(value);
      // Several positions can round to one value, and arrow keys must get past them.
      if (scale.value(slider.valueAsNumber) !== Number(value)) {
        slider.valueAsNumber = scale.position(Number(value.replace("inf", "1e39")) || 0);
      }
      slider.setAttribute("aria-valuetext", value);
    },
  };
}
