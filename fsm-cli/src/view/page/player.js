// Play, pause, step and reset. The page keeps the time, so a hidden tab stands still.

import { byId, seconds, setText, typedById } from "./dom.js";

/** @import { Run } from "./api.js" */
/** @import { Connection } from "./connection.js" */

/** The most real time that one frame makes up for, in seconds. */
const LONGEST_FRAME = 0.25;

/** @param {string} id */
const setting = (id) => Number(typedById(id, HTMLSelectElement).value);

export class Player {
  #connection;
  /** @type {Run | null} */
  #timeline = null;
  #isPlaying = false;
  /** What the machine's clock should show by now. */
  #target = 0;
  #lastFrame = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    byId("play").onclick = () => this.#setPlaying(!this.#isPlaying);
    byId("step").onclick = () => {
      this.pause();
      this.#advance(0);
    };
    byId("reset").onclick = () => connection.send("reset");
    requestAnimationFrame((now) => this.#frame(now));
  }

  pause() {
    this.#setPlaying(false);
  }

  /** @param {Run} timeline */
  show(timeline) {
    const before = this.#timeline;
    this.#timeline = timeline;
    setText(byId("clock"), seconds(timeline.seconds));
    if (before === null) {
      this.#setPlaying(timeline.steps === 0);
    } else if (timeline.step < before.step) {
      this.#target = timeline.seconds;
    } else if (before.step < before.steps && timeline.step === before.steps && timeline.steps === before.steps) {
      // A replay has reached the end of what was recorded.
      this.pause();
    }
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying && this.#timeline !== null;
    this.#target = this.#timeline?.seconds ?? 0;
    setText(byId("play"), this.#isPlaying ? "Pause" : "Play");
  }

  /** @param {number} until */
  #advance(until) {
    return this.#connection.send({ play: { until, dt: setting("dt") } });
  }

  /** @param {number} now */
  #frame(now) {
    const elapsed = Math.min((now - this.#lastFrame) / 1000, LONGEST_FRAME);
    this.#lastFrame = now;
    requestAnimationFrame((next) => this.#frame(next));
    if (!this.#isPlaying || this.#timeline === null) return;
    const clock = this.#timeline.seconds;
    // A typed `update` can put the clock far ahead, and a slow machine can leave it far behind.
    const [speed, dt] = [setting("speed"), setting("dt")];
    const isLive = this.#timeline.step === this.#timeline.steps;
    const earliest = isLive ? clock - dt : -Infinity;
    this.#target = Math.min(Math.max(this.#target, earliest) + elapsed * speed, clock + speed);
    if (this.#target > clock && this.#connection.isIdle) {
      this.#advance(this.#target).then((isObeyed) => isObeyed || this.pause());
    }
  }
}
