// The list of what has happened. It holds a window of the entries, which moves as it is scrolled.

import { byId, element, KeyedList, route, seconds, setText, span } from "./dom.js";

/** @import { Entry, Run } from "./api.js" */
/** @typedef {{ node: HTMLElement, button: HTMLElement, count: HTMLElement }} Row */

/** The window moves when the view comes this many rows from its edge. */
const MARGIN_ROWS = 15;

export class History {
  #node = byId("log");
  /** @type {KeyedList<Row>} */
  #list = new KeyedList(this.#node);
  #seek;
  #lookAgain;
  /** @type {Run | null} */
  #run = null;
  /** @type {Row[]} */
  #rows = [];
  /** Where this class last left the scroll bar, which tells the user's scrolling from its own. */
  #scrollTop = 0;
  /**
   * The entry that the user has scrolled to. With null the list follows the playhead.
   * @type {number | null}
   */
  place = null;

  /**
   * @param {(step: number) => unknown} seek
   * @param {() => void} lookAgain
   */
  constructor(seek, lookAgain) {
    this.#seek = seek;
    this.#lookAgain = lookAgain;
    this.#node.onscroll = () => this.#scrolled();
  }

  /** @param {Run} run */
  show(run) {
    const { log, entries, is_trimmed } = run;
    const before = this.#run;
    if (before !== null && entries.end < before.entries.end) this.place = null;
    this.#scrolled();
    const held = this.#rows[this.#topRow()]?.node;
    const heldAt = (held?.offsetTop ?? 0) - this.#node.scrollTop;
    const hadFocus = this.#node.contains(document.activeElement);
    this.#run = run;
    byId("trimmed").hidden = !is_trimmed;
    byId("no-history").hidden = log.length > 0;
    this.#rows = this.#list.show(log, (entry) => ({ ...entry, count: null }), (entry) => this.#row(entry));
    const current = log.findIndex(({ number }) => number === entries.upcoming - 1);
    // One entry is a tab stop; the keys for the previous and next change reach the others.
    const stop = Math.max(current, 0);
    this.#rows.forEach(({ button, count }, at) => {
      button.classList.toggle("future", log[at].number >= entries.upcoming);
      button.setAttribute("aria-current", String(at === current));
      button.tabIndex = at === stop ? 0 : -1;
      setText(count, log[at].count > 1 ? `×${log[at].count.toLocaleString("en")}` : "");
    });
    const row = this.#rows[stop];
    if (this.place === null && row) {
      this.#node.scrollTop = row.node.offsetTop - (this.#node.clientHeight - row.node.offsetHeight) / 2;
      if (hadFocus) row.button.focus({ preventScroll: true });
    } else if (held?.isConnected) {
      this.#node.scrollTop = held.offsetTop - heldAt;
    }
    this.#scrollTop = this.#node.scrollTop;
  }

  #topRow() {
    return this.#rows.findIndex(({ node }) => node.offsetTop + node.offsetHeight > this.#node.scrollTop);
  }

  #scrolled() {
    const [{ scrollTop, scrollHeight, clientHeight }, top] = [this.#node, this.#topRow()];
    if (this.#run === null || top < 0 || Math.abs(scrollTop - this.#scrollTop) < 1) return;
    this.#scrollTop = scrollTop;
    const { log, entries } = this.#run;
    const isAtEnd = scrollTop + clientHeight >= scrollHeight - 1 && log.at(-1)?.number === entries.end - 1;
    this.place = isAtEnd && entries.upcoming === entries.end ? null : log[top].number;
    if (top < MARGIN_ROWS || top >= log.length - MARGIN_ROWS) this.#lookAgain();
  }

  /**
   * @param {Entry} entry
   * @returns {Row}
   */
  #row(entry) {
    const count = span("count");
    const parts = [span("", route(entry), " ", count), span("number quiet", seconds(entry.seconds)), span("reason", entry.reason ?? "")];
    const button = element("button", { onclick: () => this.#seek(entry.step) }, ...parts);
    return { node: element("li", {}, button), button, count };
  }
}
