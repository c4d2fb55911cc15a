//! The open documents, and the conversion between the client's URIs and the workspace's paths.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ant_ide::canonical_path;
use gen_lsp_types::Uri;

use crate::std_files::StdFiles;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

pub struct Documents {
    /// The documents that the editor has open, by canonical path.
    pub open: HashMap<PathBuf, Document>,
    /// The folders of the workspace, as the client spells them.
    pub folders: Vec<PathBuf>,
    std_files: StdFiles,
}

impl Documents {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Documents { open: HashMap::new(), folders, std_files: StdFiles::new() }
    }

    /// Returns the workspace's path for a URI. For a document that is not a file, such as `untitled:1` or an old
    /// version from git, the URI itself serves as the path.
    pub fn path(&self, uri: &Uri) -> PathBuf {
        match file_path(uri) {
            Some(file) => self.std_files.module_of(&file).unwrap_or(file),
            None if uri.path().ends_with(".rs") => format!("{uri}.rs").into(),
            None => uri.as_str().into(),
        }
    }

    /// Returns the URI of a file as the client would spell it, so that the client does not open one file under two
    /// names.
    pub fn uri(&self, canonical: &Path) -> Option<Uri> {
        if let Some(document) = self.open.get(canonical) {
            return Some(document.uri.clone());
        }
        let in_folder =
            |folder: &PathBuf| Some(folder.join(canonical.strip_prefix(canonical_path(folder)).ok()?));
        let file = self.std_files.ensure_file(canonical).or_else(|| self.folders.iter().find_map(in_folder));
        Uri::from_file_path(file.as_deref().unwrap_or(canonical)).ok()
    }

    pub fn version(&self, canonical: &Path) -> Option<i32> {
        self.open.get(canonical).map(|document| document.version)
    }
}

/// Returns the path of a `file:` URI.
pub fn file_path(uri: &Uri) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}
