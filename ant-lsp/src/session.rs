//! The state that requests read, and how edits and changes on the disk update it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ant_ide::{Workspace, canonical_path, cargo};
use gen_lsp_types::{InitializeParams, Uri, WorkspaceFolders, WorkspaceFoldersChangeEvent};

use crate::capabilities::ClientFeatures;
use crate::disk::{DiskState, sources_in};
use crate::documents::{Document, Documents, file_path};
use crate::options::Options;

pub struct Session {
    pub workspace: Workspace,
    pub documents: Documents,
    pub client: ClientFeatures,
    pub options: Options,
    disk: DiskState,
    /// Whether anything has changed since the diagnostics were published.
    pub is_dirty: bool,
    /// The folders of the workspace that had too many entries to be scanned completely.
    pub oversized_folders: Vec<PathBuf>,
    /// Whether the client has asked for code lenses. If so, it gets no inlay hints, which would repeat their text.
    pub shows_lenses: bool,
}

impl Session {
    pub fn new(params: &InitializeParams, options: Options) -> Self {
        #[allow(deprecated, reason = "some clients give only a root")]
        let folders: Vec<_> = match &params.workspace_folders_initialize_params.workspace_folders {
            Some(WorkspaceFolders::WorkspaceFolderList(folders)) => {
                folders.iter().map(|folder| &folder.uri).collect()
            }
            Some(WorkspaceFolders::Null) | None => params.root_uri.iter().collect(),
        };
        let disk = DiskState::default();
        Session {
            workspace: Workspace::new(disk.loader()).with_modules(cargo::with_modules),
            documents: Documents::new(folders.into_iter().filter_map(file_path).collect()),
            client: ClientFeatures::new(&params.capabilities),
            options,
            disk,
            is_dirty: false,
            oversized_folders: Vec::new(),
            shows_lenses: false,
        }
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: &str) {
        let path = self.documents.path(&uri);
        self.documents
            .open
            .insert(canonical_path(&path), Document { uri: uri.clone(), version, text: String::new() });
        self.edit(&uri, version, text);
        self.reload_changed_files(
            nearby_folders(&path).flat_map(|folder| sources_in(folder, 1).files).collect(),
        );
    }

    /// Replaces the text of an open document. A change to a document that is not open is ignored.
    pub fn edit(&mut self, uri: &Uri, version: i32, text: &str) {
        let path = self.documents.path(uri);
        if let Some(document) = self.documents.open.get_mut(&canonical_path(&path)) {
            document.version = version;
            text.clone_into(&mut document.text);
            self.workspace.edit(&path, text);
            self.is_dirty = true;
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        let path = self.documents.path(uri);
        self.documents.open.retain(|_, document| document.uri != *uri);
        self.workspace.close(&path);
        self.is_dirty = true;
    }

    pub fn change_folders(&mut self, event: &WorkspaceFoldersChangeEvent) {
        let removed: Vec<_> = event.removed.iter().filter_map(|folder| file_path(&folder.uri)).collect();
        self.documents.folders.retain(|folder| !removed.contains(folder));
        self.documents.folders.extend(event.added.iter().filter_map(|folder| file_path(&folder.uri)));
        self.rescan();
    }

    /// Tells the workspace which of these files have changed on the disk. Open documents are skipped, because the
    /// editor's text counts for them.
    pub fn reload_changed_files(&mut self, paths: Vec<PathBuf>) {
        for path in self.disk.changed(paths) {
            if !self.documents.open.contains_key(&canonical_path(&path)) {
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
        let folders: BTreeSet<_> = self.documents.open.keys().flat_map(|path| nearby_folders(path)).collect();
        paths.extend(folders.into_iter().flat_map(|folder| sources_in(folder, 1).files));
        paths.extend(self.disk.known());
        self.reload_changed_files(paths);
    }
}

/// Returns a file's folder and the parent of that folder, where a program that uses the file is likely to be.
fn nearby_folders(file: &Path) -> impl Iterator<Item = &Path> {
    file.ancestors().skip(1).take(2).filter(|folder| folder.has_root())
}
