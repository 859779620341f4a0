// What the page has only under `fsm attach`: the game's agents, breaks, steps and overrides.

import { byId, element, KeyedList, seconds, setText, span, typedById } from "./dom.js";

/** @import { Game as News, Order, Outline, Run } from "./api.js" */
/** @import { Connection } from "./connection.js" */

export class Game {
  #connection;
  /** @type {News | null} */
  #news = null;
  /** @type {Outline | null} */
  #outline = null;
  /** @type {string | null} */
  #chosenState = null;
  /** @type {KeyedList<{ node: HTMLElement, states: HTMLElement }>} */
  #agents = new KeyedList(byId("agents"));
  /** @type {KeyedList<{ node: HTMLElement }>} */
  #steering = new KeyedList(byId("steering"));
  #breakBox = typedById("break", HTMLInputElement);

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    byId("live").onclick = () => connection.send("follow");
    byId("hold").onclick = () => connection.send(this.#news?.is_held ? "go" : "hold");
    byId("step-game").onclick = () => connection.send("step");
    const filter = typedById("agent-filter", HTMLInputElement);
    filter.oninput = () => connection.send({ filter: filter.value }, "filter");
    this.#breakBox.onclick = (event) => {
      // It shows what the game has, and not what was asked for.
      const is_set = this.#breakBox.checked;
      event.preventDefault();
      if (this.#chosenState !== null) connection.send({ break: { state: this.#chosenState, is_set } });
    };
  }

  /** @param {Outline} outline */
  build(outline) {
    this.#outline = outline;
  }

  /** @param {string | null} state */
  choose(state) {
    this.#chosenState = state;
    this.#breakBox.checked = state !== null && (this.#news?.breaks.includes(state) ?? false);
  }

  /**
   * @param {News} news
   * @param {Run} run
   * @param {(index: number) => HTMLElement | undefined} controlOf
   */
  show(news, run, controlOf) {
    if (this.#news === null) this.#begin();
    this.#news = news;
    this.choose(this.#chosenState);
    setText(byId("game-clock"), seconds(run.seconds));
    setText(byId("game-status"), status(news));
    byId("game-status").classList.toggle("is-still", news.is_held || news.agent === null || news.trouble !== null);
    setText(byId("hold"), news.is_held ? "Go on" : "Hold");
    for (const id of ["hold", "step-game"]) byId(id).toggleAttribute("disabled", news.agent === null || news.trouble !== null);
    byId("live").setAttribute("aria-pressed", String(news.is_following));
    this.#showAgents(news);
    this.#showSteering(news);
    this.#outline?.parameters.forEach((_, index) => {
      controlOf(index)?.classList.toggle("overridden", news.overrides.some(({ parameter }) => parameter === index));
    });
  }

  #begin() {
    document.body.classList.add("attached");
    byId("variant").toggleAttribute("disabled", true);
    const pulse = new Worker("pulse.js");
    pulse.addEventListener("message", () => this.#connection.isIdle && this.#connection.send());
  }

  /** @param {News} news */
  #showAgents({ name, agent, roll: { agents, total, has_more } }) {
    setText(byId("agent-count"), `${total.toLocaleString("en")} in ${name}`);
    byId("more-agents").hidden = !has_more;
    const rows = this.#agents.show(agents, ({ id, label }) => [id, label], ({ id, label }) => {
      const states = span("quiet");
      return { node: element("button", { onclick: () => this.#connection.send({ choose: id }) }, span("", label), " ", states), states };
    });
    agents.forEach(({ id, states }, at) => {
      setText(rows[at].states, states);
      rows[at].node.setAttribute("aria-pressed", String(id === agent));
    });
  }

  /** @param {News} news */
  #showSteering({ breaks, overrides }) {
    /** @type {{ text: string, action: string, end: Order }[]} */
    const items = [
      ...breaks.map((state) => ({ text: `Break at ${state}`, action: `Remove the break at ${state}`, end: { break: { state, is_set: false } } })),
      ...overrides.map(({ parameter, value, is_kept }) => {
        const name = this.#outline?.parameters[parameter]?.name ?? "";
        const note = is_kept ? ". This value is now the agent's own: it is saved, and stays when the override ends." : "";
        return { text: `${name} = ${value}${note}`, action: `Give ${name} back to the game`, end: { release: name } };
      }),
    ];
    byId("no-steering").hidden = items.length > 0;
    this.#steering.show(items, ({ text }) => text, ({ text, action, end }) => {
      const button = element("button", { "aria-label": action, title: action, onclick: () => this.#connection.send(end) }, "×");
      return { node: element("li", {}, span("", text), button) };
    });
  }
}

/** @param {News} news */
function status({ trouble, agent, agent_name, is_held, broke_at, is_following, is_cut_short }) {
  const short = is_cut_short ? " Its past is cut short to save memory." : "";
  if (trouble !== null) return `${trouble}.`;
  if (agent === null) return `${agent_name} has left the game.`;
  if (is_held) return `${agent_name} is held${broke_at === null ? "" : `: it has entered ${broke_at}`}.${short}`;
  return `${agent_name} is running${is_following ? "" : ", and this is its past"}.${short}`;
}
