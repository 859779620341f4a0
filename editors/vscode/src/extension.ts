// What VS Code calls: ties the commands and settings to the server and the viewers.
import { commands, type ExtensionContext, type Uri, window, workspace } from "vscode";
import { Server } from "./server";
import { Viewers } from "./viewers";

let server: Server | undefined;

export function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("fsm", { log: true });
  const current = (server = new Server(log));
  const viewers = new Viewers(log, (machine) => current.listMachineFiles(machine));
  context.subscriptions.push(
    log,
    viewers,
    commands.registerCommand("fsm.view", (file?: Uri) => viewers.open(file ?? window.activeTextEditor?.document.uri)),
    commands.registerCommand("fsm.restart", () => current.restart()),
    workspace.onDidGrantWorkspaceTrust(() => current.restart()),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("fsm.path")) void current.restart();
    }),
  );
  return current.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
