// Finds the `fsm` program, and tells the user what to do if it will not serve.
import { execFile, type ExecFileException } from "node:child_process";
import { homedir } from "node:os";
import { basename, isAbsolute, join } from "node:path";
import { commands, window, workspace } from "vscode";

/** Never the workspace, since Windows looks for a program in the working folder first. */
export const spawnOptions = { cwd: homedir(), windowsHide: true };

const INSTALL = 'run "cargo install --locked --path fsm-cli" in a checkout of the fsm library';
const PATIENCE_MS = 10_000;

/** The program, if it has this subcommand. If not, the user has been told. */
export async function findProgram(subcommand: "lsp" | "view"): Promise<string | undefined> {
  const program = configuredProgram();
  const failure = await new Promise<ExecFileException | null>((resolve) => {
    execFile(program, [subcommand, "--help"], { ...spawnOptions, timeout: PATIENCE_MS }, resolve);
  }).catch((error: ExecFileException) => error);
  if (!failure) return program;
  void complain(explain(failure, program, subcommand));
  return undefined;
}

function configuredProgram(): string {
  const path = workspace.getConfiguration("fsm").get<string>("path")?.trim() || "fsm";
  if (/^~[/\\]/.test(path)) return join(homedir(), path.slice(2));
  if (isAbsolute(path) || basename(path) === path) return path;
  // Even the user's own relative path must not reach a program that an untrusted workspace brings.
  const folder = workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  return join(folder ?? homedir(), path);
}

function explain(failure: ExecFileException, program: string, subcommand: string): string {
  if (failure.code === "ENOENT") {
    return `The program "${program}" was not found. To install it, ${INSTALL}. If you have it, set fsm.path to where it is.`;
  }
  // The exit code for arguments that it does not know.
  if (failure.code === 2) {
    return `The program "${program}" is too old: it has no "${subcommand}" command. To update it, ${INSTALL}.`;
  }
  return `The program "${program}" does not run. Check the setting fsm.path. ${failure.message}`;
}

async function complain(message: string): Promise<void> {
  const choice = await window.showErrorMessage(message, "Set the Path", "Try Again");
  if (choice === "Set the Path") await commands.executeCommand("workbench.action.openSettings", "fsm.path");
  if (choice === "Try Again") await commands.executeCommand("fsm.restart");
}
