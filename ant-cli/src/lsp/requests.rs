//! Each request, as a call of one query.

use std::path::{Path, PathBuf};

use ant_core::wording::thousands;
use ant_ide::{Lens, Location, Position, Refusal, Workspace, identify};
use lsp_server::ErrorCode;
use lsp_types::request::*;
use lsp_types::{self as lsp, TextDocumentIdentifier, TextDocumentPositionParams};
use serde_json::{Value, json};

use super::disk::MAX_ENTRIES;
use super::session::Session;
use super::{convert, rustfmt};
use crate::rust_file::is_rust;

pub enum Unanswered {
    /// Ask again once a program has been measured.
    NotYet,
    Refused(ErrorCode, String),
}

impl From<Refusal> for Unanswered {
    fn from(refusal: Refusal) -> Self {
        Unanswered::Refused(ErrorCode::RequestFailed, format!("cannot rename: {refusal}"))
    }
}

type Answer<R> = Result<<R as Request>::Result, Unanswered>;

pub fn answer(session: &mut Session, request: &lsp_server::Request) -> Result<Value, Unanswered> {
    session.check_files_in_use();
    macro_rules! dispatch {
        ($($request:ty => $handler:ident,)*) => {
            match &*request.method {
                $(<$request>::METHOD => call::<$request>($handler, session, &request.params),)*
                other => Err(Unanswered::Refused(ErrorCode::MethodNotFound, format!("antsc has no `{other}`"))),
            }
        };
    }
    dispatch! {
        HoverRequest => hover,
        Completion => completion,
        SignatureHelpRequest => signature_help,
        GotoDefinition => definition,
        GotoTypeDefinition => type_definition,
        References => references,
        DocumentHighlightRequest => document_highlight,
        PrepareRenameRequest => prepare_rename,
        Rename => rename,
        CodeActionRequest => code_action,
        CodeLensRequest => code_lens,
        InlayHintRequest => inlay_hint,
        DocumentSymbolRequest => document_symbol,
        WorkspaceSymbolRequest => workspace_symbol,
        FoldingRangeRequest => folding_range,
        Formatting => formatting,
        SemanticTokensFullRequest => semantic_tokens,
    }
}

fn call<R: Request>(
    handler: fn(&mut Session, R::Params) -> Answer<R>,
    session: &mut Session,
    params: &Value,
) -> Result<Value, Unanswered> {
    let params = serde_json::from_value(params.clone())
        .map_err(|cause| Unanswered::Refused(ErrorCode::InvalidParams, cause.to_string()))?;
    Ok(json!(handler(session, params)?))
}

/// Asks a query about one place.
fn at<T>(
    session: &Session,
    place: &TextDocumentPositionParams,
    query: impl FnOnce(&Workspace, &Path, Position) -> T,
) -> T {
    query(&session.workspace, &path(session, &place.text_document), convert::from_position(place.position))
}

fn path(session: &Session, document: &TextDocumentIdentifier) -> PathBuf {
    session.documents.path(&document.uri)
}

/// With no answer, and not an empty one, a client turns to its other servers.
fn unless_empty<T>(items: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}

fn locations(session: &Session, places: impl IntoIterator<Item = Location>) -> Option<Vec<lsp::Location>> {
    unless_empty(places.into_iter().filter_map(|place| convert::location(&place, &session.documents)))
}

fn hover(session: &mut Session, params: lsp::HoverParams) -> Answer<HoverRequest> {
    Ok(at(session, &params.text_document_position_params, ant_ide::hover).map(|hover| lsp::Hover {
        contents: lsp::HoverContents::Markup(match session.client.markdown_in_hovers {
            true => convert::markup(hover.markdown()),
            false => lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: hover.text() },
        }),
        range: Some(convert::range(hover.range)),
    }))
}

fn completion(session: &mut Session, params: lsp::CompletionParams) -> Answer<Completion> {
    let found = at(session, &params.text_document_position, ant_ide::completions);
    // A `/` or a `"` also has other uses, in which no menu is wanted.
    let trigger = params.context.and_then(|context| context.trigger_character);
    let wants_files = matches!(trigger.as_deref(), Some("/" | "\""));
    Ok(found.map(|found| {
        let items =
            found.items.into_iter().filter(|item| !wants_files || item.kind == ant_ide::CompletionKind::File);
        let items = items
            .enumerate()
            .map(|(rank, item)| convert::completion(item, rank, found.range, &session.client));
        Vec::from_iter(items).into()
    }))
}

