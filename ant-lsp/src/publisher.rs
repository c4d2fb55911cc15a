//! Works out which diagnostics the client must be sent, by comparing them with those that it already has.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use ant_ide::Problem;
use gen_lsp_types::{PublishDiagnosticsParams, Uri};

use crate::cargo_check::CargoCheck;
use crate::convert;
use crate::session::Session;

/// The diagnostics that the client has for one file.
#[derive(PartialEq)]
struct Published {
    uri: Uri,
    /// The version of the document, if it is open.
    version: Option<i32>,
    problems: Vec<Problem>,
}

#[derive(Default)]
pub struct DiagnosticsPublisher {
    /// What was last sent for each file that is open or has problems.
    published: HashMap<PathBuf, Published>,
    cargo_check: CargoCheck,
}

impl DiagnosticsPublisher {
    /// Calls `send` for each file whose diagnostics, version or URI have changed since the last call.
    pub fn publish(&mut self, session: &Session, send: impl Fn(PublishDiagnosticsParams)) {
        let documents = &session.documents;
        let mut current = ant_ide::diagnostics(&session.workspace);
        let paths: BTreeSet<_> =
            current.keys().chain(self.published.keys()).chain(documents.open_files()).cloned().collect();
        for path in paths {
            let mut problems = current.remove(&path).unwrap_or_default();
            if session.options.beside_cargo_check {
                self.cargo_check.remove_reported(&path, documents.get(&path), &mut problems);
            }
            let version = documents.version(&path);
            let old = self.published.remove(&path);
            let old_uri = old.as_ref().map(|old| old.uri.clone());
            let Some(uri) = documents.uri(&path).or(old_uri.clone()) else { continue };
            // The client would otherwise keep showing the diagnostics under the file's old name.
            if let Some(old_uri) = old_uri
                && old_uri != uri
            {
                send(PublishDiagnosticsParams { uri: old_uri, version: None, diagnostics: vec![] });
            }
            let new = Published { uri, version, problems };
            if old.as_ref() != Some(&new) {
                let diagnostics = new.problems.iter().map(|problem| convert::diagnostic(problem, documents));
                send(PublishDiagnosticsParams {
                    uri: new.uri.clone(),
                    version,
                    diagnostics: diagnostics.collect(),
                });
            }
            if version.is_some() || !new.problems.is_empty() {
                self.published.insert(path, new);
            }
        }
    }
}
