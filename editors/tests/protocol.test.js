import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import * as lsp from "vscode-languageserver-protocol";
import { Editor } from "./editor.js";
import { guard } from "./machines.js";

/** @param {Editor} editor */
async function assertServing(editor) {
  assert.ok((await editor.completions("guard.fsm", 'to = "|Chase"')).some(({ label }) => label === "Chase"));
}

test("a bad request gets its error, and the next one an answer", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": guard });
  await assert.rejects(editor.connection.sendRequest("fsm/nothing", {}), { code: lsp.ErrorCodes.MethodNotFound });
  await assert.rejects(editor.connection.sendRequest("textDocument/hover", { position: "here" }), { code: lsp.ErrorCodes.InvalidParams });
  await assertServing(editor);
});

test("after a bad notification and a message that is not JSON, a reopened file is served", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": guard });
  await editor.connection.sendNotification("textDocument/didChange", { textDocument: 7 });
  editor.server.stdin.write("Content-Length: 5\r\n\r\n{oops");
  await editor.close("guard.fsm");
  await editor.open("guard.fsm");
  await assertServing(editor);
});

test("there is nothing to say about a place beyond the end", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": guard });
  const beyond = { textDocument: { uri: editor.uri("guard.fsm") }, position: { line: 999, character: 999 } };
  assert.equal(await editor.connection.sendRequest(lsp.HoverRequest.type, beyond), null);
});

test("the server ends cleanly when asked", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": guard });
  const ended = once(editor.server, "exit");
  await editor.connection.sendRequest(lsp.ShutdownRequest.type);
  await editor.connection.sendNotification(lsp.ExitNotification.type);
  assert.deepEqual(await ended, [0, null]);
});

test("the server ends when the editor is gone", async (t) => {
  const editor = await Editor.start(t, { "guard.fsm": guard });
  await assertServing(editor);
  editor.server.stdin.end();
  const [, signal] = await once(editor.server, "exit");
  assert.equal(signal, null);
});