fn signature_help(session: &mut Session, params: lsp::SignatureHelpParams) -> Answer<SignatureHelpRequest> {
    let signature = at(session, &params.text_document_position_params, ant_ide::signature);
    Ok(signature.map(|signature| convert::signature_help(signature, &session.client)))
}

fn definition(session: &mut Session, params: lsp::GotoDefinitionParams) -> Answer<GotoDefinition> {
    Ok(locations(session, at(session, &params.text_document_position_params, ant_ide::definition))
        .map(Into::into))
}

fn type_definition(session: &mut Session, params: GotoTypeDefinitionParams) -> Answer<GotoTypeDefinition> {
    let found = at(session, &params.text_document_position_params, ant_ide::type_definition);
    Ok(locations(session, found).map(Into::into))
}

/// Searches the disk for programs that are new, unless the place is in Rust and so another server's.
fn search_for(session: &mut Session, place: &TextDocumentPositionParams) -> bool {
    let is_ours = !at(session, place, ant_ide::same_names).is_empty();
    if is_ours {
        session.search_disk();
    }
    is_ours
}

fn references(session: &mut Session, params: lsp::ReferenceParams) -> Answer<References> {
    search_for(session, &params.text_document_position);
    let all = at(session, &params.text_document_position, ant_ide::references).into_iter();
    let wanted = all.filter(|reference| params.context.include_declaration || !reference.is_declaration);
    Ok(locations(session, wanted.map(|reference| reference.location)))
}

fn document_highlight(
    session: &mut Session,
    params: lsp::DocumentHighlightParams,
) -> Answer<DocumentHighlightRequest> {
    let ranges = at(session, &params.text_document_position_params, ant_ide::same_names).into_iter();
    Ok(unless_empty(ranges.map(|range| lsp::DocumentHighlight { range: convert::range(range), kind: None })))
}

fn prepare_rename(session: &mut Session, params: TextDocumentPositionParams) -> Answer<PrepareRenameRequest> {
    let name = at(session, &params, ant_ide::prepare_rename)?;
    Ok(name.map(|name| lsp::PrepareRenameResponse::Range(convert::range(name))))
}

fn rename(session: &mut Session, params: lsp::RenameParams) -> Answer<Rename> {
    let refused =
        |cause| Err(Unanswered::Refused(ErrorCode::RequestFailed, format!("cannot rename: {cause}")));
    if search_for(session, &params.text_document_position)
        && let Some(folder) = &session.overlarge
    {
        let (folder, limit) = (folder.display(), thousands(MAX_ENTRIES));
        return refused(format!("{folder} has more than {limit} files to search, so open a smaller folder"));
    }
    let changes = at(session, &params.text_document_position, |workspace, path, position| {
        ant_ide::rename(workspace, path, position, &params.new_name)
    })?;
    if let Some(change) = changes.iter().find(|change| is_downloaded(&change.location.path)) {
        return refused(format!(
            "{} is part of a crate that Cargo has downloaded",
            change.location.path.display()
        ));
    }
    Ok(unless_empty(changes)
        .map(|changes| convert::workspace_edit(&changes, &session.documents, &session.client)))
}

/// Cargo leaves one of these files in each crate that it unpacks, checks out or vendors.
fn is_downloaded(file: &Path) -> bool {
    file.ancestors()
        .any(|folder| [".cargo-ok", ".cargo-checksum.json"].iter().any(|mark| folder.join(mark).exists()))
}

fn code_action(session: &mut Session, params: lsp::CodeActionParams) -> Answer<CodeActionRequest> {
    if params.context.only.is_some_and(|kinds| !kinds.contains(&lsp::CodeActionKind::QUICKFIX)) {
        return Ok(None);
    }
    let file = identify(&path(session, &params.text_document));
    let problems = ant_ide::diagnostics(&session.workspace).remove(&file).unwrap_or_default();
    let problems = problems.iter().filter(|problem| problem.range.touches(convert::from_range(params.range)));
    let fixes = problems.flat_map(|problem| problem.fixes.iter().map(move |fix| (problem, fix)));
    Ok(unless_empty(fixes.map(|(problem, fix)| {
        lsp::CodeActionOrCommand::CodeAction(lsp::CodeAction {
            title: fix.title.clone(),
            kind: Some(lsp::CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![convert::diagnostic(problem, &session.documents)]),
            edit: Some(convert::workspace_edit(&fix.changes, &session.documents, &session.client)),
            is_preferred: Some(fix.is_certain),
            ..Default::default()
        })
    })))
}

