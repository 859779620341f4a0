import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "./editor.js";

const untidy = "-- A 🚪.\nreturn {\n\tstates={\nShut={duration=1,next=\"Open\"},   -- for now\n  Open={ },\n},\n}\n";
const tidy = `-- A 🚪.
return {
    states = {
        Shut = { duration = 1, next = "Open" }, -- for now
        Open = {},
    },
}
`;

for (const [name, end] of Object.entries({ LF: "\n", CRLF: "\r\n" })) {
  test(`formatting keeps comments and ${name}, and settles at once`, async (t) => {
    const editor = await Editor.start(t, { "door.fsm": untidy.replaceAll("\n", end) });
    await editor.format("door.fsm");
    assert.equal(editor.text("door.fsm"), tidy.replaceAll("\n", end));
    assert.deepEqual(await editor.format("door.fsm"), []);
  });
}

test("formatting leaves a file with a syntax error alone", async (t) => {
  const editor = await Editor.start(t, { "door.fsm": untidy.replace("Open={ }", "Open={") });
  assert.deepEqual(await editor.format("door.fsm"), []);
});
