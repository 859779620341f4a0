import assert from "node:assert/strict";
import { test } from "node:test";
import { DiagnosticSeverity } from "vscode-languageserver-protocol";
import { Editor, until } from "./editor.js";
import { guard, lunge, orc } from "./machines.js";

/** @param {Editor} editor @param {"accept" | "decline"} choice */
async function answerOffer(editor, choice) {
  const { params, answer } = await until(() => editor.questions.shift(), () => "`formerly` was not offered");
  assert.match(JSON.stringify(params), /formerly/);
  if (choice === "decline") return answer(null);
  answer(params.actions?.[0] ?? assert.fail("the offer has no action"));
  await until(() => editor.serverEdits > 0, () => "the server made no edit");
}

test("a parameter is renamed across an include, but not in a comment or an action", async (t) => {
  const editor = await Editor.start(t, { "orc.fsm": orc, "parts/lunge.fsm": lunge });
  await editor.rename("orc.fsm", "dist|ance < 8", "gap");
  assert.equal(editor.text("orc.fsm"), orc.replaceAll("distance", "gap"));
  assert.equal(editor.text("parts/lunge.fsm"), lunge.replace("{ distance", "{ gap").replace("distance <", "gap <"));
});

test("renaming a part's setting reaches a host that is not open", async (t) => {
  const editor = await Editor.start(t, { "parts/lunge.fsm": lunge, "orc.fsm": orc });
  await editor.rename("parts/lunge.fsm", "wind|up = 0.5", "delay");
  assert.equal(editor.text("parts/lunge.fsm"), lunge.replaceAll("windup", "delay"));
  assert.equal(editor.text("orc.fsm"), orc.replace("windup", "delay"));
});

test("a rename edits a script's unsaved text, and the script gets no diagnostics or formatting", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": guard, "guard.script": "expect Chase\n" });
  await editor.open("guard.script");
  await editor.replace("guard.script", "expect", "goto Chase\nexpect");
  await editor.rename("guard.fsm", "Cha|se = {", "Hunt");
  assert.equal(editor.text("guard.script"), "goto Hunt\nexpect Hunt\n");
  await editor.diagnostics("guard.script", 0);
  assert.deepEqual(await editor.format("guard.script"), []);
});

test("a name that is taken is refused", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": guard });
  await assert.rejects(editor.rename("guard.fsm", "Cha|se = {", "Patrol"), /Patrol/);
});

for (const { what, place, old, name } of [
  { what: "state", place: 'to = "Cha|se"', old: "Chase", name: "Hunt" },
  { what: "parameter", place: "hea|lth > 20", old: "health", name: "vigour" },
]) {
  const renamed = guard.replace(/\n.*/s, (code) => code.replaceAll(old, name));
  const remembered = new RegExp(`${name} = \\{[^{}]*formerly = "${old}"|${name} = \\{.*formerly = "${old}" \\},\n`);

  test(`a renamed ${what} gets \`formerly\` if the offer is taken`, async (t) => {
    const editor = await Editor.start(t, { "guard.fsm": guard });
    await editor.rename("guard.fsm", place, name);
    assert.equal(editor.text("guard.fsm"), renamed);
    await answerOffer(editor, "accept");
    assert.match(editor.text("guard.fsm"), remembered);
    await editor.diagnostics("guard.fsm", 0);
  });

  test(`a renamed ${what} keeps a fix for \`formerly\` if the offer is declined`, async (t) => {
    const editor = await Editor.start(t, { "guard.fsm": guard });
    await editor.rename("guard.fsm", place, name);
    await answerOffer(editor, "decline");
    const reminder = await editor.onlyDiagnostic("guard.fsm");
    assert.equal(reminder.severity, DiagnosticSeverity.Information);
    assert.deepEqual(reminder.range.start, editor.at("guard.fsm", `|${name} = {`).position);
    assert.equal(editor.text("guard.fsm"), renamed);

    await editor.fix("guard.fsm", reminder, /formerly/);
    assert.match(editor.text("guard.fsm"), remembered);
    await editor.diagnostics("guard.fsm", 0);
    assert.equal(editor.serverEdits, 0);
  });
}