/// Only the programs of open documents are ever measured.
fn lenses(session: &Session, document: &TextDocumentIdentifier) -> Result<Vec<Lens>, Unanswered> {
    let file = identify(&path(session, document));
    match ant_ide::lenses(&session.workspace, &file) {
        None if session.documents.open.contains_key(&file) => Err(Unanswered::NotYet),
        lenses => Ok(lenses.unwrap_or_default()),
    }
}

fn code_lens(session: &mut Session, params: lsp::CodeLensParams) -> Answer<CodeLensRequest> {
    session.shows_lenses = true;
    let lenses = lenses(session, &params.text_document)?.into_iter().map(|lens| lsp::CodeLens {
        range: convert::range(lens.range),
        command: Some(lsp::Command::new(lens.text, String::new(), None)),
        data: None,
    });
    Ok(Some(lenses.collect()))
}

fn inlay_hint(session: &mut Session, params: lsp::InlayHintParams) -> Answer<InlayHintRequest> {
    let lenses = if session.shows_lenses { vec![] } else { lenses(session, &params.text_document)? };
    let wanted = lenses.into_iter().filter(|lens| lens.range.touches(convert::from_range(params.range)));
    let hints = wanted.map(|lens| lsp::InlayHint {
        position: convert::position(lens.range.end),
        label: lens.text.into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: Some(lens.is_total),
        data: None,
    });
    Ok(Some(hints.collect()))
}

fn document_symbol(
    session: &mut Session,
    params: lsp::DocumentSymbolParams,
) -> Answer<DocumentSymbolRequest> {
    let symbols = ant_ide::outline(&session.workspace, &path(session, &params.text_document)).into_iter();
    let uri = params.text_document.uri;
    Ok(Some(match session.client.nested_symbols {
        true => Vec::from_iter(symbols.map(convert::nested_symbol)).into(),
        false => Vec::from_iter(symbols.map(|symbol| convert::flat_symbol(symbol, uri.clone()))).into(),
    }))
}

fn workspace_symbol(
    session: &mut Session,
    params: lsp::WorkspaceSymbolParams,
) -> Answer<WorkspaceSymbolRequest> {
    // Catching up drops the programs that were analysed only for this.
    session.is_dirty = true;
    let symbols = ant_ide::search(&session.workspace, &params.query).into_iter();
    let symbols = symbols
        .filter_map(|(path, symbol)| Some(convert::flat_symbol(symbol, session.documents.uri(&path)?)));
    Ok(Some(lsp::WorkspaceSymbolResponse::Flat(symbols.collect())))
}

fn folding_range(session: &mut Session, params: lsp::FoldingRangeParams) -> Answer<FoldingRangeRequest> {
    // The line of the closing bracket stays in sight, since an `else` may follow on it.
    let folds = ant_ide::folds(&session.workspace, &path(session, &params.text_document)).into_iter();
    let folds = folds.map(|fold| lsp::FoldingRange {
        start_line: fold.start.line,
        end_line: fold.end.line - 1,
        ..Default::default()
    });
    Ok(unless_empty(folds.filter(|fold| fold.start_line < fold.end_line)))
}

/// Errors of syntax are shown already, and a message at each save would only be in the way.
fn formatting(session: &mut Session, params: lsp::DocumentFormattingParams) -> Answer<Formatting> {
    let file = path(session, &params.text_document);
    if session.options.rustfmt
        && is_rust(&file)
        && let Some(document) = session.documents.open.get(&identify(&file))
    {
        return rustfmt::format_with_macros(&file, &document.text).map(Some).map_err(|cause| {
            Unanswered::Refused(ErrorCode::RequestFailed, format!("cannot format with rustfmt: {cause}"))
        });
    }
    let changes = ant_ide::formatting(&session.workspace, &file);
    Ok(changes.ok().map(|changes| changes.iter().map(convert::text_edit).collect()))
}

fn semantic_tokens(
    session: &mut Session,
    params: lsp::SemanticTokensParams,
) -> Answer<SemanticTokensFullRequest> {
    let highlights = ant_ide::highlights(&session.workspace, &path(session, &params.text_document));
    let tokens = unless_empty(convert::semantic_tokens(&highlights));
    Ok(tokens.map(|data| lsp::SemanticTokens { result_id: None, data }.into()))
}
