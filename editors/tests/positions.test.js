// Columns count UTF-16 units, so each face is two, a tab is one, and neither is its length in bytes or on the screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as lsp from "vscode-languageserver-protocol";
import { Editor } from "./editor.js";
import { guard } from "./machines.js";

for (const [name, end] of Object.entries({ LF: "\n", CRLF: "\r\n", CR: "\r" })) {
  const text = guard.replaceAll("        ", "\t--[[😀é😀]]\t").replaceAll("\n", end);

  test(`an edit, its error and the fix land in place with ${name}`, async (t) => {
    const editor = await Editor.start(t, { "guard.fsm": text });
    await editor.replace("guard.fsm", "health > 20", "helth > 20");
    const error = await editor.onlyDiagnostic("guard.fsm");
    assert.equal(editor.text("guard.fsm", error.range), "helth");
    await editor.fix("guard.fsm", error, /health/);
    assert.equal(editor.text("guard.fsm"), text);
  });

  test(`a definition, a hover and a rename land in place with ${name}`, async (t) => {
    const editor = await Editor.start(t, { "guard.fsm": text });
    const use = editor.at("guard.fsm", "|health > 20");
    const [definition] = [await editor.connection.sendRequest(lsp.DefinitionRequest.type, use)].flat();
    assert.ok(definition && "range" in definition);
    assert.deepEqual(definition.range.start, editor.at("guard.fsm", "|health = {").position);

    const hover = await editor.connection.sendRequest(lsp.HoverRequest.type, use);
    assert.match(JSON.stringify(hover?.contents), /\bint\b.*100/);

    await editor.rename("guard.fsm", "timeIn(|Chase)", "Hunt");
    assert.equal(editor.text("guard.fsm"), text.replace(/return.*/s, (code) => code.replaceAll("Chase", "Hunt")));
  });
}
