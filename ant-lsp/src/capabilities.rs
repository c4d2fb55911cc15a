//! The features that the server offers, and the optional features that its client supports.

use gen_lsp_types::{
    CodeLensRefreshRequest, InlayHintRefreshRequest, Request, SemanticTokensRefreshRequest,
    TextDocumentSyncKind,
};
use serde_json::{Value, json};

use crate::test_blocks::RUN_TESTS;

/// The legend of semantic tokens. A token's type is sent as an index into this list.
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
/// The modifiers of semantic tokens, in the order of their bits.
const TOKEN_MODIFIERS: [&str; 4] = ["declaration", "defaultLibrary", "readonly", "documentation"];

pub fn server_capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::Full, "save": true },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": [".", ":", "!", "'", "\"", "/"] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "definitionProvider": true,
        "typeDefinitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix", "source"] },
        "executeCommandProvider": { "commands": [RUN_TESTS] },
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

/// The optional features of the protocol that the client supports and the server uses.
pub struct ClientFeatures {
    pub markdown_in_hovers: bool,
    pub snippets: bool,
    pub label_details: bool,
    pub argument_offsets: bool,
    pub nested_symbols: bool,
    pub versioned_edits: bool,
    /// The methods of the requests that tell the client to fetch its lenses, hints or semantic tokens again.
    pub refresh_methods: Vec<&'static str>,
}

impl ClientFeatures {
    /// Reads only the capabilities that matter here, so that no other can be rejected as unknown or malformed.
    pub fn new(capabilities: &Value) -> Self {
        let has = |path: &str| capabilities.pointer(path) == Some(&Value::Bool(true));
        let formats = capabilities.pointer("/textDocument/hover/contentFormat").and_then(Value::as_array);
        let refresh_methods = [
            ("codeLens", CodeLensRefreshRequest::METHOD),
            ("inlayHint", InlayHintRefreshRequest::METHOD),
            ("semanticTokens", SemanticTokensRefreshRequest::METHOD),
        ];
        ClientFeatures {
            markdown_in_hovers: formats.is_some_and(|formats| formats.contains(&json!("markdown"))),
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            label_details: has("/textDocument/completion/completionItem/labelDetailsSupport"),
            argument_offsets: has(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            refresh_methods: refresh_methods
                .into_iter()
                .filter(|(feature, _)| has(&format!("/workspace/{feature}/refreshSupport")))
                .map(|(_, method)| method.as_str())
                .collect(),
        }
    }
}
