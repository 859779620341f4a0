import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { example, FSM, view } from "./viewer.js";

const goblin = example("reuse/goblin.fsm");
const blow = example("reuse/parts/blow.fsm");
const parts = { "parts/blow.fsm": blow };
const inSmash = { parts, script: "goto Smash\nupdate 0.5" };

test("a folded part lights up and names its active state, and the run is the same", async (t) => {
  const { page, lit, shows, press } = await view(t, goblin, inSmash);
  await lit("Smash", "Windup");
  await press("Fit");
  await press("Fold Jab");
  await shows(".state:not(.active) .inside", "3 states folded");
  await lit("Smash", "Windup");
  await press("Fold Smash");
  await lit("Smash");
  await shows(".state.active .inside", "in Windup");
  await shows("#stack", "Smash.Windup");
  await shows("#position", "Step 2 of 2");
  assert.equal(await page.getByLabel("State to request").inputValue(), "Lurk");

  await page.getByLabel("Script command").fill("update 0.5");
  await page.keyboard.press("Enter");
  await shows(".state.active .inside", "in Strike");
  await page.locator(".state", { hasText: "Flee.Wait" }).click();
  await press("Go to");
  await lit("Flee", "Wait");
  assert.deepEqual(await page.locator(".inside").allTextContents(), ["3 states folded", "3 states folded"]);
  await press("Unfold Jab");
  await page.locator(".state", { hasText: "Jab.Strike" }).click();
  assert.equal(await page.getByLabel("State to request").inputValue(), "Jab.Strike");
});

