//! The handlers of the client's requests. Each handler calls a query of `ant-ide` and converts the result.

use std::path::{Path, PathBuf};

use ant_core::wording::thousands;
use ant_ide::{Lens, Location, Position, RenameError, Workspace, canonical_path, is_rust};
use gen_lsp_types::{
    self as lsp, LspRequestMethod, Request, TextDocumentIdentifier, TextDocumentPositionParams,
};
use lsp_server::ErrorCode;
use serde_json::{Value, json};

use crate::disk::MAX_ENTRIES;
use crate::documents::uri_in;
use crate::session::Session;
use crate::test_blocks::{self, execute};
use crate::{convert, rustfmt};

/// The reason why a request has no result.
pub enum RequestError {
    /// The request needs a compile or a run of Cargo that has not finished. The server retries it later.
    Pending,
    /// The request needs another program, or runs tests. The server calls this function on another thread, and sends its result.
    Deferred(Box<dyn FnOnce() -> Result<Value, String> + Send>),
    /// The client gets an error response with this code and message.
    Failed(ErrorCode, String),
}

impl From<RenameError> for RequestError {
    fn from(error: RenameError) -> Self {
        RequestError::Failed(ErrorCode::RequestFailed, format!("cannot rename: {error}"))
    }
}

type HandlerResult<R> = Result<<R as Request>::Result, RequestError>;

/// Returns the result of a request, as JSON.
pub fn handle(session: &mut Session, request: &lsp_server::Request) -> Result<Value, RequestError> {
    // The request's positions are in a text that is no longer the file's.
    if uri_in(&request.params["textDocument"]["uri"]).is_some_and(|uri| session.documents.is_superseded(&uri))
    {
        let message = "this file has been edited under another name".to_owned();
        return Err(RequestError::Failed(ErrorCode::ContentModified, message));
    }
    session.reload_files_in_use();
    session.workspace.take_used_waiting_program();
    let result = dispatch(session, request);
    // Code actions are for the problems that the client has been sent, and look at the programs of every open file.
    let is_complete = !session.workspace.take_used_waiting_program()
        || request.method == lsp::CodeActionRequest::METHOD.as_str();
    if is_complete { result } else { Err(RequestError::Pending) }
}

fn dispatch(session: &mut Session, request: &lsp_server::Request) -> Result<Value, RequestError> {
    macro_rules! dispatch {
        ($($request:ty => $handler:ident,)*) => {
            match LspRequestMethod::from(request.method.as_str()) {
                $(<$request>::METHOD => call::<$request>($handler, session, &request.params),)*
                other => Err(RequestError::Failed(ErrorCode::MethodNotFound, format!("antsc has no `{other}`"))),
            }
        };
    }
    dispatch! {
        lsp::HoverRequest => hover,
        lsp::CompletionRequest => completion,
        lsp::SignatureHelpRequest => signature_help,
        lsp::DefinitionRequest => definition,
        lsp::TypeDefinitionRequest => type_definition,
        lsp::ReferencesRequest => references,
        lsp::DocumentHighlightRequest => document_highlight,
        lsp::PrepareRenameRequest => prepare_rename,
        lsp::RenameRequest => rename,
        lsp::CodeActionRequest => code_action,
        lsp::CodeLensRequest => code_lens,
        lsp::ExecuteCommandRequest => execute,
        lsp::InlayHintRequest => inlay_hint,
        lsp::DocumentSymbolRequest => document_symbol,
        lsp::WorkspaceSymbolRequest => workspace_symbol,
        lsp::FoldingRangeRequest => folding_range,
        lsp::DocumentFormattingRequest => formatting,
        lsp::SemanticTokensRequest => semantic_tokens,
    }
}

fn call<R: Request>(
    handler: fn(&mut Session, R::Params) -> HandlerResult<R>,
    session: &mut Session,
    params: &Value,
) -> Result<Value, RequestError> {
    let params = serde_json::from_value(params.clone())
        .map_err(|cause| RequestError::Failed(ErrorCode::InvalidParams, cause.to_string()))?;
    Ok(json!(handler(session, params)?))
}

