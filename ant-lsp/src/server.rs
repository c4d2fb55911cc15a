//! The main loop: it handles the client's messages in order, and publishes what has changed.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ant_core::wording::thousands;
use ant_ide::cargo::CrateCache;
use crossbeam_channel::{Receiver, select_biased, unbounded};
use gen_lsp_types::{self as lsp, LspNotificationMethod, Notification as _, Request as _, Uri};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};

use crate::background::{BackgroundCompiler, Finished, Worker};
use crate::capabilities::server_capabilities;
use crate::disk::MAX_ENTRIES;
use crate::documents::{Document, paths_in, uri_in};
use crate::error::ServeError;
use crate::inbox::Inbox;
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

/// The message of the error response to a request that was cancelled or outdated.
const UNWANTED: &str = "the answer is no longer wanted";

pub struct Server {
    connection: Connection,
    session: Session,
    inbox: Inbox,
    compiler: BackgroundCompiler,
    /// The thread for the requests that run another program.
    request_worker: Worker,
    /// The results of all the workers. It never disconnects: they catch panics, and outlive their handles.
    finished: Receiver<Finished>,
    diagnostics: DiagnosticsPublisher,
    /// The requests that cannot be answered until a compile or Cargo has finished.
    pending: Vec<Request>,
    /// The requests that `request_worker` is answering.
    deferred: Vec<Request>,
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
        let info = json!({ "name": "antsc", "version": env!("CARGO_PKG_VERSION") });
        // Nothing depends on `initialized`, which some clients send late or never.
        send(
            &connection,
            Response::new_ok(id, json!({ "capabilities": server_capabilities(), "serverInfo": info })),
        );

        let (report_finished, finished) = unbounded();
        let start_worker = || Worker::start(report_finished.clone()).map_err(ServeError::Thread);
        let cargo_worker = start_worker()?;
        let crates =
            CrateCache::in_background(move |run| cargo_worker.run(|| Some(Finished::Cargo(run.finish()))));
        Ok(Server {
            connection,
            session: Session::new(&params, options, crates),
            inbox: Inbox::default(),
            compiler: BackgroundCompiler::new(start_worker()?),
            request_worker: start_worker()?,
            finished,
            diagnostics: DiagnosticsPublisher::default(),
            pending: vec![],
            deferred: vec![],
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
            while let Ok(message) = self.connection.receiver.try_recv() {
                self.receive(message);
            }
            match self.inbox.pop() {
                Some(Message::Notification(exit))
                    if exit.method == lsp::ExitNotification::METHOD.as_str() =>
                {
                    break;
                }
                Some(message) => self.handle_message(message),
                // Waiting for an empty inbox means that only the last of a burst of edits is analysed.
                None if self.session.is_dirty => {
                    self.session.is_dirty = false;
                    self.run_step(Self::process_changes);
                }
                None => select_biased! {
                    recv(self.connection.receiver) -> message => match message {
                        Ok(message) => self.receive(message),
                        Err(_) if self.is_shut_down => break,
                        Err(_) => return Err(ServeError::Disconnected),
                    },
                    recv(self.finished) -> first => {
                        let results = first.into_iter().chain(self.finished.try_iter()).collect();
                        self.run_step(|server| server.handle_finished(results));
                    }
                    default(IDLE_TIME) => self.run_step(Self::poll_disk),
                },
            }
        }
        if self.is_shut_down { Ok(()) } else { Err(ServeError::ExitBeforeShutdown) }
    }

