// The extension's entry point, which registers its commands and starts the language server when it is needed.

import * as vscode from "vscode";
import { play, stopPlaying } from "./play";
import { Server } from "./server";

let server: Server;

export function activate(context: vscode.ExtensionContext): void {
  const { commands, window, workspace } = vscode;
  server = new Server();
  workspace.textDocuments.forEach((document) => server.startFor(document));
  context.subscriptions.push(
    workspace.onDidOpenTextDocument((document) => server.startFor(document)),
    workspace.onDidChangeTextDocument(({ document }) => server.startFor(document)),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("antlang.path")) server.restart();
    }),
    commands.registerCommand("antlang.run", () => play("run")),
    commands.registerCommand("antlang.view", () => play("view")),
    commands.registerCommand("antlang.restart", () => server.restart()),
    commands.registerCommand("antlang.formatMacros", async () => {
      if (window.activeTextEditor) await server.formatMacros(window.activeTextEditor.document);
    }),
  );
}

export function deactivate(): Promise<void> {
  stopPlaying();
  return server.stop();
}
