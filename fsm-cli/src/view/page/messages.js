// A button for each message, with a box for each of its fields.

import { byId, element, KeyedList } from "./dom.js";
import { SIXTY_FOUR_BITS, textBox, toggle } from "./fields.js";

/** @import { Draft, Give, Message, Outline } from "./api.js" */
/** @typedef {{ node: HTMLElement, draft: () => Draft }} Form */

export class Messages {
  #give;
  /** @type {KeyedList<Form>} */
  #list = new KeyedList(byId("messages"));
  /** @type {Form[]} */
  #forms = [];

  /**
   * @param {Give} give
   * @param {() => void} typed Hears of each change to a field.
   */
  constructor(give, typed) {
    this.#give = give;
    byId("messages").oninput = typed;
  }

  /** @param {Outline} outline */
  build({ messages }) {
    this.#forms = this.#list.show(messages, (message) => message, (message) => this.#form(message));
  }

  /** The messages that have fields, as they would be sent now. */
  get drafts() {
    return this.#forms.map(({ draft }) => draft()).filter(({ fields }) => fields.length > 0);
  }

  /** @param {number} index */
  nodeOf(index) {
    return this.#forms[index]?.node;
  }

  /**
   * @param {Message} message
   * @returns {Form}
   */
  #form({ name, fields }) {
    const inputs = fields.map(({ type }) =>
      type === "bool" ? toggle({}) : textBox({ value: "0", maxlength: 64, ...(type === "id" ? SIXTY_FOUR_BITS : {}) }),
    );
    const draft = () => ({ message: name, fields: inputs.map((it) => (it.type === "checkbox" ? String(it.checked) : it.value)) });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#give({ send: draft() });
    };
    const rows = fields.map((field, at) => element("label", { class: "field" }, field.name, inputs[at]));
    return { node: element("form", { class: "message", onsubmit }, element("button", {}, name), ...rows), draft };
  }
}