    fn receive(&mut self, message: Message) {
        if let Some(id) = self.inbox.push(message) {
            self.send_error(id, ErrorCode::RequestCanceled, UNWANTED);
        }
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
            Ok(Err(RequestError::Deferred(answer))) => {
                let id = request.id.clone();
                self.deferred.push(request);
                self.request_worker.run(move || {
                    let response = match catch_unwind(AssertUnwindSafe(answer)) {
                        Ok(Ok(result)) => Response::new_ok(id, result),
                        Ok(Err(message)) => Response::new_err(id, ErrorCode::RequestFailed as i32, message),
                        Err(_panic) => panic_response(id),
                    };
                    Some(Finished::Request(response))
                });
            }
            Ok(Err(RequestError::Failed(code, message))) => self.send_error(request.id, code, &message),
            Err(_panic) => send(&self.connection, panic_response(request.id)),
        }
    }

    fn handle_notification(
        &mut self,
        Notification { method, params }: Notification,
    ) -> serde_json::Result<()> {
        match LspNotificationMethod::from(method.as_str()) {
            lsp::DidOpenTextDocumentNotification::METHOD => {
                let document = parse::<lsp::DidOpenTextDocumentNotification>(params)?.text_document;
                self.session.open(Document {
                    uri: document.uri,
                    version: document.version,
                    text: document.text,
                });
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
                self.session.reload_watched(paths_in(&params["changes"]));
            }
            lsp::DidChangeWorkspaceFoldersNotification::METHOD => {
                let event = &params["event"];
                self.session.change_folders(paths_in(&event["added"]), &paths_in(&event["removed"]));
            }
            lsp::CancelNotification::METHOD => {
                self.cancel_pending(|request| json!(request.id) == params["id"], ErrorCode::RequestCanceled);
            }
            _ => {}
        }
        Ok(())
    }

    /// Applies an edit. The server asks for whole texts, so only the last change counts and a partial one is ignored.
    fn handle_edit(&mut self, mut params: lsp::DidChangeTextDocumentParams) {
        use lsp::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument as WholeText;

        if let Some(WholeText(change)) = params.content_changes.pop() {
            let uri = params.text_document.text_document_identifier.uri;
            self.cancel_pending_for(&uri);
            self.session.edit(Document { uri, version: params.text_document.version, text: change.text });
        }
    }

    /// Cancels the pending requests about a document that has been edited or closed.
    fn cancel_pending_for(&mut self, uri: &Uri) {
        let is_about_document =
            |request: &Request| uri_in(&request.params["textDocument"]["uri"]).as_ref() == Some(uri);
        self.cancel_pending(is_about_document, ErrorCode::ContentModified);
    }

    fn cancel_pending(&mut self, should_cancel: impl Fn(&Request) -> bool, code: ErrorCode) {
        let mut cancelled: Vec<_> = self.pending.extract_if(.., |request| should_cancel(request)).collect();
        cancelled.extend(self.deferred.extract_if(.., |request| should_cancel(request)));
        for request in cancelled {
            self.send_error(request.id, code, UNWANTED);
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

    /// Handles all that the workers have finished at once, since a file with many macros has as many compiles.
    fn handle_finished(&mut self, results: Vec<Finished>) {
        let mut has_results = false;
        for result in results {
            match result {
                Finished::Compile => has_results = true,
                Finished::Cargo(manifest) => {
                    self.session.workspace.reload_programs_of(&manifest);
                    self.session.is_dirty = true;
                }
                Finished::Request(response) => {
                    // A request that is no longer in the list has been cancelled, and has had its response.
                    if let Some(index) = self.deferred.iter().position(|request| request.id == response.id) {
                        if self.deferred.remove(index).method == lsp::ExecuteCommandRequest::METHOD.as_str() {
                            has_results = true;
                            self.show_summary(&response);
                        }
                        send(&self.connection, response);
                    }
                }
            }
        }
        if has_results {
            self.process_changes();
            self.request_refresh();
        }
    }

    /// Shows the user the result of a command, which a client does not do by itself. It does show an error.
    fn show_summary(&self, response: &Response) {
        if let Ok(Value::String(message)) = &response.response_result {
            let params = lsp::ShowMessageParams { kind: lsp::MessageType::Info, message: message.clone() };
            notify::<lsp::ShowMessageNotification>(&self.connection, params);
        }
    }

    /// Tells the client to fetch its code lenses, inlay hints and semantic tokens again.
    fn request_refresh(&mut self) {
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

fn panic_response(id: RequestId) -> Response {
    Response::new_err(
        id,
        ErrorCode::InternalError as i32,
        "this is a fault in antsc; its log has more".to_owned(),
    )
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
