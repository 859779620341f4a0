// Text boxes and switches that show a value and take a new one.

import { element } from "./dom.js";

/** @import { Attributes } from "./dom.js" */

/** @type {Attributes} */
export const SIXTY_FOUR_BITS = { class: "long", inputmode: "numeric" };

/** @param {Attributes} attributes */
export const textBox = (attributes) =>
  element("input", { inputmode: "decimal", autocomplete: "off", spellcheck: "false", ...attributes });

/** @param {Attributes} attributes */
export const toggle = (attributes) => element("input", { type: "checkbox", role: "switch", ...attributes });

/**
 * A text box, and a function that shows a value in it. From focus until Enter it holds still, or a
 * running timer would undo the selection that is about to be typed over. Escape drops what was typed.
 * @param {Attributes} attributes
 * @param {(text: string) => void} set
 * @returns {[HTMLInputElement, (value: string) => void]}
 */
export function valueBox(attributes, set) {
  let [isEditing, latest] = [false, ""];
  const show = (value = latest) => {
    latest = value;
    if (!isEditing && box.value !== value) box.value = value;
  };
  const box = textBox({
    ...attributes,
    onfocus: () => (isEditing = true),
    oninput: () => (isEditing = true),
    onblur: () => (isEditing = false),
    onchange: () => {
      const typed = box.value;
      isEditing = false;
      // A box that is taken off the page reports a change too, and half a value must not count.
      queueMicrotask(() => box.isConnected && set(typed));
    },
  });
  box.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    isEditing = false;
    show();
    box.blur();
  };
  return [box, show];
}

/**
 * A function that sends a value, and one that says whether the server has caught up with it.
 * @param {(value: string) => Promise<unknown>} send
 * @returns {[(value: string) => Promise<void>, () => boolean]}
 */
export function setter(send) {
  let waiting = 0;
  /** @param {string} value */
  const set = async (value) => {
    waiting += 1;
    await send(value);
    waiting -= 1;
  };
  return [set, () => waiting === 0];
}
