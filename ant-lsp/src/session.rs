//! The state that requests read, and how edits and changes on the disk update it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ant_ide::cargo::CrateCache;
use ant_ide::{Workspace, canonical_path};
use gen_lsp_types::Uri;
use serde_json::Value;

use crate::capabilities::ClientFeatures;
use crate::disk::{DiskState, sources_in};
use crate::documents::{Document, Documents, file_path, paths_in, uri_in};
use crate::options::Options;

pub struct Session {
    pub workspace: Workspace,
    pub documents: Documents,
    pub client: ClientFeatures,
    pub options: Options,
    disk: DiskState,
    crates: Arc<CrateCache>,
    /// Whether anything has changed since the diagnostics were published.
    pub is_dirty: bool,
    /// The folders of the workspace that had too many entries to be scanned completely.
    pub oversized_folders: Vec<PathBuf>,
    /// Whether the client has asked for code lenses. If so, it gets no inlay hints, which would repeat their text.
    pub shows_lenses: bool,
}

impl Session {
    /// Creates a session from the parameters of `initialize`.
    pub fn new(params: &Value, options: Options, crates: CrateCache) -> Self {
        let folders = match &params["workspaceFolders"] {
            // Some clients give only a root.
            Value::Null => uri_in(&params["rootUri"]).iter().filter_map(file_path).collect(),
            list => paths_in(list),
        };
        let disk = DiskState::default();
        let crates = Arc::new(crates);
        let crates_of_loader = Arc::clone(&crates);
        Session {
            workspace: Workspace::new(disk.loader())
                .with_modules(move |files| crates_of_loader.loader(files)),
            documents: Documents::new(folders),
            client: ClientFeatures::new(&params["capabilities"]),
            options,
            disk,
            crates,
            is_dirty: false,
            oversized_folders: Vec::new(),
            shows_lenses: false,
        }
    }

    pub fn open(&mut self, document: Document) {
        let path = self.documents.path(&document.uri);
        self.set_document(document);
        self.reload_changed_files(
            nearby_folders(&path).flat_map(|folder| sources_in(folder, 1).files).collect(),
        );
    }

    /// Replaces the text of an open document. A change to a document that is not open is ignored.
    pub fn edit(&mut self, document: Document) {
        if self.documents.find(&document.uri).is_some() {
            self.set_document(document);
        }
    }

    fn set_document(&mut self, document: Document) {
        let path = self.documents.path(&document.uri);
        let file = canonical_path(&path);
        // If a link has changed, the URI now leads to another file.
        if let Some(old_file) = self.documents.remove(&document.uri).filter(|old_file| *old_file != file) {
            self.restore_text(&old_file);
        }
        self.workspace.edit(&path, &document.text);
        self.documents.insert(file, document);
        self.is_dirty = true;
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(file) = self.documents.remove(uri) {
            self.restore_text(&file);
        }
    }

    /// Gives a file that has lost a document the text of its other document, or else the text on the disk.
    fn restore_text(&mut self, file: &Path) {
        match self.documents.get(file) {
            Some(document) => self.workspace.edit(&self.documents.path(&document.uri), &document.text),
            None => self.workspace.close(file),
        }
        self.is_dirty = true;
    }

    pub fn change_folders(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.documents.folders.retain(|folder| !removed.contains(folder));
        self.documents.folders.extend(added);
        // A file of a removed folder may still be in another folder, or near an open document. The rescan finds those.
        if !removed.is_empty() {
            self.workspace.forget_closed_files();
            self.disk.clear();
            self.is_dirty = true;
        }
        self.rescan();
    }

    /// Reloads what the client says has changed, even if its time and size are as before. When a folder is moved or
    /// removed, a client reports only the folder, so that stands for every file in it.
    pub fn reload_watched(&mut self, paths: Vec<PathBuf>) {
        if paths.iter().any(|path| path.ends_with("Cargo.toml") || path.ends_with("Cargo.lock")) {
            for manifest in self.crates.clear() {
                self.workspace.reload_programs_of(&manifest);
            }
        }
        let changed: BTreeSet<_> = paths.iter().map(|path| canonical_path(path)).collect();
        let mut files = self.disk.known();
        files.retain(|file| file.ancestors().any(|path| changed.contains(path)));
        files.extend(paths.iter().flat_map(|path| sources_in(path, usize::MAX).files));
        for file in &files {
            self.disk.forget(file);
            self.workspace.file_changed(file);
        }
        self.is_dirty = true;
    }

    /// Tells the workspace which of these files have changed on the disk. Open documents are skipped, because the
    /// editor's text counts for them.
    fn reload_changed_files(&mut self, paths: Vec<PathBuf>) {
        for path in self.disk.changed(paths) {
            if self.documents.get(&canonical_path(&path)).is_none() {
                self.workspace.file_changed(&path);
                self.is_dirty = true;
            }
        }
    }

    /// Reloads the changed files among those that the current analyses have read. This is quick enough to do before
    /// each request.
    pub fn reload_files_in_use(&mut self) {
        self.reload_changed_files(
            self.workspace.files_in_use().into_iter().filter(|path| path.has_root()).collect(),
        );
    }

    /// Scans the workspace's folders, and the folders near each open document, for new and changed files.
    pub fn rescan(&mut self) {
        let mut paths = Vec::new();
        self.oversized_folders.clear();
        for folder in &self.documents.folders {
            let found = sources_in(folder, usize::MAX);
            paths.extend(found.files);
            if !found.is_complete {
                self.oversized_folders.push(folder.clone());
            }
        }
        let folders: BTreeSet<_> =
            self.documents.open_files().flat_map(|path| nearby_folders(path)).collect();
        paths.extend(folders.into_iter().flat_map(|folder| sources_in(folder, 1).files));
        paths.extend(self.disk.known());
        self.reload_changed_files(paths);
    }
}

/// Returns a file's folder and the parent of that folder, where a program that uses the file is likely to be.
fn nearby_folders(file: &Path) -> impl Iterator<Item = &Path> {
    file.ancestors().skip(1).take(2).filter(|folder| folder.has_root())
}
