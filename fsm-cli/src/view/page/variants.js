// The menu of variants, and the values that the settings have in the chosen one.

import { byId, element, fill, KeyedList, span, typedById } from "./dom.js";

/** @import { Give, Outline, Preset } from "./api.js" */
/** @import { Tuning } from "./tuning.js" */
/** @typedef {{ node: HTMLElement, show: (index: number, variant: number | null, outline: Outline) => void }} Row */

/**
 * What a variant makes of the settings and the defaults, or with null what is declared.
 * @param {Outline} outline
 * @param {number | null} variant
 * @returns {Preset}
 */
export const presetOf = ({ variants, declared }, variant) => (variant === null ? declared : variants[variant]);

export class Variants {
  #tuning;
  #menu = typedById("variant", HTMLSelectElement);
  /** @type {Outline | null} */
  #outline = null;
  /** @type {Preset | null} */
  #preset = null;
  /** @type {KeyedList<Row>} */
  #list = new KeyedList(byId("settings"));
  /** @type {Row[]} */
  #rows = [];
  /** The choices that the engine has yet to answer. */
  #waiting = 0;

  /**
   * @param {Give} give
   * @param {Tuning} tuning
   */
  constructor(give, tuning) {
    this.#tuning = tuning;
    this.#menu.onchange = async () => {
      this.#waiting += 1;
      await give({ variant: this.#outline?.variants[this.#menu.selectedIndex - 1]?.name ?? null }, "variant");
      this.#waiting -= 1;
    };
  }

  /** @param {Outline} outline */
  build(outline) {
    this.#outline = outline;
    const { variants, declared } = outline;
    const names = ["(none)", ...variants.map(({ name }) => name)];
    fill(this.#menu, names, () => names.map((name) => element("option", {}, name)));
    byId("variants").hidden = variants.length === 0;
    byId("variant-hint").hidden = variants.every(({ defaults }) => defaults.join() === declared.defaults.join());
  }

  /** @param {number | null} variant */
  show(variant) {
    const outline = this.#outline;
    if (outline === null) return;
    const place = variant === null ? 0 : variant + 1;
    if (this.#waiting === 0 && this.#menu.selectedIndex !== place) this.#menu.selectedIndex = place;
    if (this.#preset === presetOf(outline, variant)) return;
    this.#preset = presetOf(outline, variant);
    this.#rows = this.#list.show(outline.settings, (name) => name, (name) => this.#row(name));
    this.#rows.forEach((row, index) => row.show(index, variant, outline));
  }

  /** @param {number} index */
  nodeOf(index) {
    return this.#rows[index]?.node;
  }

  /**
   * @param {string} name
   * @returns {Row}
   */
  #row(name) {
    const [knobs, showKnobs] = this.#tuning.panel();
    const worth = element("div", { class: "worth" });
    const node = element("div", { class: "setting" }, worth, knobs);
    /** @type {Row["show"]} */
    const show = (index, variant, outline) => {
      const [value, usual] = [presetOf(outline, variant).settings[index], outline.declared.settings[index]];
      const own = variant === null ? [] : this.#tuning.of(`setting ${index} in ${variant}`);
      const found = own.length > 0 ? own : this.#tuning.of(`setting ${index}`);
      showKnobs(found, variant !== null && own.length === 0 ? "shared: the declared value" : "");
      // One that is worked out, or written nowhere, has no box that shows its value.
      worth.hidden = found.length === 1 && found[0].label === name;
      fill(worth, value, () => [span("name", name), " ", span("number", value)]);
      node.classList.toggle("varied", value !== usual);
      node.title = value === usual ? "" : `Declared as ${usual}`;
    };
    return { node, show };
  }
}
