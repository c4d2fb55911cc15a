//! The main loop: it handles the client's messages in order, and publishes what has changed.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ant_core::wording::thousands;
use crossbeam_channel::select_biased;
use gen_lsp_types::{self as lsp, LspNotificationMethod, Notification as _, Request as _, Uri};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};

use crate::background::BackgroundCompiler;
use crate::capabilities::server_capabilities;
use crate::disk::MAX_ENTRIES;
use crate::documents::file_path;
use crate::error::ServeError;
use crate::options::Options;
use crate::publisher::DiagnosticsPublisher;
use crate::requests::{self, RequestError};
use crate::session::Session;

/// How long the client must be idle before the server checks the disk for changes.
const IDLE_TIME: Duration = Duration::from_secs(1);

/// The time between two rescans of the workspace's folders, as a multiple of the time that a rescan takes. Rescanning
/// thus takes 0.2% of an idle server's time.
///
/// The interval needs no upper bound, because a rescan only discovers files that no open program uses. The files in use
/// are checked before every request, and finding references or renaming starts with a rescan of its own.
const RESCAN_INTERVAL_FACTOR: u32 = 500;

pub struct Server {
    connection: Connection,
    session: Session,
    compiler: BackgroundCompiler,
    diagnostics: DiagnosticsPublisher,
    /// The requests that cannot be answered until a background compile has finished.
    pending: Vec<Request>,
    /// The earliest time for the next rescan of the workspace's folders.
    next_rescan: Instant,
    /// The oversized folders that the user has been warned of.
    warned_folders: HashSet<PathBuf>,
    /// The id of the latest request that the server has sent to the client.
    last_request_id: i32,
    is_shut_down: bool,
}

impl Server {
    /// Performs the protocol's opening handshake.
    pub fn initialize(connection: Connection, options: Options) -> Result<Self, ServeError> {
        let (id, params) = connection.initialize_start()?;
        let params = serde_json::from_value(params).map_err(ServeError::InvalidInitialize)?;
        let info = json!({ "name": "antsc", "version": env!("CARGO_PKG_VERSION") });
        connection
            .initialize_finish(id, json!({ "capabilities": server_capabilities(), "serverInfo": info }))?;
        Ok(Server {
            connection,
            session: Session::new(&params, options),
            compiler: BackgroundCompiler::start().map_err(ServeError::Thread)?,
            diagnostics: DiagnosticsPublisher::default(),
            pending: vec![],
            next_rescan: Instant::now(),
            warned_folders: HashSet::new(),
            last_request_id: 0,
            is_shut_down: false,
        })
    }

    /// Handles messages until the client sends `exit` or disconnects.
    pub fn run(mut self) -> Result<(), ServeError> {
        self.run_step(Self::poll_disk);
        loop {
            self.run_step(Self::warn_of_oversized_folders);
            // Waiting for an empty queue means that only the last of a burst of edits is analysed.
            if self.session.is_dirty && self.connection.receiver.is_empty() {
                self.session.is_dirty = false;
                self.run_step(Self::process_changes);
            }
            select_biased! {
                recv(self.connection.receiver) -> message => match message {
                    Ok(Message::Notification(exit)) if exit.method == lsp::ExitNotification::METHOD.as_str() => break,
                    Ok(message) => self.handle_message(message),
                    Err(_) if self.is_shut_down => break,
                    Err(_) => return Err(ServeError::Disconnected),
                },
                // This channel never disconnects: the compiler's thread catches panics, and outlives its handle.
                recv(self.compiler.finished) -> _ => self.run_step(Self::handle_finished_compile),
                default(IDLE_TIME) => self.run_step(Self::poll_disk),
            }
        }
        if self.is_shut_down { Ok(()) } else { Err(ServeError::ExitBeforeShutdown) }
    }

