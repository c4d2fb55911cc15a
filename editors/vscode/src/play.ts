// Runs `antsc run` or `antsc view` on the open colony.

import { type ChildProcess, spawn } from "node:child_process";
import { basename, dirname } from "node:path";
import { createInterface } from "node:readline";
import * as vscode from "vscode";
import { findAntsc } from "./antsc";

type Command = "run" | "view";

const CTRL_C = "\x03";

/** The latest terminal of each command. Closing a terminal ends its process. */
const terminals = new Map<Command, vscode.Terminal>();

export async function play(command: Command): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.scheme !== "file") {
    void vscode.window.showErrorMessage("Open a colony that has been saved to a file first.");
    return;
  }
  const antsc = await findAntsc();
  if (antsc === undefined) return;
  for (const document of vscode.workspace.textDocuments) {
    const mayBeRead = document === editor.document || document.languageId === "antlang";
    const needsSaving = mayBeRead && document.isDirty && !document.isUntitled;
    if (needsSaving && !(await document.save())) return;
  }

  const file = editor.document.uri.fsPath;
  const extraArgs = vscode.workspace.getConfiguration("antlang").get<string[]>("matchArguments", []);
  const args = [command, file + macroAtCursor(editor), ...extraArgs];
  if (command === "view") args.push("--no-open");
  const start = () => {
    const child = spawn(antsc, args, { cwd: dirname(file), env: { ...process.env, CLICOLOR_FORCE: "1" } });
    if (command === "view") {
      createInterface(child.stdout).once("line", (url) => void openPage(vscode.Uri.parse(url)));
    }
    return child;
  };
  terminals.get(command)?.dispose();
  const terminal = vscode.window.createTerminal({
    name: `antsc ${command} ${basename(file)}`,
    pty: processTerminal(start),
  });
  terminals.set(command, terminal);
  terminal.show(true);
}

export function stopPlaying(): void {
  terminals.forEach((terminal) => terminal.dispose());
}

/** Opens the viewer through VS Code, which can forward the port of a remote machine. */
async function openPage(page: vscode.Uri): Promise<void> {
  if (vscode.env.uiKind === vscode.UIKind.Web) {
    // code-server drops the path when it converts an address, and the path holds the viewer's secret.
    page = vscode.Uri.joinPath(await vscode.env.asExternalUri(page.with({ path: "/" })), page.path);
  }
  await vscode.env.openExternal(page);
}

/**
 * Returns the `:LINE` suffix that tells `antsc` which macro of a Rust file to play. That is the last macro that starts
 * on or before the cursor's line, or else the first macro. Other files need no suffix.
 */
function macroAtCursor({ document, selection }: vscode.TextEditor): string {
  if (document.languageId !== "rust") return "";
  const lines = brainOffsets(document.getText()).map((offset) => document.positionAt(offset).line);
  const line = lines.filter((line) => line <= selection.active.line).pop() ?? lines[0];
  return line === undefined ? "" : `:${line + 1}`;
}

/** Returns the offset after the opening bracket of each brain in a Rust file. */
function brainOffsets(text: string): number[] {
  // The pattern also matches line comments, so that a macro inside a comment is skipped.
  const calls = text.matchAll(/\/\/.*|\b(ant|include_ant|ant_program)!\s*[{([]/g);
  return [...calls].flatMap((call) => {
    const start = call.index + call[0].length;
    if (call[1] === "ant_program") return programOffsets(text, start);
    return call[1] ? [start] : [];
  });
}

/** Returns the offset after the brace of each `name { ... }` in the `ant_program!` whose contents begin at `start`. */
function programOffsets(text: string, start: number): number[] {
  const offsets = [];
  let depth = 0;
  for (const token of text.slice(start).matchAll(/\/\/.*|"(?:[^"\\]|\\.)*"|[{}()[\]]/g)) {
    if (token[0] === "{" && depth === 0) offsets.push(start + token.index + 1);
    if (["{", "(", "["].includes(token[0])) depth += 1;
    if (["}", ")", "]"].includes(token[0])) depth -= 1;
    if (depth < 0) break;
  }
  return offsets;
}

/** Shows a process's output in a terminal. A task is not used, because VS Code expands `${...}` in its file names. */
function processTerminal(start: () => ChildProcess): vscode.Pseudoterminal {
  const output = new vscode.EventEmitter<string>();
  const write = (text: string) => output.fire(text.replaceAll("\n", "\r\n"));
  let child: ChildProcess | undefined;
  return {
    onDidWrite: output.event,
    open() {
      child = start().on("error", (error) => write(`${error.message}\n`));
      for (const stream of [child.stdout, child.stderr]) stream?.setEncoding("utf8").on("data", write);
    },
    handleInput(keys) {
      if (keys === CTRL_C) child?.kill();
    },
    close: () => void child?.kill(),
  };
}
