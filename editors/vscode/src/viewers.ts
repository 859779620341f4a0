// Runs one `fsm view` for each file that is asked for, and opens its page.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Disposable, env, type LogOutputChannel, Uri, window, workspace } from "vscode";
import { findProgram, spawnOptions } from "./program";

export class Viewers implements Disposable {
  /** By file. A viewer that fails to start has no address. */
  private readonly addresses = new Map<string, Promise<string | undefined>>();
  private readonly ending = new AbortController();

  constructor(
    private readonly log: LogOutputChannel,
    private readonly listMachineFiles: (machine: Uri) => Promise<Uri[]>,
  ) {}

  async open(file: Uri | undefined): Promise<void> {
    if (file?.scheme !== "file") {
      void window.showErrorMessage("The viewer shows a machine on the disk. Open a .fsm file, or save this one first.");
      return;
    }
    if (!(await this.saveMachine(file))) return;

    const program = await findProgram("view");
    if (!program) return;
    if (!this.addresses.has(file.fsPath)) this.addresses.set(file.fsPath, this.start(program, file.fsPath));
    const address = await this.addresses.get(file.fsPath);
    if (!address) return;
    const isLocal = env.remoteName === undefined;
    const uri = isLocal ? Uri.parse(address) : await forwardPort(Uri.parse(address));
    void showAddress(uri);
    await env.openExternal(isLocal ? this.redirectTo(address) : uri);
  }

  /** Saves the machine and its parts, since the viewer reads the disk. Returns whether all were saved. */
  private async saveMachine(machine: Uri): Promise<boolean> {
    const uris = new Set([machine, ...(await this.listMachineFiles(machine))].map(String));
    const documents = workspace.textDocuments.filter(({ uri, isDirty }) => isDirty && uris.has(String(uri)));
    return (await Promise.all(documents.map((document) => document.save()))).every(Boolean);
  }

  /** A browser is given its address on a command line, where other users could read the secret. */
  private redirectTo(address: string): Uri {
    // Only this user can enter the folder.
    const folder = mkdtempSync(join(tmpdir(), "fsm-view-"));
    const file = join(folder, "viewer.html");
    writeFileSync(file, `<!doctype html><meta http-equiv="refresh" content="0; url=${encodeURI(address)}">`);
    this.ending.signal.addEventListener("abort", () => rmSync(folder, { recursive: true, force: true }));
    return Uri.file(file);
  }

  dispose(): void {
    this.ending.abort();
  }

  private start(program: string, path: string): Promise<string | undefined> {
    const { signal } = this.ending;
    const viewer = spawn(program, ["view", "--no-open", path], { ...spawnOptions, signal });
    let errors = "";
    viewer.stderr.setEncoding("utf8").on("data", (text: string) => (errors += text));
    viewer.on("error", (error) => (errors += `error: ${error.message}`));
    return new Promise((resolve) => {
      createInterface(viewer.stdout).once("line", resolve);
      viewer.on("close", (code) => {
        this.addresses.delete(path);
        resolve(undefined);
        if (code && !signal.aborted) void this.report(errors.trim() || `it ended with code ${code}`);
      });
    });
  }

  private async report(errors: string): Promise<void> {
    this.log.error(errors);
    const cause = errors.match(/^error.*/m)?.[0] ?? errors;
    if (await window.showErrorMessage(`The viewer failed: ${cause}`, "Show Details")) this.log.show();
  }
}

/** The fragment holds the secret, and code-server's `asExternalUri` drops it. */
async function forwardPort(uri: Uri): Promise<Uri> {
  return (await env.asExternalUri(uri.with({ fragment: "" }))).with({ fragment: uri.fragment });
}

/** For when the browser does not open. The secret goes only to the clipboard, not to the screen. */
async function showAddress(uri: Uri): Promise<void> {
  const message = `The viewer is running at ${uri.with({ fragment: "" }).toString(true)}`;
  if (await window.showInformationMessage(message, "Copy Address")) await env.clipboard.writeText(uri.toString(true));
}
