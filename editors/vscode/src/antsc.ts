// Finds the `antsc` program.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import which from "which";

const INSTALL = "`cargo install --locked --path ant-cli` in the project's folder";

/** Returns the path of `antsc`. If it is missing or too old, shows the user an error that says what to do. */
export async function findAntsc(): Promise<string | undefined> {
  const name = vscode.workspace.getConfiguration("antlang").get<string>("path") || "antsc";
  // An editor that was started from the desktop may not have the shell's PATH.
  const cargoBin = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "bin");
  const path = await which(name, { path: `${process.env.PATH ?? ""}${delimiter}${cargoBin}`, nothrow: true });
  if (path === null) {
    void showPathError(`Cannot find the program ${name}. Install it with ${INSTALL}, or set its path.`);
    return undefined;
  }
  try {
    await promisify(execFile)(path, ["help", "lsp"], { timeout: 30_000 });
    return path;
  } catch {
    void showPathError(
      `${path} has no language server. Install a newer one with ${INSTALL}, or set its path.`,
    );
    return undefined;
  }
}

async function showPathError(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Set the Path")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "antlang.path");
  }
}
