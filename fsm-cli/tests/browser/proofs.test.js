// What `fsm prove` and its keys mean for the viewer.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { FSM, view } from "./viewer.js";

const machine = `return {
  parameters = { heat = { type = "float", default = 25, range = { 20, 70 } }, boils = { type = "int", internal = true } },
  states = { Warm = { transitions = { { to = "Hot", conditions = "heat > 60", set = { boils = "boils + 1" } } } }, Hot = {} },
  promises = { cool = { never = "isIn(Hot)" } },
}`;

test("a slider spans its parameter's range, and an internal parameter is only shown", async (t) => {
  const { page, box, holds } = await view(t, machine, { script: "start" });
  const slider = page.getByRole("slider", { name: "heat" });
  assert.equal(await slider.inputValue(), "10");
  assert.equal(await page.locator("datalist option").first().getAttribute("value"), "80");
  await slider.fill("100");
  await holds("heat", "70");
  await slider.fill("0");
  await holds("heat", "20");
  assert.ok(await box("boils").isDisabled());
  assert.ok(await page.getByRole("slider", { name: "boils" }).isDisabled());
});

test("the script of a broken promise opens at the moment that breaks it", async (t) => {
  const { file } = await view(t, machine);
  assert.equal(spawnSync(FSM, ["prove", file, "--scripts", dirname(file)]).status, 1);
  const script = readFileSync(join(dirname(file), "machine.cool.script"), "utf8");
  const { lit, holds } = await view(t, machine, { script });
  await lit("Hot");
  await holds("boils", "1");
});
