// What the page says of a run is so, and looking at a run leaves it alone.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { example, FSM, view } from "./viewer.js";

const [boss, guard, platformer] = ["boss.fsm", "guard.fsm", "platformer.fsm"].map(example);
const paused = { script: "start" };

/**
 * Each lane's stretches, with the share of the track that each takes, in percent.
 * @param {import("playwright-core").Page} page
 */
const lanes = (page) =>
  page.locator(".lane").evaluateAll((all) =>
    all.map((lane) => [...lane.children].map((it) => `${it.textContent} ${Math.round((100 * it.clientWidth) / lane.clientWidth)}`)),
  );

test("the history and the track show every region", async (t) => {
  const { page, find, press, shows, enter } = await view(t, boss, { script: "update 0.1 4\ngoto Stunned\nupdate 0.1 4" });
  await find("Slam");
  await press("Go to");
  await shows("#log", "Stunned → Walk + Slam");
  await shows("#log", "Walk + Ready → Stunned");
  await enter("Script command", "update 0.1 10");
  await shows("#position", "Step 20 of 20");
  assert.deepEqual(await lanes(page), [["Walk 25", "Stunned 25", "Walk 50"], ["Ready 25", "Slam 50"]]);
});

test("the history has each message with its values, also one that fired nothing", async (t) => {
  const { page, enter, lit, shows } = await view(t, platformer, paused);
  await enter("speed", "500");
  await lit("Standing");
  await enter("speed", "100");
  await shows("#position", "Step 3 of 3");
  await page.getByRole("slider", { name: "Timeline" }).fill("1");
  await lit("Falling");
  const rows = await page.locator("#log li", { hasText: "speed=" }).allTextContents();
  assert.deepEqual(rows, ["messagehitground speed=500 0.00 s", "messagehitground speed=100 0.00 sfired no transition"]);
});

test("verdicts are for the fields as they are typed", async (t) => {
  const machine = `return { messages = { hit = { damage = "int" } }, states = { Both = { parallel = true, states = {
    Body = { states = { Up = { transitions = { { on = "hit", to = "Down", conditions = "hit.damage > 5" } } }, Down = {} } },
    Face = { states = { Calm = { transitions = { { on = "hit", to = "Wince" } } }, Wince = {} } } } } } }`;
  const { page, box, shows } = await view(t, machine, paused);
  await box("damage").fill("3");
  await shows("#why [data-index='0']", "needs hit.damage > 5, but hit.damage is 3");
  await shows("#why [data-index='1']", "would fire on its message");
  await box("damage").fill("6");
  await shows("#why [data-index='0']", "would fire on its message");
  assert.equal(await page.locator("#position").textContent(), "Step 1 of 1");
});

test("a bad field is named, and nothing is sent", async (t) => {
  const machine = `return { messages = { hit = { damage = "float", force = "float" } }, states = {
    Up = { transitions = { { on = "hit", to = "Down" } } }, Down = {} } }`;
  const { download, enter, shows } = await view(t, machine, paused);
  await enter("damage", "");
  await shows("#notice.error", "`damage` is empty");
  await enter("damage", "25 # big");
  await shows("#notice.error", "`damage`: `25 # big` is not a number");
  assert.equal(await download(), "start\nexpect Up\n");
});

test("Space after a click plays, and does not click again", async (t) => {
  const { page, enter, press, shows } = await view(t, guard, paused);
  const flag = page.getByRole("switch", { name: "canSeePlayer" });
  await press("Reset");
  await shows("#position", "Step 0 of 0");
  await page.keyboard.press("Space");
  await shows("#play", "Pause");
  await flag.click();
  await page.keyboard.press("Space");
  await shows("#play", "Play");
  await enter("Script command", "assert canSeePlayer");
  await page.waitForFunction(() => document.querySelector("#command:placeholder-shown"));
  assert.ok(await flag.isChecked());
});

test("a question in the past keeps the rest of the run, and an input says what it has replaced", async (t) => {
  const { page, enter, shows } = await view(t, guard, { script: "update 0.1 10" });
  await page.getByRole("slider", { name: "Timeline" }).fill("4");
  await enter("Script command", "why");
  await shows("#notice", "needs health < 20, but health is 100");
  await enter("Script command", "expect Patrol");
  await shows("#notice", "That holds");
  await shows("#position", "Step 4 of 10");
  await enter("health", "50");
  await shows("#notice", "replaced 6 later steps");
});

test("the loss of a run to a restart is announced, and the new address works in the same tab", async (t) => {
  const { page, address, file, server, shows } = await view(t, guard, { script: "update 0.1 10" });
  server.kill();
  await once(server, "exit");
  await shows("#notice", "its run has ended");
  const next = spawn(FSM, ["view", file, "--no-open", "--port", new URL(address).port, "--script", "-"], { stdio: ["pipe", "pipe", "ignore"] });
  t.after(() => next.kill());
  next.stdin.end("start");
  const [renewed] = await once(createInterface(next.stdout), "line");
  await shows("#notice", "the run shown here is lost");
  await page.goto(renewed);
  await shows("#position", "Step 1 of 1");
});

