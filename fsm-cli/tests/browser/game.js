// A running game for `fsm attach` to find: `game.rs`, which is built beside `fsm`.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MILLISECONDS = 30_000;

export class Game {
  #fsm;
  #folder;
  /** @type {import("node:child_process").ChildProcess | null} */
  #process = null;

  /**
   * @param {string} fsm
   * @param {string} folder It has the `machine.fsm`, and the game is listed there and nowhere else.
   */
  constructor(fsm, folder) {
    this.#fsm = fsm;
    this.#folder = folder;
    this.env = { ...process.env, FSM_GAMES: join(folder, "games") };
  }

  async start() {
    const program = join(dirname(this.#fsm), "examples", "game-to-attach-to");
    const started = spawn(program, ["machine.fsm"], { cwd: this.#folder, env: this.env, stdio: ["pipe", "pipe", "ignore"] });
    this.#process = started;
    const [said] = await Promise.race([once(started.stdout, "data"), once(started, "exit")]);
    assert.equal(String(said), "ready\n");
  }

  stop() {
    this.#process?.kill("SIGKILL");
  }

  /** @param {"see" | "hide" | "despawn"} order */
  order(order) {
    this.#process?.stdin?.write(`${order}\n`);
  }

  list() {
    return spawnSync(this.#fsm, ["attach", "--list"], { env: this.env, encoding: "utf8" }).stdout;
  }

  /**
   * Waits until `--list` has this line.
   * @param {string} line
   * @returns {Promise<void>}
   */
  async lists(line, deadline = Date.now() + PATIENCE_MILLISECONDS) {
    const list = this.list();
    if (list.split("\n").includes(line)) return;
    assert.ok(Date.now() < deadline, list);
    await sleep(100);
    await this.lists(line, deadline);
  }
}
