//! The answers of `ant-ide`, in the protocol's types.

use std::collections::BTreeMap;

use ant_core::analysis::Kind;
use ant_core::{Code, Severity};
use ant_ide::{Change, Class, Completion, CompletionKind, Highlight, Problem, Signature, Symbol};
use lsp_types as lsp;
use lsp_types::{CompletionItemKind, SymbolKind};

use super::capabilities::{Client, TOKEN_TYPES};
use super::documents::Documents;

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

/// With the version of each open document, a client refuses the edit if the user has typed since.
pub fn workspace_edit(changes: &[Change], documents: &Documents, client: &Client) -> lsp::WorkspaceEdit {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    changes
        .iter()
        .for_each(|change| by_file.entry(&change.location.path).or_default().push(text_edit(change)));
    let files = by_file
        .into_iter()
        .filter_map(|(path, edits)| Some((documents.uri(path)?, documents.version(path), edits)));
    if !client.versioned_edits {
        return lsp::WorkspaceEdit::new(files.map(|(uri, _, edits)| (uri, edits)).collect());
    }
    let files = files.map(|(uri, version, edits)| lsp::TextDocumentEdit {
        text_document: lsp::OptionalVersionedTextDocumentIdentifier { uri, version },
        edits: edits.into_iter().map(lsp::OneOf::Left).collect(),
    });
    lsp::WorkspaceEdit {
        document_changes: Some(lsp::DocumentChanges::Edits(files.collect())),
        ..Default::default()
    }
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
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
        }),
        code: Some(lsp::NumberOrString::String(problem.code.to_string())),
        source: Some("antsc".to_owned()),
        message: problem.message.clone(),
        related_information: Some(related.collect()),
        tags: is_dead_code.then(|| vec![lsp::DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    }
}

/// How each sort of name is shown in a menu, in an outline, and in the text.
fn kinds(kind: Kind) -> (CompletionItemKind, SymbolKind, &'static str) {
    match kind {
        Kind::Function => (CompletionItemKind::FUNCTION, SymbolKind::FUNCTION, "function"),
        Kind::Argument | Kind::BracketArgument => {
            (CompletionItemKind::VARIABLE, SymbolKind::VARIABLE, "parameter")
        }
        Kind::Const | Kind::Param => (CompletionItemKind::CONSTANT, SymbolKind::CONSTANT, "variable"),
        Kind::Def => (CompletionItemKind::VARIABLE, SymbolKind::VARIABLE, "macro"),
        Kind::Enum => (CompletionItemKind::ENUM, SymbolKind::ENUM, "enum"),
        Kind::Variant => (CompletionItemKind::ENUM_MEMBER, SymbolKind::ENUM_MEMBER, "enumMember"),
        Kind::Struct => (CompletionItemKind::STRUCT, SymbolKind::STRUCT, "struct"),
        Kind::Field => (CompletionItemKind::FIELD, SymbolKind::FIELD, "property"),
        Kind::Type => (CompletionItemKind::CLASS, SymbolKind::CLASS, "type"),
        Kind::Module => (CompletionItemKind::MODULE, SymbolKind::MODULE, "namespace"),
        Kind::Label => (CompletionItemKind::REFERENCE, SymbolKind::KEY, "label"),
        _ => (CompletionItemKind::VARIABLE, SymbolKind::VARIABLE, "variable"),
    }
}

pub fn markup(markdown: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: markdown }
}

fn documentation(text: Option<String>, client: &Client) -> Option<lsp::Documentation> {
    Some(match client.markdown_in_hovers {
        true => lsp::Documentation::MarkupContent(markup(ant_core::markdown::escape(&text?))),
        false => lsp::Documentation::String(text?),
    })
}

