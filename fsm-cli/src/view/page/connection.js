// Talks to the server, one request at a time, so that answers arrive in the order of the orders.

import { secretHeader } from "./secret.js";

/** @import { Look, Machine, Moment, Order } from "./api.js" */

/**
 * @typedef {object} Listener
 * @property {() => Look} look What this tab wants to see of the next moment.
 * @property {(machine: Machine) => void} machine
 * @property {(moment: Moment) => void} moment
 * @property {(remark: string) => void} remark
 * @property {(cause: string) => void} refused
 * @property {(trouble: Trouble | null) => void} trouble Null when it is over.
 */

/** @typedef {"silent" | "stopped" | "replaced" | "locked"} Trouble */

const POLL_MILLISECONDS = 250;
const PATIENCE_MILLISECONDS = 2000;

class Refusal extends Error {}
class WrongSecret extends Error {}

/**
 * @param {string} path
 * @param {Order | Look} [body]
 */
async function request(path, body) {
  const post = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { ...post, headers: secretHeader(), credentials: "omit" });
  if (response.status === 401) throw new WrongSecret();
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/** @type {(path: string, body?: Order | Look) => Promise<any>} */
const ask = async (path, body) => (await request(path, body)).json();

/** The run up to the playhead. */
export const fetchScript = async () => (await request("script")).blob();

export class Connection {
  #listener;
  /** @type {{ order?: Order, topic?: string, resolve: (isObeyed: boolean) => void }[]} */
  #queue = [];
  #isBusy = false;
  #hasConnected = false;
  /** @type {Trouble | null} */
  #trouble = null;
  /** @type {number | null} */
  #version = null;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  start() {
    this.send();
    setInterval(() => this.isIdle && this.send(), POLL_MILLISECONDS);
  }

  get isIdle() {
    return !this.#isBusy;
  }

  /** Asks for the moment again, since what the tab looks at has changed. */
  lookAgain() {
    return this.send(undefined, "look");
  }

  /**
   * Resolves to whether the order was obeyed. Without an order it only asks for the moment. An
   * order that is still waiting gives way to the next with the same `topic`, as in a drag.
   * @param {Order} [order]
   * @param {string} [topic]
   * @returns {Promise<boolean>}
   */
  send(order, topic) {
    return new Promise((resolve) => {
      if (topic && this.#queue.at(-1)?.topic === topic) this.#queue.pop()?.resolve(true);
      this.#queue.push({ order, topic, resolve });
      if (!this.#isBusy) this.#drain();
    });
  }

  async #drain() {
    this.#isBusy = true;
    for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
      next.resolve(await this.#exchange(next.order));
    }
    this.#isBusy = false;
  }

  /** @param {Trouble | null} trouble */
  #report(trouble) {
    if (trouble !== this.#trouble) this.#listener.trouble(trouble);
    this.#trouble = trouble;
  }

  /** @param {Order} [order] */
  async #exchange(order) {
    // The request goes on, since a server that wakes up will still obey it.
    const patience = setTimeout(() => this.#report(this.#trouble ?? "silent"), PATIENCE_MILLISECONDS);
    const answer = await this.#fetch(order).catch((error) => this.#fail(error));
    clearTimeout(patience);
    if (!answer) return false;
    const { moment, machine, remark } = answer;
    this.#report(null);
    this.#hasConnected = true;
    this.#version = moment.version;
    if (machine) this.#listener.machine(machine);
    this.#listener.moment(moment);
    if (remark) this.#listener.remark(remark);
    return true;
  }

  /** @param {Order} [order] */
  async #fetch(order) {
    /** @type {Moment | undefined} */
    const obeyed = order === undefined ? undefined : await ask("order", order);
    const look = this.#listener.look();
    const isPlain = look.drafts.length === 0 && look.history === null;
    /** @type {Moment} */
    let moment = obeyed && isPlain ? obeyed : await ask("look", look);
    /** @type {Machine | undefined} */
    let machine;
    // The file can be saved again between the two requests.
    while (moment.version !== (machine?.version ?? this.#version)) {
      machine = await ask("machine");
      moment = await ask("look", look);
    }
    return { moment, machine, remark: obeyed?.remark };
  }

  /** @param {unknown} error */
  #fail(error) {
    if (error instanceof Refusal) {
      this.#report(null);
      this.#listener.refused(error.message);
    } else if (error instanceof WrongSecret) {
      this.#report(this.#hasConnected ? "replaced" : "locked");
    } else {
      this.#version = null;
      this.#report("stopped");
    }
    return null;
  }
}
