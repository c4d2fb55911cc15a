//! Converts between the types of `ant-ide` and those of the protocol. Each function is named for what it returns,
//! except that `from_*` converts from the protocol.

use std::collections::BTreeMap;

use ant_core::analysis::Kind;
use ant_core::{Code, Severity};
use ant_ide::{Change, Class, Completion, CompletionKind, Highlight, Problem, Signature, Symbol};
use gen_lsp_types as lsp;
use gen_lsp_types::{CompletionItemKind, SymbolKind};

use crate::capabilities::{ClientFeatures, TOKEN_TYPES};
use crate::documents::Documents;

pub fn from_position(position: lsp::Position) -> ant_ide::Position {
    ant_ide::Position { line: position.line, column: position.character }
}

pub fn from_range(range: lsp::Range) -> ant_ide::Range {
    ant_ide::Range { start: from_position(range.start), end: from_position(range.end) }
}

pub fn position(position: ant_ide::Position) -> lsp::Position {
    lsp::Position::new(position.line, position.column)
}

pub fn range(range: ant_ide::Range) -> lsp::Range {
    lsp::Range::new(position(range.start), position(range.end))
}

pub fn location(location: &ant_ide::Location, documents: &Documents) -> Option<lsp::Location> {
    Some(lsp::Location::new(documents.uri(&location.path)?, range(location.range)))
}

pub fn text_edit(change: &Change) -> lsp::TextEdit {
    lsp::TextEdit::new(range(change.location.range), change.text.clone())
}

/// Groups changes by file. If the client supports it, each open document's version is included, so that the client
/// refuses the edit when the user has typed since.
pub fn workspace_edit(
    changes: &[Change],
    documents: &Documents,
    client: &ClientFeatures,
) -> lsp::WorkspaceEdit {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for change in changes {
        by_file.entry(&change.location.path).or_default().push(text_edit(change));
    }
    let files = by_file
        .into_iter()
        .filter_map(|(path, edits)| Some((documents.uri(path)?, documents.version(path), edits)));
    if !client.versioned_edits {
        let changes = files.map(|(uri, _, edits)| (uri, edits)).collect();
        return lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() };
    }
    let document_changes = files.map(|(uri, version, edits)| {
        lsp::DocumentChange::TextDocumentEdit(lsp::TextDocumentEdit {
            text_document: lsp::OptionalVersionedTextDocumentIdentifier {
                version,
                text_document_identifier: lsp::TextDocumentIdentifier { uri },
            },
            edits: edits.into_iter().map(lsp::Edit::TextEdit).collect(),
        })
    });
    lsp::WorkspaceEdit { document_changes: Some(document_changes.collect()), ..Default::default() }
}

pub fn diagnostic(problem: &Problem, documents: &Documents) -> lsp::Diagnostic {
    let related = problem.related.iter().filter_map(|(place, message)| {
        Some(lsp::DiagnosticRelatedInformation {
            location: location(place, documents)?,
            message: message.clone(),
        })
    });
    let is_dead_code = matches!(problem.code, Code::UnusedName | Code::Unreachable);
    lsp::Diagnostic {
        range: range(problem.range),
        severity: Some(match problem.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
        }),
        code: Some(lsp::Code::String(problem.code.to_string())),
        source: Some("antsc".to_owned()),
        message: problem.message.clone().into(),
        related_information: Some(related.collect()),
        tags: is_dead_code.then(|| vec![lsp::DiagnosticTag::Unnecessary]),
        ..Default::default()
    }
}

/// Returns how a kind of name is shown: its completion kind, its symbol kind and its semantic token type.
fn presentation(kind: Kind) -> (CompletionItemKind, SymbolKind, &'static str) {
    match kind {
        Kind::Function => (CompletionItemKind::Function, SymbolKind::Function, "function"),
        Kind::Argument | Kind::BracketArgument => {
            (CompletionItemKind::Variable, SymbolKind::Variable, "parameter")
        }
        Kind::Const | Kind::Param => (CompletionItemKind::Constant, SymbolKind::Constant, "variable"),
        Kind::Def => (CompletionItemKind::Variable, SymbolKind::Variable, "macro"),
        Kind::Enum => (CompletionItemKind::Enum, SymbolKind::Enum, "enum"),
        Kind::Variant => (CompletionItemKind::EnumMember, SymbolKind::EnumMember, "enumMember"),
        Kind::Struct => (CompletionItemKind::Struct, SymbolKind::Struct, "struct"),
        Kind::Field => (CompletionItemKind::Field, SymbolKind::Field, "property"),
        Kind::Type => (CompletionItemKind::Class, SymbolKind::Class, "type"),
        Kind::Module => (CompletionItemKind::Module, SymbolKind::Module, "namespace"),
        Kind::Test => (CompletionItemKind::Method, SymbolKind::Method, "function"),
        Kind::Label => (CompletionItemKind::Reference, SymbolKind::Key, "label"),
        _ => (CompletionItemKind::Variable, SymbolKind::Variable, "variable"),
    }
}

pub fn markup(markdown: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: markdown }
}

fn documentation(text: String, client: &ClientFeatures) -> lsp::Documentation {
    if client.markdown_in_hovers {
        lsp::Documentation::MarkupContent(markup(ant_core::markdown::escape(&text)))
    } else {
        lsp::Documentation::String(text)
    }
}