/// Runs a query at the document and position that a request names.
fn query_at<T>(
    session: &Session,
    place: &TextDocumentPositionParams,
    query: impl FnOnce(&Workspace, &Path, Position) -> T,
) -> T {
    query(&session.workspace, &path_of(session, &place.text_document), convert::from_position(place.position))
}

fn path_of(session: &Session, document: &TextDocumentIdentifier) -> PathBuf {
    session.documents.path(&document.uri)
}

/// Returns `None` in place of an empty list. A client asks its other servers only after a `null` result.
fn unless_empty<T>(items: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    let items: Vec<_> = items.into_iter().collect();
    if items.is_empty() { None } else { Some(items) }
}

fn locations(session: &Session, places: impl IntoIterator<Item = Location>) -> Option<Vec<lsp::Location>> {
    unless_empty(places.into_iter().filter_map(|place| convert::location(&place, &session.documents)))
}

fn hover(session: &mut Session, params: lsp::HoverParams) -> HandlerResult<lsp::HoverRequest> {
    let Some(hover) = query_at(session, &params.text_document_position_params, ant_ide::hover) else {
        return Ok(None);
    };
    let content = if session.client.markdown_in_hovers {
        convert::markup(hover.markdown())
    } else {
        lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: hover.text() }
    };
    Ok(Some(lsp::Hover { contents: content.into(), range: Some(convert::range(hover.range)) }))
}

fn completion(session: &mut Session, params: lsp::CompletionParams) -> HandlerResult<lsp::CompletionRequest> {
    let Some(mut found) = query_at(session, &params.text_document_position_params, ant_ide::completions)
    else {
        return Ok(None);
    };
    // Typing `/` or `"` should open a menu only in a file's name, and not in a division or a comment.
    let trigger = params.context.and_then(|context| context.trigger_character);
    if matches!(trigger.as_deref(), Some("/" | "\"")) {
        found.items.retain(|item| item.kind == ant_ide::CompletionKind::File);
    }
    let ranked = found.items.into_iter().enumerate();
    let items = ranked.map(|(rank, item)| convert::completion(item, rank, found.range, &session.client));
    Ok(Some(lsp::CompletionResponse::CompletionItemList(items.collect())))
}

fn signature_help(
    session: &mut Session,
    params: lsp::SignatureHelpParams,
) -> HandlerResult<lsp::SignatureHelpRequest> {
    let signature = query_at(session, &params.text_document_position_params, ant_ide::signature);
    Ok(signature.map(|signature| convert::signature_help(signature, &session.client)))
}

fn definition(session: &mut Session, params: lsp::DefinitionParams) -> HandlerResult<lsp::DefinitionRequest> {
    let found = query_at(session, &params.text_document_position_params, ant_ide::definition);
    Ok(locations(session, found).map(|list| lsp::Definition::LocationList(list).into()))
}

fn type_definition(
    session: &mut Session,
    params: lsp::TypeDefinitionParams,
) -> HandlerResult<lsp::TypeDefinitionRequest> {
    let found = query_at(session, &params.text_document_position_params, ant_ide::type_definition);
    Ok(locations(session, found).map(|list| lsp::Definition::LocationList(list).into()))
}

/// Rescans the disk for new programs that may use the name at `place`, and returns whether there is such a name. A
/// position in plain Rust code has none, so a request that is meant for rust-analyzer costs no rescan.
fn rescan_for_name(session: &mut Session, place: &TextDocumentPositionParams) -> bool {
    let is_ant_name = !query_at(session, place, ant_ide::references_in_file).is_empty();
    if is_ant_name {
        session.rescan();
    }
    is_ant_name
}

fn references(session: &mut Session, params: lsp::ReferenceParams) -> HandlerResult<lsp::ReferencesRequest> {
    rescan_for_name(session, &params.text_document_position_params);
    let all = query_at(session, &params.text_document_position_params, ant_ide::references).into_iter();
    let wanted = all.filter(|reference| params.context.include_declaration || !reference.is_declaration);
    Ok(locations(session, wanted.map(|reference| reference.location)))
}

