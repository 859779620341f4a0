import assert from "node:assert/strict";
import { test } from "node:test";
import { DiagnosticSeverity } from "vscode-languageserver-protocol";
import { Editor } from "./editor.js";
import { guard, lunge, orc } from "./machines.js";

const misspelt = guard.replace('to = "Chase"', 'to = "Chace"');

test("an error shows on opening, and follows the unsaved text", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": misspelt });
  const state = await editor.onlyDiagnostic("guard.fsm");
  assert.equal(state.severity, DiagnosticSeverity.Error);
  assert.match(editor.text("guard.fsm", state.range), /^"?Chace"?$/);

  await editor.replace("guard.fsm", "Chace", "Chase");
  await editor.diagnostics("guard.fsm", 0);

  await editor.replace("guard.fsm", "health > 20", "helth > 20");
  assert.equal(editor.text("guard.fsm", (await editor.onlyDiagnostic("guard.fsm")).range), "helth");
});

test("a warning has its name and its related place", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": guard.replace("distance > 9 and timeIn(Chase) > 2", "distance > 4") });
  const { severity, code, range, relatedInformation } = await editor.onlyDiagnostic("guard.fsm");
  assert.deepEqual([severity, code], [DiagnosticSeverity.Warning, "flicker"]);
  const places = [range, ...(relatedInformation ?? []).map(({ location }) => location.range)];
  assert.deepEqual(new Set(places.map(({ start }) => start.line)), new Set([7, 8]));
});

test("a part's buffer wins over the disk until it is closed", async (t) => {
  const editor = await Editor.start(t, { "orc.fsm": orc, "parts/lunge.fsm": lunge });
  await editor.diagnostics("orc.fsm", 0);
  await editor.open("parts/lunge.fsm");
  await editor.replace("parts/lunge.fsm", lunge, lunge.replaceAll("windup", "delay"));
  assert.match(editor.text("orc.fsm", (await editor.onlyDiagnostic("orc.fsm")).range), /windup/);
  await editor.close("parts/lunge.fsm");
  await editor.diagnostics("orc.fsm", 0);
});

test("a part that changes on the disk is read again", async (t) => {
  const editor = await Editor.start(t, { "orc.fsm": orc, "parts/lunge.fsm": lunge });
  await editor.diagnostics("orc.fsm", 0);
  await editor.changeOnDisk("parts/lunge.fsm", lunge.replaceAll("windup", "delay"));
  assert.match(editor.text("orc.fsm", (await editor.onlyDiagnostic("orc.fsm")).range), /windup/);
});

test("a fix gives the nearest name", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": misspelt });
  await editor.fix("guard.fsm", await editor.onlyDiagnostic("guard.fsm"), /Chase/);
  assert.equal(editor.text("guard.fsm"), guard);
});

test("a fix declares a missing parameter", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": guard.replace("health > 20", "health > 20 and alarmed") });
  await editor.fix("guard.fsm", await editor.onlyDiagnostic("guard.fsm"), /declare/i);
  assert.match(editor.text("guard.fsm"), /alarmed = "bool"/);
  await editor.diagnostics("guard.fsm", 0);
});

test("a fix allows a warning", async (t) => {
  const editor = await Editor.start(t, { "idle.fsm": "return { states = { Fight = {}, Flee = {} } }\n" });
  await editor.fix("idle.fsm", await editor.onlyDiagnostic("idle.fsm"), /allow/i);
  assert.match(editor.text("idle.fsm"), /Flee = \{ allow = (\{ )?"unreachable"/);
  await editor.diagnostics("idle.fsm", 0);
});