/// Converts a completion that replaces the range `word`. The client sorts its menu by `rank`, lowest first.
pub fn completion(
    item: Completion,
    rank: usize,
    word: ant_ide::Range,
    client: &ClientFeatures,
) -> lsp::CompletionItem {
    let is_snippet = client.snippets && item.arguments.is_some_and(|count| count > 0);
    let text = match item.arguments {
        Some(0) => item.text + "()",
        _ if is_snippet => item.text.replace('\\', "\\\\").replace('$', "\\$") + "($0)",
        _ => item.text,
    };
    let kind = match item.kind {
        CompletionKind::Keyword => CompletionItemKind::Keyword,
        CompletionKind::File => CompletionItemKind::File,
        CompletionKind::Name(kind) => presentation(kind).0,
    };
    let use_line = item.origin.map(|origin| format!("use {origin}"));
    let detail = match (&use_line, item.detail) {
        (Some(use_line), Some(detail)) => Some(format!("{use_line}; {detail}")),
        (_, detail) => detail,
    };
    let label_details = use_line
        .filter(|_| client.label_details)
        .map(|use_line| lsp::CompletionItemLabelDetails { detail: None, description: Some(use_line) });
    lsp::CompletionItem {
        kind: Some(kind),
        label_details,
        detail,
        documentation: item.documentation.map(|text| documentation(text, client)),
        sort_text: Some(format!("{rank:05}")),
        filter_text: Some(item.label.clone()),
        insert_text_format: is_snippet.then_some(lsp::InsertTextFormat::Snippet),
        text_edit: Some(lsp::TextEdit::new(range(word), text).into()),
        additional_text_edits: item.import.map(|import| vec![text_edit(&import)]),
        label: item.label,
        ..Default::default()
    }
}

pub fn signature_help(signature: Signature, client: &ClientFeatures) -> lsp::SignatureHelp {
    let column = |offset: usize| signature.text[..offset].encode_utf16().count() as u32;
    let arguments = signature.arguments.iter().map(|bytes| lsp::ParameterInformation {
        label: if client.argument_offsets {
            lsp::ParameterInformationLabel::Tuple((column(bytes.start), column(bytes.end)))
        } else {
            lsp::ParameterInformationLabel::String(signature.text[bytes.clone()].to_owned())
        },
        documentation: None,
    });
    let information = lsp::SignatureInformation {
        parameters: Some(arguments.collect()),
        label: signature.text,
        documentation: signature.documentation.map(|text| documentation(text, client)),
        active_parameter: None,
    };
    let active_parameter = Some(lsp::ActiveParameter::Int(signature.active as u32));
    lsp::SignatureHelp { signatures: vec![information], active_signature: Some(0), active_parameter }
}

#[allow(deprecated, reason = "the type has no default, so its deprecated field must be named")]
pub fn nested_symbol(symbol: Symbol) -> lsp::DocumentSymbol {
    lsp::DocumentSymbol {
        name: symbol.name,
        detail: Some(symbol.signature),
        kind: presentation(symbol.kind).1,
        tags: None,
        deprecated: None,
        range: range(symbol.range),
        selection_range: range(symbol.name_range),
        children: Some(symbol.children.into_iter().map(nested_symbol).collect()),
    }
}

#[allow(deprecated, reason = "the type has no default, so its deprecated field must be named")]
pub fn flat_symbol(symbol: Symbol, uri: lsp::Uri) -> lsp::SymbolInformation {
    lsp::SymbolInformation {
        deprecated: None,
        location: lsp::Location::new(uri, range(symbol.range)),
        base_symbol_information: lsp::BaseSymbolInformation {
            name: symbol.name,
            kind: presentation(symbol.kind).1,
            tags: None,
            container_name: None,
        },
    }
}

/// Converts highlights that are in order. The protocol gives each token's position relative to the previous token.
pub fn semantic_tokens(highlights: &[Highlight]) -> Vec<lsp::SemanticToken> {
    let mut tokens = Vec::new();
    let mut previous = ant_ide::Position::default();
    for highlight in highlights {
        let ant_ide::Range { start, end } = highlight.range;
        tokens.push(lsp::SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: if start.line == previous.line {
                start.column - previous.column
            } else {
                start.column
            },
            length: end.column - start.column,
            token_type: token_type(highlight.class),
            token_modifiers_bitset: token_modifiers(highlight),
        });
        previous = start;
    }
    tokens
}

fn token_type(class: Class) -> u32 {
    let name = match class {
        Class::Keyword => "keyword",
        Class::Number => "number",
        Class::String => "string",
        Class::Comment | Class::Documentation => "comment",
        Class::Name(kind) => presentation(kind).2,
    };
    TOKEN_TYPES.iter().position(|known| *known == name).expect("the legend has every token type") as u32
}

fn token_modifiers(highlight: &Highlight) -> u32 {
    let is_constant = matches!(highlight.class, Class::Name(Kind::Const | Kind::Param));
    let is_documentation = highlight.class == Class::Documentation;
    // The order is that of `TOKEN_MODIFIERS`.
    let modifiers = [highlight.is_declaration, highlight.is_standard, is_constant, is_documentation];
    (0..).zip(modifiers).map(|(bit, is_set)| u32::from(is_set) << bit).sum()
}
