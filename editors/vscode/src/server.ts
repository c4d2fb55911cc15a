// The client of `antsc lsp`.

import * as vscode from "vscode";
import {
  DocumentFormattingRequest,
  FoldingRangeRequest,
  LanguageClient,
  SemanticTokensRegistrationType,
  type StaticFeature,
} from "vscode-languageclient/node";
import { findAntsc } from "./antsc";

const ANT_FILES = ["file", "untitled"].map((scheme) => ({ scheme, language: "antlang" }));
const RUST_FILES = { scheme: "file", language: "rust" };

export class Server {
  private client: Promise<LanguageClient | undefined> | undefined;
  private readonly log = vscode.window.createOutputChannel("antsc", { log: true });

  /** Starts the server for the first document that needs it, so that other Rust projects are not disturbed. */
  startFor(document: vscode.TextDocument): void {
    if (this.client) return;
    const hasMacro =
      document.languageId === "rust" &&
      /\b(ant|include_ant|ant_module|ant_program)!/.test(document.getText());
    if (document.languageId === "antlang" || hasMacro) this.client = this.start();
  }

  restart(): void {
    this.client = this.stop().then(() => this.start());
  }

  async stop(): Promise<void> {
    const client = await this.client;
    await client?.dispose().catch((error: Error) => this.log.error(error));
  }

  async formatMacros(document: vscode.TextDocument): Promise<void> {
    const client = await this.client;
    const version = document.version;
    const edits = await client?.sendRequest(DocumentFormattingRequest.type, {
      textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
      options: { tabSize: 4, insertSpaces: true },
    });
    const edit = new vscode.WorkspaceEdit();
    edit.set(document.uri, (await client?.protocol2CodeConverter.asTextEdits(edits)) ?? []);
    if (document.version === version) await vscode.workspace.applyEdit(edit);
  }

  private async start(): Promise<LanguageClient | undefined> {
    const command = await findAntsc();
    if (command === undefined) return undefined;
    const options = { documentSelector: [...ANT_FILES, RUST_FILES], outputChannel: this.log };
    const client = new LanguageClient("antlang", "antsc", { command, args: ["lsp"] }, options);
    // VS Code takes each of these features from only one extension, which in a Rust file must stay rust-analyzer.
    limitToAntFiles(client.getFeature(DocumentFormattingRequest.method));
    limitToAntFiles(client.getFeature(FoldingRangeRequest.method));
    limitToAntFiles(client.getFeature(SemanticTokensRegistrationType.method));
    // The client shows the user why it could not start.
    return client.start().then(
      () => client,
      () => undefined,
    );
  }
}

/** Registers a feature of the client for `.ant` files only. */
function limitToAntFiles(feature: Pick<StaticFeature, "initialize">): void {
  const initialize = feature.initialize.bind(feature);
  feature.initialize = (capabilities) => initialize(capabilities, ANT_FILES);
}