    /// Warns once of each folder that is too large to scan, whether it was open at the start or was added later.
    fn warn_of_oversized_folders(&mut self) {
        for folder in &self.session.oversized_folders {
            if self.warned_folders.insert(folder.clone()) {
                let message = format!(
                    "antsc looks at only the first {} files of {}, so open a smaller folder",
                    thousands(MAX_ENTRIES),
                    folder.display()
                );
                let params = lsp::ShowMessageParams { kind: lsp::MessageType::Warning, message };
                notify::<lsp::ShowMessageNotification>(&self.connection, params);
            }
        }
    }

    /// Runs `step` unless the server has shut down. A panic is caught, so that a bug in one query does not stop the
    /// server.
    fn run_step(&mut self, step: impl FnOnce(&mut Self)) {
        if !self.is_shut_down {
            catch_unwind(AssertUnwindSafe(|| step(self))).ok();
        }
    }

    fn handle_message(&mut self, message: Message) {
        match message {
            Message::Request(request) if self.is_shut_down => {
                self.send_error(request.id, ErrorCode::InvalidRequest, "the server has shut down");
            }
            Message::Request(request) if request.method == lsp::ShutdownRequest::METHOD.as_str() => {
                self.cancel_pending(|_| true, ErrorCode::RequestCanceled);
                self.is_shut_down = true;
                send(&self.connection, Response::new_ok(request.id, ()));
            }
            Message::Request(request) => self.handle_request(request),
            Message::Notification(notification) => self.run_step(|server| {
                // A notification has no response that could carry an error, so a malformed one is ignored.
                server.handle_notification(notification).ok();
            }),
            Message::Response(_) => {}
        }
    }

    fn handle_request(&mut self, request: Request) {
        match catch_unwind(AssertUnwindSafe(|| requests::handle(&mut self.session, &request))) {
            Ok(Ok(result)) => send(&self.connection, Response::new_ok(request.id, result)),
            Ok(Err(RequestError::Pending)) => self.pending.push(request),
            Ok(Err(RequestError::Failed(code, message))) => self.send_error(request.id, code, &message),
            Err(_panic) => {
                self.send_error(
                    request.id,
                    ErrorCode::InternalError,
                    "this is a fault in antsc; its log has more",
                );
            }
        }
    }

    fn handle_notification(
        &mut self,
        Notification { method, params }: Notification,
    ) -> serde_json::Result<()> {
        match LspNotificationMethod::from(method.as_str()) {
            lsp::DidOpenTextDocumentNotification::METHOD => {
                let document = parse::<lsp::DidOpenTextDocumentNotification>(params)?.text_document;
                self.session.open(document.uri, document.version, &document.text);
            }
            lsp::DidChangeTextDocumentNotification::METHOD => {
                self.handle_edit(parse::<lsp::DidChangeTextDocumentNotification>(params)?);
            }
            // Analysis is lazy, and publishing the diagnostics triggers it. That is done at once, so that `CargoCheck`
            // sees the problems of the saved text before a later edit replaces it.
            lsp::DidSaveTextDocumentNotification::METHOD => self.publish_diagnostics(),
            lsp::DidCloseTextDocumentNotification::METHOD => {
                let uri = parse::<lsp::DidCloseTextDocumentNotification>(params)?.text_document.uri;
                self.session.close(&uri);
                self.cancel_pending_for(&uri);
            }
            lsp::DidChangeWatchedFilesNotification::METHOD => {
                let changes = parse::<lsp::DidChangeWatchedFilesNotification>(params)?.changes;
                self.session.reload_changed_files(
                    changes.iter().filter_map(|change| file_path(&change.uri)).collect(),
                );
            }
            lsp::DidChangeWorkspaceFoldersNotification::METHOD => {
                let event = parse::<lsp::DidChangeWorkspaceFoldersNotification>(params)?.event;
                self.session.change_folders(&event);
            }
            lsp::CancelNotification::METHOD => {
                self.cancel_pending(|request| json!(request.id) == params["id"], ErrorCode::RequestCanceled);
            }
            _ => {}
        }
        Ok(())
    }

