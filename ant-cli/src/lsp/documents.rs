//! Between the client's URIs and the workspace's paths.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ant_ide::identify;
use lsp_types::Url;

use super::library::Library;

pub struct Document {
    pub uri: Url,
    pub version: i32,
    pub text: String,
}

pub struct Documents {
    /// By identity.
    pub open: HashMap<PathBuf, Document>,
    /// The folders of the workspace, as the client spells them.
    pub folders: Vec<PathBuf>,
    library: Library,
}

impl Documents {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Documents { open: HashMap::new(), folders, library: Library::new() }
    }

    /// A document that is no file, such as `untitled:1` or an old version from git, goes by its URI.
    pub fn path(&self, uri: &Url) -> PathBuf {
        match file_path(uri) {
            Some(file) => self.library.module_of(&file).unwrap_or(file),
            None if uri.path().ends_with(".rs") => format!("{uri}.rs").into(),
            None => uri.as_str().into(),
        }
    }

    /// As the client would spell it, so that it does not open one file under two names.
    pub fn uri(&self, identity: &Path) -> Option<Url> {
        if let Some(document) = self.open.get(identity) {
            return Some(document.uri.clone());
        }
        let in_folder = |folder: &PathBuf| Some(folder.join(identity.strip_prefix(identify(folder)).ok()?));
        let file = self.library.file_of(identity).or_else(|| self.folders.iter().find_map(in_folder));
        Url::from_file_path(file.as_deref().unwrap_or(identity)).ok()
    }

    pub fn version(&self, identity: &Path) -> Option<i32> {
        self.open.get(identity).map(|document| document.version)
    }
}

pub fn file_path(uri: &Url) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}
