import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "./editor.js";
import { guard } from "./machines.js";

// Each is typed into a new last state, and the file ends there with nothing closed.
const cases = [
  { what: "a state", typed: 'Flee = { transitions = { { to = "', offered: ["Patrol", "Chase"], withheld: "health" },
  { what: "a key", typed: "Flee = { transitions = { { ", offered: ["to", "heldFor"], withheld: "parameters" },
  { what: "an operand", typed: 'Flee = { transitions = { { conditions = "1 < ', offered: ["distance", "health"], withheld: "heldFor" },
  { what: "an argument", typed: 'Flee = { transitions = { { conditions = "isIn(', offered: ["Patrol", "Chase"], withheld: "health" },
];

for (const { what, typed, offered, withheld } of cases) {
  for (const [how, indent] of Object.entries({ "like its siblings": "        ", "with tabs": "\t\t", "not at all": "" })) {
    test(`${what} is completed in a broken line, indented ${how}`, async (t) => {
      const editor = await Editor.start(t, { "guard.fsm": guard.replace(/ {4}\},\n\}\n$/, indent + typed) });
      const labels = (await editor.completions("guard.fsm", `${typed}|`)).map(({ label }) => label);
      assert.deepEqual([...offered, withheld].filter((label) => labels.includes(label)), offered);
    });
  }
}

test("a completion replaces the half-typed word and nothing else", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": guard.replace("and health", "and hea") });
  const edit = (await editor.completions("guard.fsm", "and hea|")).find(({ label }) => label === "health")?.textEdit;
  assert.ok(edit && "range" in edit);
  await editor.edit("guard.fsm", [edit]);
  assert.equal(editor.text("guard.fsm"), guard);
});
