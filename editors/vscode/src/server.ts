// Runs `fsm lsp`.
import { type LogOutputChannel, Uri } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { findProgram, spawnOptions } from "./program";

export class Server {
  private client: LanguageClient | undefined;
  private queue = Promise.resolve();

  constructor(private readonly log: LogOutputChannel) {}

  /** The machine's file and its parts. Empty if the server is not running. */
  async listMachineFiles(machine: Uri): Promise<Uri[]> {
    await this.queue;
    if (!this.client?.isRunning()) return [];
    const uris = await this.client.sendRequest<string[]>("fsm/machineFiles", { uri: machine.toString() });
    return uris.map((uri) => Uri.parse(uri));
  }

  restart(): Promise<void> {
    void this.stop();
    return this.enqueue(async () => {
      const command = await findProgram("lsp");
      if (!command) return;
      this.client = new LanguageClient(
        "fsm",
        "fsm",
        { command, args: ["lsp"], options: { cwd: spawnOptions.cwd } },
        {
          documentSelector: [
            { language: "fsm", scheme: "file" },
            { language: "fsm", scheme: "untitled" },
            // A rename edits scripts, so the server needs their unsaved text.
            { pattern: "**/*.script", scheme: "file" },
          ],
          initializationOptions: { suggestCommand: "editor.action.triggerSuggest" },
          outputChannel: this.log,
        },
      );
      await this.client.start();
    });
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      await client?.dispose();
    });
  }

  /** Restarts that overlapped would leave two servers. The client shows its own failures, so they are only logged. */
  private enqueue(work: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(work).catch((error: unknown) => this.log.error(String(error)));
    return this.queue;
  }
}
