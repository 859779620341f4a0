// The viewer on a running game.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FSM, view } from "./viewer.js";

const guard = readFileSync(new URL("../../../examples/machines/guard.fsm", import.meta.url), "utf8");

/** @param {import("node:test").TestContext} t */
const attach = (t) => view(t, guard, { isAttached: true });

test("it lists the agents, and follows the chosen one", async (t) => {
  const { page, lit, shows, game } = await attach(t);
  await lit("Patrol");
  game.order("see");
  await lit("Chase");
  await shows("#why", "but distanceToPlayer is 5");
  await page.locator("#agents button", { hasText: "<b>Bo</b> Chase" }).click();
  await shows("#game-status", "<b>Bo</b> is running");
  await page.getByRole("textbox", { name: "Filter agents" }).fill("ad");
  await page.waitForFunction(() => document.querySelector("#agents")?.textContent === "Ada Chase");
  assert.equal(await page.getByRole("button", { name: "Play", exact: true }).count(), 0);
});

test("the past can be scrubbed and downloaded while the game goes on, also once the agent has gone", async (t) => {
  const { page, lit, shows, press, download, file, game } = await attach(t);
  game.order("see");
  await lit("Chase");
  await page.getByRole("slider", { name: "Timeline" }).press("Home");
  await lit("Patrol");
  await shows("#game-status", "this is its past");
  game.order("hide");
  await game.lists("Ada\tPatrol");
  game.order("see");
  await game.lists("Ada\tChase");
  game.order("despawn");
  await shows("#game-status", "Ada has left the game");
  await press("Live");
  await lit("Chase");
  const script = await download();
  assert.equal(script.split("set canSeePlayer true").length, 3);
  assert.match(script, /^snapshot \{.*\nexpect Chase\n$/s);
  assert.equal(spawnSync(FSM, ["run", file, "-"], { input: script }).status, 0);
});

test("a break holds the agent, a step is one update, and it goes on", async (t) => {
  const { page, lit, shows, press, find, game } = await attach(t);
  await find("Chase");
  await page.getByRole("checkbox", { name: "Break on entering" }).click();
  await shows("#steering", "Break at Chase");
  game.order("see");
  await shows("#game-status", "Ada is held: it has entered Chase");
  await shows("#stack", "0.00 s");
  await press("Step");
  await shows("#stack", "0.02 s");
  await page.keyboard.press("s");
  await shows("#stack", "0.04 s");
  game.order("hide");
  await press("Go on");
  await lit("Patrol");
});

test("an override wins until it is given back, or the page is closed", async (t) => {
  const { page, lit, shows, press, enter, holds, game } = await attach(t);
  game.order("see");
  await enter("distanceToPlayer", "1 # two");
  await shows("#notice", "distanceToPlayer");
  await enter("distanceToPlayer", "0.5");
  await lit("Attack");
  await press("Give distanceToPlayer back to the game");
  await lit("Chase");
  await holds("distanceToPlayer", "5");

  await enter("distanceToPlayer", "0.5");
  await lit("Attack");
  await press("Hold");
  await game.lists("Ada\tAttack (held)");
  await page.close();
  await game.lists("Ada\tChase");
});

test("it says that an override of a parameter that the file assigns becomes the agent's own", async (t) => {
  const assigning = guard.replace("Flee = {", "Flee = { setOnEnter = { health = 50 },");
  const { page, shows, enter, lit } = await view(t, assigning, { isAttached: true });
  await lit("Patrol");
  await enter("distanceToPlayer", "7");
  await shows("#steering", "distanceToPlayer = 7");
  assert.doesNotMatch(await page.locator("#steering").innerText(), /agent's own/);
  await enter("health", "80");
  await shows("#steering", "health = 80. This value is now the agent's own");
});

test("a tuned value reaches the game by its own reload, and undo takes it back", async (t) => {
  const { page, lit, shows, press, file, game } = await attach(t);
  game.order("see");
  await lit("Chase");
  await press("Hold");
  await game.lists("Ada\tChase (held)");
  await page.locator("#why").getByRole("textbox").evaluateAll((boxes) => {
    const wait = boxes.find((box) => box instanceof HTMLInputElement && box.value === "20");
    if (!(wait instanceof HTMLInputElement)) return;
    wait.focus();
    wait.select();
  });
  await page.keyboard.type("200");
  await page.keyboard.press("Enter");
  await shows("#notice", "The game has reloaded the file");
  await press("Go on");
  await lit("Flee");
  assert.equal(readFileSync(file, "utf8"), guard.replace('"<", 20', '"<", 200'));
  await press("Undo tuning");
  await page.getByRole("button", { name: "Undo tuning", disabled: true }).waitFor();
  assert.equal(readFileSync(file, "utf8"), guard);
});

test("it says when the game has ended, and picks it up when it is run again", async (t) => {
  const { lit, shows, game } = await attach(t);
  game.order("see");
  await lit("Chase");
  game.stop();
  await shows("#game-status", "has gone");
  await game.start();
  await lit("Patrol");
  await shows("#game-status", "Ada is running");
});

test("the page's server refuses orders without its secret, and from other sites", async (t) => {
  const { address, game } = await attach(t);
  const { origin, hash } = new URL(address);
  /** @param {Record<string, string>} headers */
  const hold = async (headers) => (await fetch(`${origin}/api/order`, { method: "POST", body: '"hold"', headers })).status;
  const secret = { "fsm-secret": hash.slice(1) };
  assert.deepEqual([await hold({}), await hold({ ...secret, origin: "http://example.invalid" })], [401, 403]);
  assert.doesNotMatch(game.list(), /held/);
  assert.equal(await hold(secret), 200);
  assert.match(game.list(), /held/);
});
