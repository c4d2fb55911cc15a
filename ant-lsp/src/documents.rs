//! The open documents, and the conversion between the client's URIs and the workspace's paths.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ant_ide::canonical_path;
use gen_lsp_types::Uri;
use serde_json::Value;

use crate::std_files::StdFiles;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

pub struct Documents {
    /// The documents that the editor has open, by canonical path. Through links, one file can be open under several
    /// names, each with a text of its own. The last is the one that was edited last, and its text is the file's.
    open: HashMap<PathBuf, Vec<Document>>,
    /// The folders of the workspace, as the client spells them.
    pub folders: Vec<PathBuf>,
    std_files: StdFiles,
}

impl Documents {
    pub fn new(folders: Vec<PathBuf>) -> Self {
        Documents { open: HashMap::new(), folders, std_files: StdFiles::new() }
    }

    /// Returns the document whose text counts for a file, if the file is open.
    pub fn get(&self, canonical: &Path) -> Option<&Document> {
        self.open.get(canonical)?.last()
    }

    /// Returns the canonical paths of the open files.
    pub fn open_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.open.keys()
    }

    /// Returns the document with this URI, and the canonical path that it had when it was last edited.
    pub fn find(&self, uri: &Uri) -> Option<(&PathBuf, &Document)> {
        let mut all =
            self.open.iter().flat_map(|(file, names)| names.iter().map(move |document| (file, document)));
        all.find(|(_, document)| document.uri == *uri)
    }

    /// Returns whether a document's file has been edited under another name, and so has another text.
    pub fn is_superseded(&self, uri: &Uri) -> bool {
        self.find(uri)
            .is_some_and(|(file, document)| self.get(file).is_some_and(|last| last.text != document.text))
    }

    pub fn insert(&mut self, canonical: PathBuf, document: Document) {
        self.open.entry(canonical).or_default().push(document);
    }

    /// Removes a document, and returns the canonical path that it had.
    pub fn remove(&mut self, uri: &Uri) -> Option<PathBuf> {
        let file = self.find(uri)?.0.clone();
        let names = self.open.get_mut(&file)?;
        names.retain(|document| document.uri != *uri);
        if names.is_empty() {
            self.open.remove(&file);
        }
        Some(file)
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
        if let Some(document) = self.get(canonical) {
            return Some(document.uri.clone());
        }
        let in_folder =
            |folder: &PathBuf| Some(folder.join(canonical.strip_prefix(canonical_path(folder)).ok()?));
        let file = self.std_files.ensure_file(canonical).or_else(|| self.folders.iter().find_map(in_folder));
        Uri::from_file_path(file.as_deref().unwrap_or(canonical)).ok()
    }

    pub fn version(&self, canonical: &Path) -> Option<i32> {
        self.get(canonical).map(|document| document.version)
    }
}

/// Returns the path of a `file:` URI.
pub fn file_path(uri: &Uri) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}

/// Returns the URI in a JSON string.
pub fn uri_in(value: &Value) -> Option<Uri> {
    Uri::parse(value.as_str()?).ok()
}

/// Returns the paths of a JSON list of objects that each have a `uri`. An entry that names no file is skipped.
pub fn paths_in(list: &Value) -> Vec<PathBuf> {
    let entries = list.as_array().into_iter().flatten();
    entries.filter_map(|entry| file_path(&uri_in(&entry["uri"])?)).collect()
}