fn document_highlight(
    session: &mut Session,
    params: lsp::DocumentHighlightParams,
) -> HandlerResult<lsp::DocumentHighlightRequest> {
    let ranges =
        query_at(session, &params.text_document_position_params, ant_ide::references_in_file).into_iter();
    Ok(unless_empty(ranges.map(|range| lsp::DocumentHighlight { range: convert::range(range), kind: None })))
}

fn prepare_rename(
    session: &mut Session,
    params: lsp::PrepareRenameParams,
) -> HandlerResult<lsp::PrepareRenameRequest> {
    let name = query_at(session, &params.text_document_position_params, ant_ide::prepare_rename)?;
    Ok(name.map(|name| lsp::PrepareRenameResult::Range(convert::range(name))))
}

fn rename(session: &mut Session, params: lsp::RenameParams) -> HandlerResult<lsp::RenameRequest> {
    let refused =
        |cause| Err(RequestError::Failed(ErrorCode::RequestFailed, format!("cannot rename: {cause}")));
    if rescan_for_name(session, &params.text_document_position_params)
        && let Some(folder) = session.oversized_folders.first()
    {
        let folder = folder.display();
        let limit = thousands(MAX_ENTRIES);
        return refused(format!("{folder} has more than {limit} files to search, so open a smaller folder"));
    }
    let changes = query_at(session, &params.text_document_position_params, |workspace, path, position| {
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

/// Returns whether a file is in a crate that Cargo has unpacked, checked out or vendored.
fn is_downloaded(file: &Path) -> bool {
    const MARKERS: [&str; 2] = [".cargo-ok", ".cargo-checksum.json"];
    file.ancestors().any(|folder| MARKERS.iter().any(|marker| folder.join(marker).exists()))
}

fn code_action(
    session: &mut Session,
    params: lsp::CodeActionParams,
) -> HandlerResult<lsp::CodeActionRequest> {
    let is_wanted = |kind| params.context.only.as_ref().is_none_or(|kinds| kinds.contains(&kind));
    let mut actions = Vec::new();
    if is_wanted(lsp::CodeActionKind::QuickFix) {
        actions.extend(quick_fixes(session, &params));
    }
    if is_wanted(lsp::CodeActionKind::Source) {
        actions.extend(test_blocks::actions(session, &params.text_document.uri, params.range));
    }
    Ok(unless_empty(actions))
}

fn quick_fixes(session: &Session, params: &lsp::CodeActionParams) -> Vec<lsp::CodeActionResponse> {
    let file = canonical_path(&path_of(session, &params.text_document));
    let problems = ant_ide::diagnostics(&session.workspace).remove(&file).unwrap_or_default();
    let problems = problems.iter().filter(|problem| problem.range.touches(convert::from_range(params.range)));
    let fixes = problems.flat_map(|problem| problem.fixes.iter().map(move |fix| (problem, fix)));
    let actions = fixes.map(|(problem, fix)| {
        lsp::CodeActionResponse::CodeAction(lsp::CodeAction {
            title: fix.title.clone(),
            kind: Some(lsp::CodeActionKind::QuickFix),
            diagnostics: Some(vec![convert::diagnostic(problem, &session.documents)]),
            edit: Some(convert::workspace_edit(&fix.changes, &session.documents, &session.client)),
            is_preferred: Some(fix.is_certain),
            ..Default::default()
        })
    });
    actions.collect()
}

/// Returns a document's lenses. A closed document does not wait for them, because only the programs of open documents
/// are compiled.
fn lenses(session: &Session, document: &TextDocumentIdentifier) -> Result<Vec<Lens>, RequestError> {
    let file = canonical_path(&path_of(session, document));
    match ant_ide::lenses(&session.workspace, &file) {
        None if session.documents.get(&file).is_some() => Err(RequestError::Pending),
        lenses => Ok(lenses.unwrap_or_default()),
    }
}

fn code_lens(session: &mut Session, params: lsp::CodeLensParams) -> HandlerResult<lsp::CodeLensRequest> {
    session.shows_lenses = true;
    let lenses = lenses(session, &params.text_document)?.into_iter().map(|lens| lsp::CodeLens {
        range: convert::range(lens.range),
        command: Some(lsp::Command { title: lens.text, ..Default::default() }),
        data: None,
    });
    Ok(Some(lenses.chain(test_blocks::lenses(session, &params.text_document.uri)).collect()))
}

fn inlay_hint(session: &mut Session, params: lsp::InlayHintParams) -> HandlerResult<lsp::InlayHintRequest> {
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
) -> HandlerResult<lsp::DocumentSymbolRequest> {
    let symbols = ant_ide::outline(&session.workspace, &path_of(session, &params.text_document)).into_iter();
    let uri = params.text_document.uri;
    if session.client.nested_symbols {
        let nested = symbols.map(convert::nested_symbol);
        Ok(Some(lsp::DocumentSymbolResponse::DocumentSymbolList(nested.collect())))
    } else {
        let flat = symbols.map(|symbol| convert::flat_symbol(symbol, uri.clone()));
        Ok(Some(lsp::DocumentSymbolResponse::SymbolInformationList(flat.collect())))
    }
}

fn workspace_symbol(
    session: &mut Session,
    params: lsp::WorkspaceSymbolParams,
) -> HandlerResult<lsp::WorkspaceSymbolRequest> {
    // The search analyses every known program. Marking the session dirty makes the server drop those analyses
    // afterwards.
    session.is_dirty = true;
    let symbols = ant_ide::search_symbols(&session.workspace, &params.query).into_iter();
    let symbols = symbols
        .filter_map(|(path, symbol)| Some(convert::flat_symbol(symbol, session.documents.uri(&path)?)));
    Ok(Some(lsp::WorkspaceSymbolResponse::SymbolInformationList(symbols.collect())))
}

fn folding_range(
    session: &mut Session,
    params: lsp::FoldingRangeParams,
) -> HandlerResult<lsp::FoldingRangeRequest> {
    // The line of the closing bracket stays visible, because an `else` may follow on that line.
    let folds = ant_ide::folds(&session.workspace, &path_of(session, &params.text_document)).into_iter();
    let folds = folds.map(|fold| lsp::FoldingRange {
        start_line: fold.start.line,
        end_line: fold.end.line - 1,
        ..Default::default()
    });
    Ok(unless_empty(folds.filter(|fold| fold.start_line < fold.end_line)))
}

/// Formats a document. A syntax error gives an empty result and no error response: it is already shown as a diagnostic,
/// and a message at each save would be in the way.
fn formatting(
    session: &mut Session,
    params: lsp::DocumentFormattingParams,
) -> HandlerResult<lsp::DocumentFormattingRequest> {
    let file = path_of(session, &params.text_document);
    if session.options.rustfmt
        && is_rust(&file)
        && let Some(document) = session.documents.get(&canonical_path(&file))
    {
        let text = document.text.clone();
        return Err(RequestError::Deferred(Box::new(move || {
            let edits = rustfmt::format_with_macros(&file, &text);
            edits.map(|edits| json!(edits)).map_err(|cause| format!("cannot format with rustfmt: {cause}"))
        })));
    }
    let changes = ant_ide::formatting(&session.workspace, &file);
    Ok(changes.ok().map(|changes| changes.iter().map(convert::text_edit).collect()))
}

fn semantic_tokens(
    session: &mut Session,
    params: lsp::SemanticTokensParams,
) -> HandlerResult<lsp::SemanticTokensRequest> {
    let highlights = ant_ide::highlights(&session.workspace, &path_of(session, &params.text_document));
    let tokens = unless_empty(convert::semantic_tokens(&highlights));
    Ok(tokens.map(|data| lsp::SemanticTokens { result_id: None, data }))
}