test("the keyboard folds and unfolds, and keeps its place", async (t) => {
  const { page, lit, shows } = await view(t, goblin, inSmash);
  await page.locator("#canvas").focus();
  for (const key of ["Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  // The diagram is too wide to start fitted, so this fails unless the view has followed the focus.
  const [button, frame] = [await page.locator(".fold:focus").boundingBox(), await page.locator("#canvas").boundingBox()];
  assert.ok(button && frame && button.x >= frame.x && button.x + button.width <= frame.x + frame.width);
  await page.keyboard.press("Space");
  await lit("Smash");
  await shows(".fold[aria-expanded=false]:focus", "Unfold Smash");
  await page.keyboard.press("Enter");
  await lit("Smash", "Windup");
  await shows(".fold[aria-expanded=true]:focus", "Fold Smash");
  await shows("#play", "Play");
  await shows("#position", "Step 2 of 2");
});

test("a fold outlasts an edit to the part, and a long name stays in its box", async (t) => {
  const { page, save, lit, shows, press } = await view(t, goblin, inSmash);
  await press("Fit");
  await press("Fold Smash");
  await lit("Smash");
  save(blow.replace("Windup =", `Windup${"AndMore".repeat(9)} =`), "parts/blow.fsm");
  await shows(".state.active .inside", "in WindupAnd");
  await page.reload();
  await shows(".state.active .inside", "…");
  const width = async (/** @type {string} */ part) => (await page.locator(`.state.active ${part}`).boundingBox())?.width ?? NaN;
  assert.ok((await width(".inside")) < (await width("rect")));
});

test("a part within a part keeps its own fold", async (t) => {
  const combo = `return { states = { First = { include = "blow.fsm" } } }`;
  const machine = `return { states = { Combo = { include = "parts/combo.fsm" } } }`;
  const { lit, shows, press } = await view(t, machine, { parts: { ...parts, "parts/combo.fsm": combo }, script: "start" });
  await press("Fold Combo.First");
  await lit("Combo", "First");
  await press("Fold Combo");
  await shows(".inside", "in First.Windup");
  await press("Unfold Combo");
  await lit("Combo", "First");
});

test("a variant changes the settings at once, and the parameters at Reset", async (t) => {
  const { page, file, holds, lit, shows, press } = await view(t, goblin, { parts, script: "update 0.1\nset distance 15" });
  const menu = page.getByRole("combobox", { name: "Variant" });
  const health = page.getByRole("textbox", { name: "health", exact: true });
  await holds("sight", "8");
  await menu.selectOption("Scout");
  await holds("sight", "20");
  await shows("#settings .varied", "sight");
  await press("Step");
  await lit("Jab", "Windup");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download script").click()]);
  assert.match(execFileSync(FSM, ["run", file, await download.path()], { encoding: "utf8" }), /-> Jab/);

  await page.getByRole("slider", { name: "Timeline" }).fill("2");
  await holds("sight", "8");
  assert.equal(await menu.locator(":checked").textContent(), "(none)");

  await menu.selectOption("Brute");
  await holds("patience", "2");
  await shows("#settings .varied", "patience");
  assert.equal(await health.inputValue(), "50");
  await press("Reset");
  await shows("#position", "Step 1 of 1");
  assert.equal(await health.inputValue(), "200");
  await menu.selectOption("(none)");
  await holds("patience", "1");
  assert.equal(await health.inputValue(), "50");
});

test("a slider's range and ticks follow the variant, and not a part's setting of the same name", async (t) => {
  const machine = `return { settings = { reach = 40 }, parameters = { distance = "float", health = { type = "float", default = 50 } },
    variants = { Giant = { reach = 120, health = 500 } },
    states = { Idle = { transitions = { { to = "Hit", conditions = "distance > reach" } } }, Hit = { include = "parts/blow.fsm" } } }`;
  const { page, holds } = await view(t, machine, { parts, script: "start" });
  const ticks = () => page.locator("datalist option").evaluateAll((all) => all.map((tick) => tick.getAttribute("value")));
  assert.deepEqual(await ticks(), ["40"]);
  await page.getByRole("combobox", { name: "Variant" }).selectOption("Giant");
  await holds("reach", "120");
  assert.deepEqual(await ticks(), ["60"]);
  await page.getByRole("slider", { name: "health" }).fill("100");
  assert.equal(await page.getByRole("textbox", { name: "health", exact: true }).inputValue(), "500");

  const alone = await view(t, machine.replace('"distance > reach"', '"reach > 0"'), { parts, script: "start" });
  assert.equal(await alone.page.locator("datalist option").count(), 0);
});

test("a machine with no variants or settings has neither panel", async (t) => {
  const { page } = await view(t, example("guard.fsm"));
  assert.deepEqual(await page.locator("#inputs h2:visible").allTextContents(), ["Parameters", "Triggers", "As game code"]);
});

test("a problem names its part, and a missing part loads once it is written", async (t) => {
  const { page, save, lit, shows } = await view(t, goblin, inSmash);
  save(blow.replace('next = "Strike"', 'next = "Strik"'), "parts/blow.fsm");
  await shows("#problems .error summary", " parts/blow.fsm:7");
  save(goblin.replaceAll("parts/blow", "new/blow"));
  await shows("#problems .error summary", " machine.fsm:13");
  save(blow.replace("Windup =", "Raise ="), "new/blow.fsm");
  await lit("Smash", "Raise");
  assert.equal(await page.locator("#problems .error").count(), 0);
});

test("a part's path and the names of a variant and a setting stay text", async (t) => {
  const path = "<img src=x onerror=alert(1)>.fsm";
  const machine = `return { settings = { ["<i>s"] = 1 }, variants = { ["<u>v w"] = { ["<i>s"] = 2 } },
    states = { ["<s>box"] = { include = "${path}" } } }`;
  const { page, holds, shows, press } = await view(t, machine, { parts: { [path]: `return { states = { ["<q>in"] = {} } }` } });
  await press("Fold <s>box");
  await shows(".inside", "in <q>in");
  await shows(".part", path);
  await page.getByRole("combobox", { name: "Variant" }).selectOption({ label: "<u>v w" });
  await holds("<i>s", "2");
  assert.equal(await page.locator("img[onerror], i, u, s, q").count(), 0);
});
