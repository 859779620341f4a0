// Finding one's way in a machine of a real game's size.

import assert from "node:assert/strict";
import { test } from "node:test";
import { layers } from "./layers.js";
import { example, view } from "./viewer.js";

/** @param {import("node:test").TestContext} context */
async function viewLayers(context) {
  const viewer = await view(context, layers, { script: "update 0.1 10" });
  const { page } = viewer;
  /** @param {string} name */
  const shape = (name) => page.locator("#canvas .state", { has: page.getByText(name, { exact: true }) });
  /** From the middle of the view. */
  const offset = async (/** @type {string} */ name) => {
    const [box, frame] = [await shape(name).boundingBox(), await page.locator("#canvas").boundingBox()];
    assert.ok(box && frame);
    return [box.x + box.width / 2 - frame.x - frame.width / 2, box.y + box.height / 2 - frame.y - frame.height / 2];
  };
  /** @param {string} name */
  const isCentred = async (name) => Math.hypot(...(await offset(name))) < 10;
  return { ...viewer, shape, offset, isCentred };
}

test("search centres and marks a state, through a fold, and leaves the run alone", async (t) => {
  const { page, download, find, isCentred, press, shows } = await viewLayers(t);
  assert.equal(await page.locator("#canvas .state").count(), 80);
  await page.locator("#stack").getByRole("button", { name: "Mind" }).click();
  await press("Fold");
  await shows(".inside", "in Patrol");
  await page.getByRole("slider", { name: "Timeline" }).fill("4");
  await page.keyboard.press("/");
  await page.keyboard.type("ambu");
  await page.keyboard.press("Enter");
  await shows(".state.chosen", "Ambush");
  assert.ok(await isCentred("Ambush"));

  await find("morale");
  await shows("#parameters .found", "morale");
  await page.locator(".found input:focus").click({ trial: true });
  await find("nowhere");
  await shows("#findings", "Nothing has such a name");
  await shows("#position", "Step 4 of 10");
  assert.equal(await download(), "update 0.1 4\nexpect Idle Empty Calm Patrol\n");
});

test("the active state's own transitions are in sight, above a long `anyState`", async (t) => {
  const { page, press, shows } = await viewLayers(t);
  const rows = page.locator("#why [data-index]:visible");
  assert.match((await rows.first().textContent()) ?? "", /^Idle → Walk/);
  const own = await rows.count();
  await press("▸ Any state 25");
  await shows("#why [data-index]:visible", "Any state → ");
  assert.equal(await rows.count(), own + 25);
});

test("choosing a state shows its ways in and out, and each leads on", async (t) => {
  const { page, find, shows } = await view(t, example("boss.fsm"), { script: "start" });
  await find("Walk");
  const rows = () => page.locator("#ways .heading, #ways .route").allTextContents();
  assert.deepEqual(await rows(), [
    "Ways out 1", "Walk → Fly",
    "Ways in 3", "Fight → Fight", "Fly → Walk", "Stunned → Fight",
    "Ways out from around it 3", "Any state → Dead", "Fight → Stunned", "Fight → Fight",
  ]);
  await shows("#ways .verdict", "needs not grounded");
  await shows(".way-out", "not grounded");
  assert.equal(await page.locator(".way-in").count(), 3);
  await page.locator("#ways").getByRole("button", { name: "Stunned" }).first().click();
  await shows(".state.chosen", "Stunned");
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".chosen, .way-in, .way-out, #ways:visible").count(), 0);
  await shows("#position", "Step 1 of 1");
});

test("a save keeps the state in hand, the focus and half-typed text", async (t) => {
  const { page, box, find, isCentred, save, shows } = await viewLayers(t);
  await find("Empty");
  await box("damage").fill("12");
  await box("fear").fill("4");
  const edited = layers.replace("Idle = {", "Nap = {}, Lie = {}, Idle = {").replace("Legs = {", 'Legs = { initialState = "Idle",');
  save(edited.replace("speed =", 'extra = "float", speed =').replaceAll("fear > ", "fear > 1"));
  await shows("#canvas .state", "Nap");
  assert.ok(await isCentred("Empty"));
  await page.keyboard.type("2");
  assert.deepEqual([await box("fear").inputValue(), await box("damage").inputValue()], ["42", "12"]);
  await shows("#position", "Step 10 of 10");
});

test("Follow stays in the region of the state in hand", async (t) => {
  const { page, enter, find, isCentred, lit, offset } = await viewLayers(t);
  await find("Parry");
  const follow = page.getByRole("checkbox", { name: "Follow" });
  assert.equal(await follow.isChecked(), false);
  await follow.check();
  assert.ok(await isCentred("Empty"));
  const place = await offset("Empty");
  await enter("Script command", "goto Yield");
  await lit("Alive", "Legs", "Idle", "Arms", "Empty", "Face", "Calm", "Mind", "Yield");
  assert.deepEqual(await offset("Empty"), place);
});

test("a drag only pans", async (t) => {
  const { page, find, shape, offset } = await viewLayers(t);
  await find("Parry");
  const targets = page.getByLabel("State to request");
  await targets.selectOption("Walk");
  const [before, box] = [await offset("Parry"), await shape("Parry").boundingBox()];
  assert.ok(box);
  await page.mouse.move(box.x + 5, box.y + 5);
  await page.mouse.down();
  await page.mouse.move(box.x + 85, box.y + 5, { steps: 4 });
  await page.mouse.up();
  assert.equal(Math.round((await offset("Parry"))[0] - before[0]), 80);
  assert.equal(await targets.inputValue(), "Walk");
});