test("what happens on every update is one row with a count", async (t) => {
  const machine = `return { states = { Spin = { transitions = { { to = "Spin", action = "tick" } } } } }`;
  const spinning = await view(t, machine, { script: "update 0.1 500" });
  assert.deepEqual(await spinning.page.locator("#log .count").allTextContents(), ["×500", "×500"]);
  const overflowing = await view(t, `return { stackDepth = 2, states = { A = {}, B = { transitions = { { push = "A" } } } } }`, {
    script: "push B\nupdate 0.1 300",
  });
  assert.equal(await overflowing.page.locator("#log li").count(), 2);
  assert.equal(await overflowing.page.locator("#log li:has(.fault) .count").textContent(), "×300");
});

test("the history scrolls back to its first row", async (t) => {
  const machine = `return { states = { A = { transitions = { { to = "B" } } }, B = { transitions = { { to = "A" } } } } }`;
  const { page, shows } = await view(t, machine, { script: "update 1 200" });
  const first = page.locator("#log button", { has: page.getByText("1.00 s", { exact: true }) });
  await page.locator("#log").hover();
  for (let turns = 0; (await first.count()) === 0; turns += 1) {
    assert.ok(turns < 200, "the first row never comes");
    await page.mouse.wheel(0, -600);
    await page.waitForTimeout(30);
  }
  await shows("#position", "Step 200 of 200");
  await first.click();
  await shows("#position", "Step 1 of 200");
});

test("the track follows a stop", async (t) => {
  const { page, enter, press, shows } = await view(t, guard, { script: "update 0.1\ngoto Flee\nupdate 0.1" });
  await enter("Script command", "stop");
  await shows("#log", "stop");
  await press("Step");
  await shows("#position", "Step 5 of 5");
  assert.deepEqual(await lanes(page), [["Patrol 40", "Flee 40", "Patrol 20"]]);
});

test("each state of a paused frame has its time", async (t) => {
  const machine = boss.replace("return {", "return { stackDepth = 2,");
  const { page } = await view(t, machine, { script: "update 1\ngoto Slam\nupdate 0.5\npush Stunned" });
  const times = await page.locator(".frame:last-child .number").allTextContents();
  assert.deepEqual(times, ["1.50", "1.50", "1.50", "1.50", "0.50"].map((time) => `paused at ${time} s`));
});

test("a slider goes below 0 where a condition looks there", async (t) => {
  const { page, holds } = await view(t, platformer, paused);
  await page.getByRole("slider", { name: "velocityY" }).press("Home");
  await holds("velocityY", "-10");
  const fighter = await view(t, boss, paused);
  assert.equal(await fighter.page.getByRole("slider", { name: "health" }).getAttribute("min"), "0");
});

test("one cause is one problem, however often it comes", async (t) => {
  const rules = Array.from({ length: 75 }, (_, at) => `{ to = "B", conditions = "heat == ${at + 1}" },`).join("\n");
  const machine = `return { parameters = { heat = "int" }, states = { A = { transitions = {\n${rules} } }, B = {} } }`;
  const { page, save, shows } = await view(t, machine, { script: "set heat 0\n".repeat(30) });
  save(machine.replace('heat = "int"', ""));
  await shows("#problems .error summary", "75 places");
  assert.equal(await page.locator("#problems details").count(), 1);
  save(machine.replaceAll("heat", "warmth"));
  await shows("#problems summary", "skipped 30 times");
  assert.equal(await page.locator("#problems summary", { hasText: "`heat`" }).count(), 1);
});

test("an `or` that fails is worded as alternatives", async (t) => {
  const { page } = await view(t, platformer, { script: "set jumpHeld true\ngoto Jumping" });
  assert.equal(
    await page.locator("#why .verdict").last().textContent(),
    "either (needs not jumpHeld, but jumpHeld is true) or (needs velocityY < 0, but velocityY is 0)",
  );
});

test("a suspended server pauses the page with a notice", { skip: process.platform === "win32" }, async (t) => {
  const { page, server, shows } = await view(t, guard);
  await shows("#play", "Pause");
  server.kill("SIGSTOP");
  await shows("#notice", "not answering");
  assert.equal(await page.locator("#play").textContent(), "Play");
  server.kill("SIGCONT");
  await page.locator("#notice:empty").waitFor({ state: "attached" });
});

test("the page loads among large cookies", async (t) => {
  const { page } = await view(t, guard, { cookies: 40 });
  assert.ok((await page.evaluate(() => document.cookie.length)) > 150_000);
  assert.equal(await page.locator(".state.active").textContent(), "Patrol");
});

test("the secret leaves the address and outlasts a reload, and a tab without it is told", async (t) => {
  const { page, address, lit, shows } = await view(t, guard, paused);
  assert.equal(page.url(), `${new URL(address).origin}/`);
  await page.reload();
  await lit("Patrol");
  assert.deepEqual(await page.context().cookies(), []);
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await shows("#notice", "needs its secret");
  assert.equal(await page.locator(".state").count(), 0);
});
