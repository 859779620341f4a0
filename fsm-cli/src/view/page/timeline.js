// The track of states with a lane for each region, its playhead, and the download.

import { fetchScript } from "./connection.js";
import { byId, element, fill, seconds, setText, span, typedById } from "./dom.js";
import { notify } from "./problems.js";

/** @import { Outline, Run, Stretch } from "./api.js" */

/** The golden angle, which keeps neighbours in the file far apart in hue. */
const HUE_STEP = 137.5;
const DOWNLOAD_MILLISECONDS = 60_000;

export class Timeline {
  #seek;
  /** @type {Map<string | null, number>} */
  #hues = new Map();
  #playhead = typedById("playhead", HTMLInputElement);
  /** The steps of the changes on each side of the playhead. */
  #neighbours = { previous: 0, next: 0 };
  #seeksOnTheirWay = 0;
  #fileName = "";

  /**
   * `seek(step)` resolves once the playhead has moved.
   * @param {(step: number) => Promise<unknown>} seek
   */
  constructor(seek) {
    this.#seek = async (/** @type {number} */ step) => {
      this.#seeksOnTheirWay += 1;
      await seek(step);
      this.#seeksOnTheirWay -= 1;
    };
    this.#playhead.oninput = () => this.#seek(this.#playhead.valueAsNumber);
    byId("previous").onclick = () => this.#seek(this.#neighbours.previous);
    byId("next").onclick = () => this.#seek(this.#neighbours.next);
    byId("download").onclick = () => this.#download();
  }

  /** @param {Outline} outline */
  build({ name, states }) {
    this.#hues = new Map(states.map((state, index) => [state.name, (215 + index * HUE_STEP) % 360]));
    this.#fileName = `${name}.script`;
  }

  /**
   * @param {Run} timeline
   * @param {string[]} leaves
   * @param {boolean} isSimulated
   */
  show(timeline, leaves, isSimulated) {
    this.#neighbours = timeline;
    const { step, steps, track } = timeline;
    const playhead = this.#playhead;
    playhead.max = String(steps);
    if (this.#seeksOnTheirWay === 0) playhead.valueAsNumber = step;
    playhead.setAttribute("aria-valuetext", `${seconds(timeline.seconds)}, ${leaves.join(", ")}`);
    const warning = isSimulated && step < steps ? " · Play follows the recording. A new input replaces the rest of it." : "";
    setText(byId("position"), `Step ${step.toLocaleString("en")} of ${steps.toLocaleString("en")}${warning}`);
    /** @param {Stretch[]} lane */
    const stretches = (lane) => lane.flatMap((each, at) => (each.state === "" ? [] : [this.#stretch(each, lane[at + 1], steps)]));
    fill(byId("track"), [track, steps], () => track.map((lane) => element("div", { class: "lane" }, ...stretches(lane))));
    byId("scrubber").style.setProperty("--lanes", String(track.length));
  }

  /**
   * @param {Stretch} stretch
   * @param {Stretch | undefined} next
   * @param {number} steps
   */
  #stretch({ step, state }, next, steps) {
    /** @param {number} at */
    const percent = (at) => (100 * at) / (steps || 1);
    const right = next ? 100 - percent(next.step) : 0;
    const style = `left: ${percent(step)}%; right: ${right}%; --hue: ${this.#hues.get(state) ?? 0}`;
    return element("div", { style, class: state === null ? "stretch unknown" : "stretch" }, span("", state));
  }

  async #download() {
    const script = await fetchScript().catch(() => null);
    if (script === null) return notify("The script cannot be downloaded, since the server does not give it.", { isError: true });
    const href = URL.createObjectURL(script);
    element("a", { href, download: this.#fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
  }
}
