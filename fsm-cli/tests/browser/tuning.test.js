// Changing the file's values where they are shown.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { example, view } from "./viewer.js";

const [guard, goblin, blow] = ["guard.fsm", "reuse/goblin.fsm", "reuse/parts/blow.fsm"].map(example);
const withParts = { parts: { "parts/blow.fsm": blow }, script: "start" };
const LOW_HEALTH = "health < of Any state → Flee";
/** @param {string} file */
const read = (file) => readFileSync(file, "utf8");

test("a threshold is written to the file, the run follows, and undo puts it back", async (t) => {
  const { page, file, enter, holds, lit, shows } = await view(t, goblin, { ...withParts, script: "update 0.1" });
  await enter(LOW_HEALTH, "60");
  await lit("Flee", "Run");
  await shows("#notice", "Changed `health <` from 10 to 60 in machine.fsm:7.");
  assert.equal(read(file), goblin.replace("health < 10", "health < 60"));
  await page.locator("#canvas").focus();
  await page.keyboard.press("ControlOrMeta+Z");
  await lit("Lurk", "Wait");
  await holds(LOW_HEALTH, "10");
  assert.equal(read(file), goblin);
  assert.ok(await page.getByRole("button", { name: "Undo tuning" }).isDisabled());
});

test("a refused or abandoned value writes nothing, and its box goes back", async (t) => {
  const { file, box, enter, find, holds, shows } = await view(t, goblin, withParts);
  await find("Lurk.Look");
  await enter("duration", "-1");
  await shows("#notice.error", "`duration` cannot be negative");
  await holds("duration", "1");
  await box("duration").fill("7");
  await box("duration").press("Escape");
  await holds("duration", "1");
  await enter("sight", "8.0");
  await shows("#notice", "Changed `sight`");
  assert.equal(read(file), goblin.replace("sight = 8", "sight = 8.0"));
});

test("a setting is tuned in the chosen variant, or else where it is declared", async (t) => {
  const { page, file, enter, holds, shows } = await view(t, goblin, withParts);
  await page.getByRole("combobox", { name: "Variant" }).selectOption("Scout");
  await holds("sight", "20");
  await shows(".setting:has-text('patience')", "shared: the declared value");
  await enter("sight", "25");
  await enter("patience", "3");
  await shows("#notice", "Changed `patience`");
  assert.equal(read(file), goblin.replace("sight = 20", "sight = 25").replace("patience = 1", "patience = 3"));
});

test("a value in a part that is included twice, or in a `local`, says that it is shared", async (t) => {
  const { file, enter, find, holds, shows } = await view(t, goblin, withParts);
  await find("Jab.Recover");
  await shows("#chosen .knob", "duration shared: 2 places");
  await enter("duration", "0.4");
  await shows("#notice", "parts/blow.fsm:11");
  assert.equal(read(join(dirname(file), "parts/blow.fsm")), blow.replace("0.3", "0.4"));
  await find("Smash.Recover");
  await holds("duration", "0.4");

  const chasing = await view(t, guard, { script: "goto Chase" });
  await chasing.shows("#why .knob", "shared: local attackRange");
});

test("a half-typed value is not written when its row goes away", async (t) => {
  const { file, box, enter, lit, save, shows } = await view(t, goblin, withParts);
  await box(LOW_HEALTH).fill("5");
  const edited = goblin.replace('{ to = "Flee",', '{ to = "Smash",');
  save(edited);
  await shows("#why", "Any state → Smash");
  await enter("Script command", "goto Jab");
  await lit("Jab", "Windup");
  assert.equal(read(file), edited);
});
