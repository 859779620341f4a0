import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { example, FSM, view } from "./viewer.js";

const guard = example("guard.fsm");
const recording = { script: example("guard.script") };

test("health below 20 lights Flee, and marks the transition", async (t) => {
  const { page, lit, shows } = await view(t, guard);
  await lit("Patrol");
  await page.getByRole("slider", { name: "health" }).fill("20");
  await shows("#why", "needs health < 20, but health is 20");
  await page.getByRole("slider", { name: "health" }).fill("19");
  await lit("Flee");
  await shows(".transition.last", "health < 20");
});

test("scrubbing goes back, and the download replays to there", async (t) => {
  const { page, file, lit, shows, press } = await view(t, guard, recording);
  await lit("Flee");
  await page.getByRole("slider", { name: "Timeline" }).fill("6");
  await lit("Attack");
  assert.equal(await page.getByRole("textbox", { name: "health", exact: true }).inputValue(), "100");

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download script").click()]);
  const printed = execFileSync(FSM, ["run", file, await download.path()], { encoding: "utf8" });
  assert.deepEqual(printed.match(/\w+ -> \w+/g), ["Patrol -> Chase", "Chase -> Attack"]);

  await page.locator("#log button", { hasText: "Chase → Patrol" }).click();
  await lit("Patrol");
  await press("Play");
  await lit("Flee");
  await shows("#play", "Play");
  await shows("#clock", "6.50 s");
});

test("a broken file shows its error, and the run outlives it", async (t) => {
  const { page, save, lit, shows } = await view(t, guard, recording);
  save(guard.replace('to = "Attack"', 'to = "Atack"'));
  await shows("#problems .error", "Atack");
  await lit("Flee");
  save(guard.replace("Flee = {},", "Flee = {}, Sleep = {},"));
  await shows("#problems .warning", "Sleep");
  await shows(".state", "Sleep");
  assert.equal(await page.locator("#problems .error").count(), 0);
  await lit("Flee");
  await shows("#clock", "6.50 s");
});

test("names like HTML tags stay text", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const machine = `return { messages = { "<b>hit" }, parameters = { ["<i>p"] = "float" }, states = {
    Idle = { transitions = { { on = "<b>hit", to = "${name}" } } }, ["${name}"] = {}, ["<u>lost"] = {} } }`;
  const { page, lit, shows, press } = await view(t, machine);
  await press("<b>hit");
  await lit(name);
  for (const part of ["#stack", "#log", "#track"]) await shows(part, name);
  await shows("#parameters", "<i>p");
  await shows("#problems", "<u>lost");
  assert.equal(await page.locator("img[onerror], i, u, aside b").count(), 0);
});

test("the keyboard alone drives it", async (t) => {
  const { page, lit, shows } = await view(t, guard);
  /** @param {string[]} names */
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  /** @param {import("playwright-core").Locator} target */
  const tabTo = async (target) => {
    for (let presses = 0; !(await target.evaluate((node) => node === document.activeElement)); presses += 1) {
      assert.ok(presses < 40, "Tab does not get there");
      await keys("Tab");
    }
  };
  await keys("Space", "Shift+R");
  await shows("#position", "Step 0 of 0");
  await tabTo(page.getByRole("switch", { name: "canSeePlayer" }));
  await keys("Space");
  await shows("#why [data-status=ready]", "would fire");
  await keys("s");
  await lit("Chase");
  await keys("[");
  await lit("Patrol");
  await keys("]");
  await lit("Chase");

  const viewBox = () => page.locator(".fsm-diagram").getAttribute("viewBox");
  await tabTo(page.locator("#canvas"));
  const fitted = await viewBox();
  for (const key of ["ArrowLeft", "+"]) {
    await keys(key);
    assert.notEqual(await viewBox(), fitted);
    await keys("f");
    assert.equal(await viewBox(), fitted);
  }
  await tabTo(page.getByRole("slider", { name: "Timeline" }));
  await keys("Home");
  await lit("Patrol");
});

test("a pushed state pauses the ones below", async (t) => {
  const { page, lit, paused, shows, press } = await view(t, example("worker.fsm"));
  await page.locator(".state", { hasText: "BuildHouse" }).locator(".name").click();
  await press("Push");
  await lit("GoTo");
  await paused("Idle", "BuildHouse", "GatherWood");
  await shows("#depth", "4 of 4");
  await press("halt");
  await lit("Idle");
  await paused();
});

test("a message carries its fields, and a bad value is explained", async (t) => {
  const machine = `return { messages = { hit = { damage = "int" } }, states = {
    Up = { transitions = { { on = "hit", to = "Down", conditions = "hit.damage > 5" } } }, Down = {} } }`;
  const { page, lit, shows, press } = await view(t, machine);
  await page.getByLabel("damage", { exact: true }).fill("lots");
  await press("hit");
  await shows("#notice", "which `lots` is not");
  await page.getByLabel("damage", { exact: true }).fill("6");
  await press("hit");
  await lit("Down");
});

test("the page follows the system's colours, and says when the server is gone", async (t) => {
  const { page, server, shows } = await view(t, guard, { colorScheme: "dark" });
  const red = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)?.[0]));
  assert.ok((await red()) < 64);
  await page.emulateMedia({ colorScheme: "light" });
  assert.ok((await red()) > 192);
  server.kill();
  await shows("#notice", "has stopped");
});

test("the mouse pans, and zooms about the pointer", async (t) => {
  const { page } = await view(t, guard, recording);
  const place = async () => {
    const { x, y, width, height } = (await page.locator(".state.active rect").boundingBox()) ?? assert.fail("no state is lit");
    return { x: x + width / 2, y: y + height / 2, width };
  };
  const start = await place();
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x + 60, start.y + 40);
  await page.mouse.up();
  const panned = await page.locator(".fsm-diagram").getAttribute("viewBox");
  await page.mouse.wheel(0, -300);
  await page.locator(`.fsm-diagram:not([viewBox="${panned}"])`).waitFor();
  const end = await place();
  assert.ok(Math.hypot(end.x - start.x - 60, end.y - start.y - 40) < 3, JSON.stringify([start, end]));
  assert.ok(end.width > start.width * 1.5);
});
