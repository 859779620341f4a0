// The controls for timers, enums, ids and the seed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { FSM, view } from "./viewer.js";

const LARGEST = "18446744073709551615";
/** 2^53 + 1, the first whole number that JavaScript would round. */
const UNROUNDED = "9007199254740993";

const sentry = `return {
  parameters = {
    shield = "timer", target = "id",
    mood = { type = "enum", values = { "Calm", "On edge", "Enraged" }, default = "Enraged" },
  },
  messages = { call = { from = "id" } },
  reactions = { { on = "call", set = { target = "call.from", mood = "Calm" } } },
  states = {
    Open = { transitions = { { to = "Shielded", conditions = "shield > 0" }, { to = "Wary", conditions = "mood == 'On edge'" } } },
    Shielded = { transitions = { { to = "Open", conditions = "shield == 0" } } },
    Wary = { transitions = { { to = "Open", on = "call", conditions = "call.from == ${UNROUNDED}" } } },
  },
}`;

// It draws as it starts, so a seed has to be in place before that.
const die = `return {
  parameters = { roll = "int" },
  messages = { "again" },
  states = { Rolled = {
    setOnEnter = { roll = "randomInt(1, 1000000)" },
    transitions = { { to = "Rolled", on = "again" } },
  } },
}`;

/**
 * The viewer, paused at step 0, with a way to wait for a step.
 * @param {import("node:test").TestContext} context
 * @param {string} machine
 */
async function viewBoxes(context, machine) {
  const viewer = await view(context, machine);
  /** @param {number} step */
  const reaches = (step) => viewer.shows("#position", `Step ${step} of`);
  await viewer.press("Pause");
  await viewer.press("Reset");
  await reaches(0);
  return { ...viewer, reaches };
}

test("a timer is set in seconds, counts down, and is never negative", async (t) => {
  const { page, enter, holds, lit, press, shows } = await viewBoxes(t, sentry);
  await page.locator("#dt").selectOption("0.5");
  await enter("shield", "1.25");
  await press("Step");
  await lit("Shielded");
  await holds("shield", "0.75");
  await enter("shield", "2s");
  await shows("#notice", "`2s` is not a number");
  await holds("shield", "0.75");
  await enter("shield", "-3");
  await holds("shield", "0");
  await page.getByRole("slider", { name: "shield" }).fill("5");
  await holds("shield", "0.5");
  await press("Step");
  await lit("Open");
});

test("a running timer can be typed over", async (t) => {
  const { page, box, enter, lit, press } = await viewBoxes(t, sentry);
  await enter("shield", "500");
  await press("Play");
  await lit("Shielded");
  await box("shield").focus();
  await page.keyboard.press("ControlOrMeta+A");
  const clock = await page.locator("#clock").innerText();
  await page.locator("#clock", { hasNotText: clock }).waitFor();
  await page.keyboard.type("0");
  assert.equal(await box("shield").inputValue(), "0");
  await page.keyboard.press("Enter");
  await lit("Open");
});

test("an enum's menu shows its value, sets it, and follows the machine", async (t) => {
  const { page, lit, press, reaches } = await viewBoxes(t, sentry);
  const menu = page.getByRole("combobox", { name: "mood" });
  assert.deepEqual(await menu.locator("option").allTextContents(), ["Calm", "On edge", "Enraged"]);
  assert.equal(await menu.inputValue(), "Enraged");
  await menu.selectOption("On edge");
  await press("Step");
  await lit("Wary");
  await press("call");
  await reaches(3);
  assert.equal(await menu.inputValue(), "Calm");
  await page.getByRole("slider", { name: "Timeline" }).fill("1");
  await reaches(1);
  assert.equal(await menu.inputValue(), "On edge");
});

test("an id keeps all 64 bits, and its box shows them all", async (t) => {
  const { page, box, enter, holds, reaches } = await viewBoxes(t, sentry);
  await enter("from", UNROUNDED);
  await holds("target", UNROUNDED);
  await enter("target", "0xFFFFFFFFFFFFFFFF");
  await reaches(2);
  await holds("target", LARGEST);
  await box("from").fill(LARGEST);
  for (const name of ["target", "from"]) {
    assert.ok(await box(name).evaluate((node) => node.scrollWidth <= node.clientWidth), `${name} is cut off`);
  }
  await page.getByRole("slider", { name: "Timeline" }).fill("1");
  await holds("target", UNROUNDED);
});

for (const [name, machine, subject] of [["target", sentry, "target"], ["Seed", die, "seed"]]) {
  test(`a bad ${subject} is explained, and its box goes back`, async (t) => {
    const { enter, holds, reaches, shows } = await viewBoxes(t, machine);
    await enter(name, "7");
    await reaches(1);
    for (const bad of ["18446744073709551616", "-1", "1.5", "1,000", "many"]) {
      await enter(name, bad);
      await shows("#notice", `\`${subject}\` cannot be \`${bad}\`; write a whole number from 0 to ${LARGEST}`);
      await holds(name, "7");
    }
    await shows("#position", "Step 1 of 1");
  });
}

test("the seed shows as it was typed, and only where there is chance", async (t) => {
  const { box, enter, reaches } = await viewBoxes(t, die);
  assert.equal(await box("Seed").inputValue(), "0");
  await enter("Seed", LARGEST);
  await box("Seed").blur();
  await reaches(1);
  assert.equal(await box("Seed").inputValue(), LARGEST);
  assert.equal(await (await viewBoxes(t, sentry)).box("Seed").count(), 0);
});

test("the same seed gives the same draw, here and in the download", async (t) => {
  const { file, box, download, enter, press, reaches } = await viewBoxes(t, die);
  /** @param {string} seed */
  const rollFrom = async (seed) => {
    await press("Reset");
    await reaches(0);
    await enter("Seed", seed);
    await press("again");
    await reaches(2);
    return box("roll").inputValue();
  };
  const roll = await rollFrom(UNROUNDED);
  assert.notEqual(await rollFrom(String(Number(UNROUNDED))), roll);
  assert.equal(await rollFrom(UNROUNDED), roll);

  const script = await download();
  execFileSync(FSM, ["run", file, "-"], { input: `${script}assert roll == ${roll}\n` });
});
