//! The loop that takes the client's messages, and says what has changed.

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ant_core::wording::thousands;
use ant_ide::Problem;
use crossbeam_channel::select_biased;
use lsp_server::{Connection, ErrorCode, Message, Notification, ProtocolError, Request, RequestId, Response};
use lsp_types::notification::{self as said, Notification as _};
use lsp_types::request::{Request as _, Shutdown};
use lsp_types::{InitializeParams, MessageType, PublishDiagnosticsParams, ShowMessageParams, Url};
use serde_json::{Value, json};

use super::Options;
use super::background::Background;
use super::cargo_check::CargoCheck;
use super::convert;
use super::disk::MAX_ENTRIES;
use super::documents::file_path;
use super::requests::{self, Unanswered};
use super::session::Session;

/// How long the client is silent before the disk is looked at.
const PAUSE: Duration = Duration::from_secs(1);

/// The time between two searches of the whole workspace, as a multiple of what one takes.
const REST_FROM_SEARCHING: u32 = 500;

/// An end other than `shutdown` and then `exit`.
pub enum Ending {
    Disconnected,
    Broken(String),
}

impl From<ProtocolError> for Ending {
    fn from(error: ProtocolError) -> Self {
        if error.channel_is_disconnected() { Ending::Disconnected } else { Ending::Broken(error.to_string()) }
    }
}

/// What the client has been told of one file.
#[derive(PartialEq)]
struct Published {
    uri: Url,
    version: Option<i32>,
    problems: Vec<Problem>,
}

pub struct Server {
    connection: Connection,
    session: Session,
    background: Background,
    cargo_check: CargoCheck,
    published: HashMap<PathBuf, Published>,
    /// Requests for figures that are still being counted.
    waiting: Vec<Request>,
    next_search: Instant,
    requests_sent: i32,
    is_shut_down: bool,
}

impl Server {
    pub fn new(connection: Connection, params: &InitializeParams, options: Options) -> Self {
        Server {
            connection,
            session: Session::new(params, options),
            background: Background::start(),
            cargo_check: CargoCheck::default(),
            published: HashMap::new(),
            waiting: vec![],
            next_search: Instant::now(),
            requests_sent: 0,
            is_shut_down: false,
        }
    }