    /// Applies an edit. The server asks for whole texts, so only the last change counts and a partial one is ignored.
    fn handle_edit(&mut self, params: lsp::DidChangeTextDocumentParams) {
        use lsp::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument as WholeText;

        if let Some(WholeText(change)) = params.content_changes.last() {
            let uri = &params.text_document.text_document_identifier.uri;
            self.session.edit(uri, params.text_document.version, &change.text);
            self.cancel_pending_for(uri);
        }
    }

    /// Cancels the pending requests about a document that has been edited or closed.
    fn cancel_pending_for(&mut self, uri: &Uri) {
        let is_about_document = |request: &Request| {
            let requested = request.params["textDocument"]["uri"].as_str();
            requested.is_some_and(|text| Uri::parse(text).as_ref() == Ok(uri))
        };
        self.cancel_pending(is_about_document, ErrorCode::ContentModified);
    }

    fn cancel_pending(&mut self, should_cancel: impl Fn(&Request) -> bool, code: ErrorCode) {
        let cancelled: Vec<_> = self.pending.extract_if(.., |request| should_cancel(request)).collect();
        for request in cancelled {
            self.send_error(request.id, code, "the answer is no longer wanted");
        }
    }

    /// Reloads the files in use that have changed, and from time to time rescans the workspace's folders.
    fn poll_disk(&mut self) {
        self.session.reload_files_in_use();
        let start = Instant::now();
        if start >= self.next_rescan {
            self.session.rescan();
            self.next_rescan = start + start.elapsed() * RESCAN_INTERVAL_FACTOR;
        }
    }

    /// Analyses the open programs, publishes their diagnostics, starts their compiles and retries the pending requests.
    fn process_changes(&mut self) {
        let programs = self.session.workspace.open_programs();
        self.publish_diagnostics();
        self.compiler.compile(programs);
        for request in std::mem::take(&mut self.pending) {
            self.handle_request(request);
        }
    }

    /// Publishes the results of a compile, and tells the client to fetch its code lenses, inlay hints and semantic
    /// tokens again.
    fn handle_finished_compile(&mut self) {
        self.process_changes();
        for &method in &self.session.client.refresh_methods {
            self.last_request_id = self.last_request_id.wrapping_add(1);
            send(&self.connection, Request::new(self.last_request_id.into(), method.to_owned(), ()));
        }
    }

    fn publish_diagnostics(&mut self) {
        self.diagnostics.publish(&self.session, |params| {
            notify::<lsp::PublishDiagnosticsNotification>(&self.connection, params);
        });
    }

    fn send_error(&self, id: RequestId, code: ErrorCode, message: &str) {
        send(&self.connection, Response::new_err(id, code as i32, message.to_owned()));
    }
}

fn parse<N: lsp::Notification>(params: Value) -> serde_json::Result<N::Params> {
    serde_json::from_value(params)
}

fn notify<N: lsp::Notification>(connection: &Connection, params: N::Params) {
    send(connection, Notification::new(N::METHOD.into(), params));
}

/// Sends a message. A failure means that the client has gone, which the main loop learns when it next receives.
fn send(connection: &Connection, message: impl Into<Message>) {
    connection.sender.send(message.into()).ok();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_oversized_folder_is_warned_of_once() {
        let (connection, editor) = Connection::memory();
        let initialize = Request::new(1.into(), "initialize".to_owned(), json!({ "capabilities": {} }));
        send(&editor, initialize);
        send(&editor, Notification::new("initialized".to_owned(), json!({})));
        let mut server = Server::initialize(connection, Options::default()).unwrap();
        editor.receiver.recv().unwrap();

        for folder in ["first-folder", "added-folder"] {
            server.session.oversized_folders.push(folder.into());
            server.warn_of_oversized_folders();
            let messages: Vec<_> = editor.receiver.try_iter().collect();
            let [Message::Notification(warning)] = &messages[..] else { panic!("{messages:?}") };
            assert!(warning.params["message"].as_str().unwrap().contains(folder));
        }
    }
}
