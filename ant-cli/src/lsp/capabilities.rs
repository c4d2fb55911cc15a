//! What the server offers, and what its client can take.

use lsp_types::request::{CodeLensRefresh, InlayHintRefreshRequest, Request, SemanticTokensRefresh};
use lsp_types::{ClientCapabilities, TextDocumentSyncKind};
use serde_json::{Value, json};

pub const TOKEN_TYPES: &[&str] = &[
    "keyword",
    "number",
    "string",
    "comment",
    "function",
    "parameter",
    "variable",
    "macro",
    "enum",
    "enumMember",
    "struct",
    "property",
    "type",
    "namespace",
    "label",
];
const TOKEN_MODIFIERS: [&str; 4] = ["declaration", "defaultLibrary", "readonly", "documentation"];

pub fn offered() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::FULL, "save": true },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": [".", ":", "!", "'", "\"", "/"] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "definitionProvider": true,
        "typeDefinitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "codeLensProvider": {},
        "inlayHintProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "foldingRangeProvider": true,
        "documentFormattingProvider": true,
        "semanticTokensProvider": {
            "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS },
            "full": true,
        },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

pub struct Client {
    pub markdown_in_hovers: bool,
    pub snippets: bool,
    pub label_details: bool,
    pub argument_offsets: bool,
    pub nested_symbols: bool,
    pub versioned_edits: bool,
    /// The requests by which it can be told to ask again.
    pub refreshes: Vec<&'static str>,
}

impl Client {
    pub fn new(capabilities: &ClientCapabilities) -> Self {
        let capabilities = json!(capabilities);
        let has = |path: &str| capabilities.pointer(path) == Some(&Value::Bool(true));
        let formats = capabilities.pointer("/textDocument/hover/contentFormat").and_then(Value::as_array);
        let refreshes = [
            ("codeLens", CodeLensRefresh::METHOD),
            ("inlayHint", InlayHintRefreshRequest::METHOD),
            ("semanticTokens", SemanticTokensRefresh::METHOD),
        ];
        Client {
            markdown_in_hovers: formats.is_some_and(|formats| formats.contains(&json!("markdown"))),
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            label_details: has("/textDocument/completion/completionItem/labelDetailsSupport"),
            argument_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            refreshes: (refreshes.into_iter())
                .filter_map(|(feature, method)| {
                    has(&format!("/workspace/{feature}/refreshSupport")).then_some(method)
                })
                .collect(),
        }
    }
}
