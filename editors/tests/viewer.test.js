// "Open in the Viewer", with the real `fsm view` and a mock of the `vscode` module.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { compileFunction } from "node:vm";
import { buildSync } from "esbuild";
import { URI } from "vscode-uri";
import { until } from "./editor.js";
import { guard } from "./machines.js";

/**
 * @typedef {{ open(file: URI): Promise<void>, dispose(): void }} Viewers
 * @param {object} vscode
 * @returns {new (log: object, listMachineFiles: () => Promise<URI[]>) => Viewers}
 */
function loadViewers(vscode) {
  const entryPoints = [join(import.meta.dirname, "../vscode/src/viewers.ts")];
  const { outputFiles } = buildSync({ entryPoints, bundle: true, write: false, platform: "node", external: ["vscode"] });
  const [module, require] = [{ exports: { Viewers: undefined } }, createRequire(import.meta.url)];
  const evaluate = compileFunction(outputFiles[0]?.text ?? "", ["module", "require"]);
  evaluate(module, (/** @type {string} */ name) => (name === "vscode" ? vscode : require(name)));
  return module.exports.Viewers ?? assert.fail("viewers.ts does not export Viewers");
}

test("a remote viewer opens with its secret, after the machine and its parts are saved", async (t) => {
  const directory = mkdtempSync(join(tmpdir(), "fsm-viewer-test-"));
  t.after(() => rmSync(directory, { recursive: true }));
  const getUri = (/** @type {string} */ name) => URI.file(join(directory, name));
  writeFileSync(getUri("guard.fsm").fsPath, guard);

  /** @type {Record<"saved" | "opened" | "shown" | "copied", string[]>} */
  const { saved, opened, shown, copied } = { saved: [], opened: [], shown: [], copied: [] };
  const Viewers = loadViewers({
    Uri: URI,
    workspace: {
      getConfiguration: () => ({ get: () => process.env.FSM }),
      textDocuments: ["guard.fsm", "part.json", "other.fsm"].map((name) => ({ uri: getUri(name), isDirty: true, save: () => saved.push(name) })),
    },
    window: { showInformationMessage: (/** @type {string} */ message) => shown.push(message) },
    env: {
      remoteName: "code-server",
      // Like code-server, which keeps only the port.
      asExternalUri: (/** @type {URI} */ uri) => URI.parse(`http://localhost:8080/proxy/${uri.authority.split(":")[1]}/`),
      openExternal: (/** @type {URI} */ uri) => opened.push(uri.toString()),
      clipboard: { writeText: (/** @type {string} */ text) => copied.push(text) },
    },
  });
  const viewers = new Viewers(console, async () => [getUri("part.json")]);
  t.after(() => viewers.dispose());
  await viewers.open(getUri("guard.fsm"));

  assert.deepEqual(saved, ["guard.fsm", "part.json"]);
  const [address, secret] = opened.join().split("#");
  assert.match(address ?? "", /^http:\/\/localhost:8080\/proxy\/\d+\/$/);
  assert.match(secret ?? "", /^\w{16,}$/);
  assert.deepEqual(shown, [`The viewer is running at ${address}`]);
  await until(() => copied.length > 0, () => "the address was not copied");
  assert.deepEqual(copied, opened);
});