    pub fn run(mut self) -> Result<(), Ending> {
        self.guarded(Self::look_at_disk);
        if let Some(folder) = &self.session.overlarge {
            let message = format!(
                "antsc looks at only the first {} files of {}, so open a smaller folder",
                thousands(MAX_ENTRIES),
                folder.display()
            );
            self.notify::<said::ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message });
        }
        loop {
            // Of a burst of edits, only the last is analysed.
            if self.connection.receiver.is_empty() && std::mem::take(&mut self.session.is_dirty) {
                self.guarded(Self::catch_up);
            }
            select_biased! {
                recv(self.connection.receiver) -> message => match message.map_err(|_| Ending::Disconnected) {
                    Ok(Message::Notification(exit)) if exit.method == said::Exit::METHOD => break,
                    Err(_) if self.is_shut_down => break,
                    message => self.take(message?),
                },
                recv(self.background.finished) -> _ => self.guarded(Self::show_figures),
                default(PAUSE) => self.guarded(Self::look_at_disk),
            }
        }
        self.is_shut_down
            .then_some(())
            .ok_or(Ending::Broken("the editor sent `exit` before `shutdown`".into()))
    }

    /// A fault in one query does not take the others from the user. Its message goes to standard error.
    fn guarded(&mut self, step: impl FnOnce(&mut Self)) {
        if !self.is_shut_down {
            catch_unwind(AssertUnwindSafe(|| step(self))).ok();
        }
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Request(request) if self.is_shut_down => {
                self.refuse(request.id, ErrorCode::InvalidRequest, "the server has shut down");
            }
            Message::Request(request) if request.method == Shutdown::METHOD => {
                self.give_up_on(|_| true, ErrorCode::RequestCanceled);
                self.is_shut_down = true;
                self.send(Response::new_ok(request.id, ()));
            }
            Message::Request(request) => self.answer(request),
            Message::Notification(notification) => {
                self.guarded(|server| server.hear(notification).unwrap_or(()))
            }
            Message::Response(_) => {}
        }
    }

    fn answer(&mut self, request: Request) {
        match catch_unwind(AssertUnwindSafe(|| requests::answer(&mut self.session, &request))) {
            Ok(Ok(result)) => self.send(Response::new_ok(request.id, result)),
            Ok(Err(Unanswered::NotYet)) => self.waiting.push(request),
            Ok(Err(Unanswered::Refused(code, message))) => self.refuse(request.id, code, &message),
            Err(_) => self.refuse(
                request.id,
                ErrorCode::InternalError,
                "this is a fault in antsc; its log has more",
            ),
        }
    }

    /// `None` if it is unknown, or malformed.
    fn hear(&mut self, Notification { method, params }: Notification) -> Option<()> {
        fn read<N: said::Notification>(params: Value) -> Option<N::Params> {
            serde_json::from_value(params).ok()
        }
        match &*method {
            said::DidOpenTextDocument::METHOD => {
                let document = read::<said::DidOpenTextDocument>(params)?.text_document;
                self.session.open(document.uri, document.version, &document.text);
            }
            said::DidChangeTextDocument::METHOD => {
                let change = read::<said::DidChangeTextDocument>(params)?;
                let (document, whole) = (change.text_document, change.content_changes.last()?);
                self.session.edit(
                    &document.uri,
                    document.version,
                    whole.range.is_none().then_some(&whole.text)?,
                );
                self.give_up_on_document(&document.uri);
            }
            // The saved text is judged at once, before a later edit can replace it.
            said::DidSaveTextDocument::METHOD => self.publish(),
            said::DidCloseTextDocument::METHOD => {
                let uri = read::<said::DidCloseTextDocument>(params)?.text_document.uri;
                self.session.close(&uri);
                self.give_up_on_document(&uri);
            }
            said::DidChangeWatchedFiles::METHOD => {
                let changes = read::<said::DidChangeWatchedFiles>(params)?.changes;
                self.session.notice(changes.iter().filter_map(|change| file_path(&change.uri)).collect());
            }
            said::DidChangeWorkspaceFolders::METHOD => {
                self.session.change_folders(&read::<said::DidChangeWorkspaceFolders>(params)?.event);
            }
            said::Cancel::METHOD => {
                self.give_up_on(|request| json!(request.id) == params["id"], ErrorCode::RequestCanceled);
            }
            _ => return None,
        }
        Some(())
    }

    fn give_up_on_document(&mut self, uri: &Url) {
        let is_about_it = |request: &Request| {
            request.params["textDocument"]["uri"].as_str().and_then(|text| text.parse().ok()).as_ref()
                == Some(uri)
        };
        self.give_up_on(is_about_it, ErrorCode::ContentModified);
    }

    fn give_up_on(&mut self, is_void: impl Fn(&Request) -> bool, code: ErrorCode) {
        for request in self.waiting.extract_if(.., |request| is_void(request)).collect::<Vec<_>>() {
            self.refuse(request.id, code, "the answer is no longer wanted");
        }
    }

    fn look_at_disk(&mut self) {
        self.session.check_files_in_use();
        let start = Instant::now();
        if start >= self.next_search {
            self.session.search_disk();
            self.next_search = start + start.elapsed() * REST_FROM_SEARCHING;
        }
    }

    fn catch_up(&mut self) {
        let programs = self.session.workspace.open_programs();
        self.publish();
        self.background.measure(programs);
        std::mem::take(&mut self.waiting).into_iter().for_each(|request| self.answer(request));
    }

    fn show_figures(&mut self) {
        self.catch_up();
        for method in self.session.client.refreshes.clone() {
            self.requests_sent = self.requests_sent.wrapping_add(1);
            self.send(Request::new(self.requests_sent.into(), method.to_owned(), ()));
        }
    }

    fn publish(&mut self) {
        let mut found = ant_ide::diagnostics(&self.session.workspace);
        let documents = &self.session.documents;
        let paths: BTreeSet<_> =
            found.keys().chain(self.published.keys()).chain(documents.open.keys()).cloned().collect();
        for path in paths {
            let mut problems = found.remove(&path).unwrap_or_default();
            if self.session.options.beside_cargo_check {
                self.cargo_check.remove_reported(&path, documents.open.get(&path), &mut problems);
            }
            let version = documents.version(&path);
            let old = self.published.remove(&path);
            let Some(uri) = documents.uri(&path).or(old.as_ref().map(|old| old.uri.clone())) else {
                continue;
            };
            let new = Published { uri, version, problems };
            if let Some(old) = old.as_ref().filter(|old| old.uri != new.uri) {
                self.notify::<said::PublishDiagnostics>(PublishDiagnosticsParams::new(
                    old.uri.clone(),
                    vec![],
                    None,
                ));
            }
            if old.as_ref() != Some(&new) {
                let diagnostics = new.problems.iter().map(|problem| convert::diagnostic(problem, documents));
                let params = PublishDiagnosticsParams::new(new.uri.clone(), diagnostics.collect(), version);
                self.notify::<said::PublishDiagnostics>(params);
            }
            if version.is_some() || !new.problems.is_empty() {
                self.published.insert(path, new);
            }
        }
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, message: &str) {
        self.send(Response::new_err(id, code as i32, message.to_owned()));
    }

    fn notify<N: said::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.to_owned(), params));
    }

    /// If the client has gone, the next read says so.
    fn send(&self, message: impl Into<Message>) {
        self.connection.sender.send(message.into()).ok();
    }
}