pub fn completion(
    item: Completion,
    rank: usize,
    word: ant_ide::Range,
    client: &Client,
) -> lsp::CompletionItem {
    let is_snippet = client.snippets && item.arguments.is_some_and(|count| count > 0);
    let text = match item.arguments {
        Some(0) => item.text + "()",
        _ if is_snippet => item.text.replace('\\', "\\\\").replace('$', "\\$") + "($0)",
        _ => item.text,
    };
    let origin = item.origin.map(|origin| format!("use {origin}"));
    lsp::CompletionItem {
        kind: Some(match item.kind {
            CompletionKind::Keyword => CompletionItemKind::KEYWORD,
            CompletionKind::File => CompletionItemKind::FILE,
            CompletionKind::Name(kind) => kinds(kind).0,
        }),
        label_details: (origin.clone().filter(|_| client.label_details))
            .map(|origin| lsp::CompletionItemLabelDetails { detail: None, description: Some(origin) }),
        detail: item
            .detail
            .map(|detail| origin.map_or(detail.clone(), |origin| format!("{origin}; {detail}"))),
        documentation: documentation(item.documentation, client),
        sort_text: Some(format!("{rank:05}")),
        filter_text: Some(item.label.clone()),
        insert_text_format: is_snippet.then_some(lsp::InsertTextFormat::SNIPPET),
        text_edit: Some(lsp::TextEdit::new(range(word), text).into()),
        additional_text_edits: item.import.map(|import| vec![text_edit(&import)]),
        label: item.label,
        ..Default::default()
    }
}

pub fn signature_help(signature: Signature, client: &Client) -> lsp::SignatureHelp {
    let column = |offset: usize| signature.text[..offset].encode_utf16().count() as u32;
    let arguments = signature.arguments.iter().map(|bytes| lsp::ParameterInformation {
        label: match client.argument_offsets {
            true => lsp::ParameterLabel::LabelOffsets([column(bytes.start), column(bytes.end)]),
            false => lsp::ParameterLabel::Simple(signature.text[bytes.clone()].to_owned()),
        },
        documentation: None,
    });
    let information = lsp::SignatureInformation {
        parameters: Some(arguments.collect()),
        label: signature.text,
        documentation: documentation(signature.documentation, client),
        active_parameter: None,
    };
    let active_parameter = Some(signature.active as u32);
    lsp::SignatureHelp { signatures: vec![information], active_signature: Some(0), active_parameter }
}

#[allow(deprecated, reason = "the type has no default for its old field")]
pub fn nested_symbol(symbol: Symbol) -> lsp::DocumentSymbol {
    lsp::DocumentSymbol {
        name: symbol.name,
        detail: Some(symbol.signature),
        kind: kinds(symbol.kind).1,
        tags: None,
        deprecated: None,
        range: range(symbol.range),
        selection_range: range(symbol.name_range),
        children: Some(symbol.children.into_iter().map(nested_symbol).collect()),
    }
}

#[allow(deprecated, reason = "the type has no default for its old field")]
pub fn flat_symbol(symbol: Symbol, uri: lsp::Url) -> lsp::SymbolInformation {
    lsp::SymbolInformation {
        name: symbol.name,
        kind: kinds(symbol.kind).1,
        tags: None,
        deprecated: None,
        location: lsp::Location::new(uri, range(symbol.range)),
        container_name: None,
    }
}

/// Each is placed from the one before it.
pub fn semantic_tokens(highlights: &[Highlight]) -> Vec<lsp::SemanticToken> {
    let mut last = ant_ide::Position::default();
    let token = |highlight: &Highlight| {
        let (ant_ide::Range { start, end }, class) = (highlight.range, highlight.class);
        let before = std::mem::replace(&mut last, start);
        let name = match class {
            Class::Keyword => "keyword",
            Class::Number => "number",
            Class::Text => "string",
            Class::Comment | Class::Documentation => "comment",
            Class::Name(kind) => kinds(kind).2,
        };
        let is_constant = matches!(class, Class::Name(Kind::Const | Kind::Param));
        // In the order of the legend.
        let modifiers =
            [highlight.is_declaration, highlight.is_standard, is_constant, class == Class::Documentation];
        lsp::SemanticToken {
            delta_line: start.line - before.line,
            delta_start: if start.line == before.line { start.column - before.column } else { start.column },
            length: end.column - start.column,
            token_type: TOKEN_TYPES.iter().position(|known| *known == name).expect("the legend has it")
                as u32,
            token_modifiers_bitset: (0..).zip(modifiers).map(|(bit, is_set)| u32::from(is_set) << bit).sum(),
        }
    };
    highlights.iter().map(token).collect()
}
