//! What the server knows, and how the client's notifications and the disk change it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ant_ide::{Workspace, identify};
use lsp_types::{InitializeParams, Url, WorkspaceFoldersChangeEvent};

use super::Options;
use super::capabilities::Client;
use super::disk::{Disk, sources_in};
use super::documents::{Document, Documents, file_path};
use crate::crates;

pub struct Session {
    pub workspace: Workspace,
    pub documents: Documents,
    pub client: Client,
    pub options: Options,
    disk: Disk,
    /// Whether anything has changed since the diagnostics were published.
    pub is_dirty: bool,
    /// A folder that was too large to search to its end.
    pub overlarge: Option<PathBuf>,
    /// A client that shows lenses does not get the same figures as hints.
    pub shows_lenses: bool,
}

impl Session {
    pub fn new(params: &InitializeParams, options: Options) -> Self {
        #[allow(deprecated, reason = "some clients give only a root")]
        let folders: Vec<_> = match &params.workspace_folders {
            Some(folders) => folders.iter().map(|folder| &folder.uri).collect(),
            None => params.root_uri.iter().collect(),
        };
        let disk = Disk::default();
        Session {
            workspace: Workspace::new(disk.loader()).with_modules(crates::with_modules),
            documents: Documents::new(folders.into_iter().filter_map(file_path).collect()),
            client: Client::new(&params.capabilities),
            options,
            disk,
            is_dirty: false,
            overlarge: None,
            shows_lenses: false,
        }
    }

    pub fn open(&mut self, uri: Url, version: i32, text: &str) {
        let path = self.documents.path(&uri);
        self.documents
            .open
            .insert(identify(&path), Document { uri: uri.clone(), version, text: String::new() });
        self.edit(&uri, version, text);
        self.notice(beside(&path).flat_map(|folder| sources_in(folder, 1).0).collect());
    }

    /// A change to a document that is not open is ignored.
    pub fn edit(&mut self, uri: &Url, version: i32, text: &str) {
        let path = self.documents.path(uri);
        if let Some(document) = self.documents.open.get_mut(&identify(&path)) {
            document.version = version;
            text.clone_into(&mut document.text);
            self.workspace.edit(&path, text);
            self.is_dirty = true;
        }
    }

    pub fn close(&mut self, uri: &Url) {
        let path = self.documents.path(uri);
        self.documents.open.retain(|_, document| document.uri != *uri);
        self.workspace.close(&path);
        self.is_dirty = true;
    }

    pub fn change_folders(&mut self, event: &WorkspaceFoldersChangeEvent) {
        let removed: Vec<_> = event.removed.iter().filter_map(|folder| file_path(&folder.uri)).collect();
        self.documents.folders.retain(|folder| !removed.contains(folder));
        self.documents.folders.extend(event.added.iter().filter_map(|folder| file_path(&folder.uri)));
        self.search_disk();
    }

    /// Tells the workspace of those of the files that have changed on the disk.
    pub fn notice(&mut self, paths: Vec<PathBuf>) {
        for path in self.disk.changed(paths) {
            if !self.documents.open.contains_key(&identify(&path)) {
                self.workspace.notice(&path);
                self.is_dirty = true;
            }
        }
    }

    /// It is quick enough to do before each request.
    pub fn check_files_in_use(&mut self) {
        self.notice(self.workspace.files_in_use().into_iter().filter(|path| path.has_root()).collect());
    }

    /// Looks through the workspace's folders, and beside the open documents.
    pub fn search_disk(&mut self) {
        let mut paths = Vec::new();
        self.overlarge = None;
        for folder in &self.documents.folders {
            let (found, is_all) = sources_in(folder, usize::MAX);
            paths.extend(found);
            self.overlarge = self.overlarge.take().or((!is_all).then(|| folder.clone()));
        }
        let folders: BTreeSet<_> = self.documents.open.keys().flat_map(|path| beside(path)).collect();
        paths.extend(folders.into_iter().flat_map(|folder| sources_in(folder, 1).0));
        paths.extend(self.disk.known());
        self.notice(paths);
    }
}

/// The folder of a file, and the one above, where a program that uses it is likely to be.
fn beside(file: &Path) -> impl Iterator<Item = &Path> {
    file.ancestors().skip(1).take(2).filter(|folder| folder.has_root())
}
