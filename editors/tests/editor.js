// An editor without a window: runs `fsm lsp` on a new folder, through the protocol library of VS Code.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as lsp from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const FSM = process.env.FSM ?? assert.fail("FSM must name the program; .ci/editors sets it");
const PATIENCE_MS = 10_000;

/** @type {lsp.ClientCapabilities} */
const capabilities = {
  general: { positionEncodings: ["utf-16"] },
  window: { showMessage: {} },
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } },
  textDocument: {
    publishDiagnostics: { relatedInformation: true, versionSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
    rename: { prepareSupport: true },
  },
};

/**
 * Waits until `look` gives something.
 * @template T
 * @param {() => T | undefined | false} look
 * @param {() => string} complaint
 */
export async function until(look, complaint) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(5)) {
    const found = look();
    if (found) return found;
  }
  return assert.fail(complaint());
}

/**
 * By default a reader waits for the rest of a message on a timer that sets itself again, even after
 * `dispose`. A server that is killed in mid-message would then keep the process alive for ever.
 * @param {NodeJS.ReadableStream} stream
 */
function readerOf(stream) {
  const reader = new lsp.StreamMessageReader(stream);
  reader.partialMessageTimeout = 0;
  return reader;
}

export class Editor {
  /** @type {Map<string, TextDocument>} */
  #buffers = new Map();
  /** @type {Map<string, lsp.PublishDiagnosticsParams>} */
  #published = new Map();
  // The space must survive the trip through a URI.
  #folder = realpathSync(mkdtempSync(join(tmpdir(), "fsm editor-")));
  #incremental = false;
  server = spawn(FSM, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  connection = lsp.createProtocolConnection(readerOf(this.server.stdout), new lsp.StreamMessageWriter(this.server.stdin));
  /** @type {{ params: lsp.ShowMessageRequestParams, answer: (action: lsp.MessageActionItem | null) => void }[]} */
  questions = [];
  /** How often the server has edited of its own accord. */
  serverEdits = 0;

  /**
   * Writes the files and opens the first.
   * @param {import("node:test").TestContext} test
   * @param {Record<string, string>} files
   */
  static async start(test, files) {
    const editor = new Editor();
    test.after(() => editor.#dispose());
    for (const [name, text] of Object.entries(files)) editor.#write(name, text);
    await editor.#initialize();
    await editor.open(Object.keys(files)[0] ?? assert.fail("no files"));
    return editor;
  }

  async #initialize() {
    const { connection } = this;
    await once(this.server, "spawn");
    // Rejects the requests that a dead server would leave waiting.
    connection.onClose(() => connection.dispose());
    connection.onNotification(lsp.PublishDiagnosticsNotification.type, (params) => {
      this.#published.set(this.name(params.uri), params);
    });
    connection.onRequest(lsp.ShowMessageRequest.type, (params) => new Promise((answer) => this.questions.push({ params, answer })));
    connection.onRequest(lsp.ApplyWorkspaceEditRequest.type, async ({ edit }) => {
      await this.apply(edit);
      this.serverEdits++;
      return { applied: true };
    });
    connection.listen();
    const rootUri = this.uri("");
    const workspaceFolders = [{ uri: rootUri, name: "game" }];
    const result = await connection.sendRequest(lsp.InitializeRequest.type, { processId: process.pid, rootUri, workspaceFolders, capabilities });
    const sync = result.capabilities.textDocumentSync;
    this.#incremental = (typeof sync === "object" ? sync.change : sync) === lsp.TextDocumentSyncKind.Incremental;
    await connection.sendNotification(lsp.InitializedNotification.type, {});
  }

  #dispose() {
    this.connection.dispose();
    this.server.kill();
    rmSync(this.#folder, { recursive: true });
  }

  /** @param {string} name @param {string} text */
  #write(name, text) {
    const path = join(this.#folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }

  /** @param {string} name */
  #buffer(name) {
    return this.#buffers.get(name) ?? assert.fail(`${name} is not open`);
  }

  /** @param {string} name */
  uri(name) {
    return pathToFileURL(join(this.#folder, name)).href;
  }

  /** @param {string} uri */
  name(uri) {
    return relative(this.#folder, fileURLToPath(uri)).replaceAll("\\", "/");
  }

  /** @param {string} name @param {lsp.Range} [range] */
  text(name, range) {
    return this.#buffer(name).getText(range);
  }

  /**
   * The place of the `|` in a quotation of the file.
   * @param {string} name @param {string} quotation
   * @returns {lsp.TextDocumentPositionParams}
   */
  at(name, quotation) {
    const start = this.text(name).indexOf(quotation.replace("|", ""));
    assert.ok(start >= 0 && quotation.includes("|"), `${name} has no ${quotation}`);
    return { textDocument: { uri: this.uri(name) }, position: this.#buffer(name).positionAt(start + quotation.indexOf("|")) };
  }

  /** @param {string} name */
  async open(name) {
    const textDocument = { uri: this.uri(name), languageId: "fsm", version: 1, text: readFileSync(join(this.#folder, name), "utf8") };
    this.#buffers.set(name, TextDocument.create(textDocument.uri, "fsm", 1, textDocument.text));
    await this.connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
  }

  /** Closes without saving. @param {string} name */
  async close(name) {
    this.#buffers.delete(name);
    await this.connection.sendNotification(lsp.DidCloseTextDocumentNotification.type, { textDocument: { uri: this.uri(name) } });
  }

  /** @param {string} name @param {string} text */
  async changeOnDisk(name, text) {
    this.#write(name, text);
    /** @type {lsp.FileEvent[]} */
    const changes = [{ uri: this.uri(name), type: lsp.FileChangeType.Changed }];
    await this.connection.sendNotification(lsp.DidChangeWatchedFilesNotification.type, { changes });
  }

  /** @param {string} name @param {string} old @param {string} newText */
  async replace(name, old, newText) {
    const range = { start: this.at(name, `|${old}`).position, end: this.at(name, `${old}|`).position };
    await this.edit(name, [{ range, newText }]);
  }

  /** @param {string} name @param {lsp.TextEdit[]} edits */
  async edit(name, edits) {
    const buffer = this.#buffer(name);
    const text = TextDocument.applyEdits(buffer, edits);
    const textDocument = { uri: buffer.uri, version: buffer.version + 1 };
    // From the last to the first, so that no change moves the next.
    const ranged = edits.toSorted((a, b) => buffer.offsetAt(a.range.start) - buffer.offsetAt(b.range.start)).toReversed();
    const contentChanges = this.#incremental ? ranged.map(({ range, newText }) => ({ range, text: newText })) : [{ text }];
    TextDocument.update(buffer, [{ text }], textDocument.version);
    await this.connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, { textDocument, contentChanges });
  }

  /** Opens the files that it touches, and saves none. @param {lsp.WorkspaceEdit | null | undefined} edit */
  async apply(edit) {
    assert.ok(edit, "there is no edit");
    const changes =
      edit.documentChanges ?? Object.entries(edit.changes ?? {}).map(([uri, edits]) => ({ textDocument: { uri, version: null }, edits }));
    for (const change of changes) {
      assert.ok("edits" in change, "files are only edited");
      const name = this.name(change.textDocument.uri);
      if (!this.#buffers.has(name)) await this.open(name);
      assert.ok([null, this.#buffer(name).version].includes(change.textDocument.version), `the edit is for another version of ${name}`);
      await this.edit(name, change.edits.map((one) => ("newText" in one ? one : assert.fail("snippets were not asked for"))));
    }
  }

  /**
   * Waits until the buffer, as it is now, has this many diagnostics.
   * @param {string} name @param {number} count
   */
  diagnostics(name, count) {
    return until(
      () => {
        const latest = this.#published.get(name);
        return latest?.version === this.#buffer(name).version && latest.diagnostics.length === count && latest.diagnostics;
      },
      () => `expected ${count} diagnostics for\n${this.text(name)}\nbut the last were ${JSON.stringify(this.#published.get(name))}`,
    );
  }

  /** @param {string} name */
  async onlyDiagnostic(name) {
    return (await this.diagnostics(name, 1))[0] ?? assert.fail();
  }

  /** Applies the quick fix with this title. @param {string} name @param {lsp.Diagnostic} diagnostic @param {RegExp} title */
  async fix(name, diagnostic, title) {
    const params = { textDocument: { uri: this.uri(name) }, range: diagnostic.range, context: { diagnostics: [diagnostic] } };
    const actions = (await this.connection.sendRequest(lsp.CodeActionRequest.type, params)) ?? [];
    const action = actions.find((one) => title.test(one.title));
    assert.ok(action && "edit" in action, `no fix matches ${title} in ${JSON.stringify(actions)}`);
    assert.equal(action.kind, lsp.CodeActionKind.QuickFix);
    await this.apply(action.edit);
  }

  /** @param {string} name @param {string} quotation */
  async completions(name, quotation) {
    const answer = await this.connection.sendRequest(lsp.CompletionRequest.type, this.at(name, quotation));
    return Array.isArray(answer) ? answer : (answer?.items ?? []);
  }

  /** @param {string} name @param {string} quotation @param {string} newName */
  async rename(name, quotation, newName) {
    await this.apply(await this.connection.sendRequest(lsp.RenameRequest.type, { ...this.at(name, quotation), newName }));
  }

  /** @param {string} name */
  async format(name) {
    const params = { textDocument: { uri: this.uri(name) }, options: { tabSize: 4, insertSpaces: true } };
    const edits = (await this.connection.sendRequest(lsp.DocumentFormattingRequest.type, params)) ?? [];
    await this.edit(name, edits);
    return edits;
  }
}
