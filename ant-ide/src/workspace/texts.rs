//! The texts that analyses read. The programs of one file share its text, so that a Rust file is read and indexed once,
//! however many macros it has.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use ant_core::loader::{LoadError, Overlay};
use ant_core::{Loader, Source};

use crate::paths::canonical_path;
use crate::position::{IndexedSource, TextFormat};

/// Texts that an analysis reads in place of their files, by canonical path.
pub type TextOverrides = HashMap<PathBuf, Arc<str>>;

/// The open documents on top of the disk. Each file is read once, so the cache must be dropped when any file changes.
pub struct TextCache {
    files: Overlay,
    /// The format of each open document, by its canonical path.
    formats: HashMap<PathBuf, TextFormat>,
    /// The files that have been read, by the path that was asked for.
    read: Mutex<HashMap<PathBuf, IndexedSource>>,
}

impl TextCache {
    pub fn new(
        open: &BTreeMap<PathBuf, Arc<IndexedSource>>,
        overrides: TextOverrides,
        disk: Arc<dyn Loader>,
    ) -> Self {
        let texts = open.iter().map(|(path, text)| (path.clone(), text.source.text().into()));
        TextCache {
            files: Overlay::new(texts.chain(overrides), disk),
            formats: open.iter().map(|(path, text)| (path.clone(), text.format)).collect(),
            read: Mutex::default(),
        }
    }

    /// Indexes a source that is a file or a part of one. It shares the index of that file if the file came from here.
    pub fn index(&self, source: &Source) -> IndexedSource {
        let shared = source.path().and_then(|path| lock(&self.read).get(path)?.share_with(source));
        shared.unwrap_or_else(|| {
            let format = source.path().and_then(|path| self.formats.get(&canonical_path(path)));
            IndexedSource::new(source.clone(), format.copied().unwrap_or_default())
        })
    }

    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        if let Some(text) = lock(&self.read).get(path) {
            return Ok(text.source.clone());
        }
        let source = self.files.read(path)?;
        let text = self.index(&source);
        lock(&self.read).insert(path.to_owned(), text);
        Ok(source)
    }
}

/// The loader of one analysis. It records the canonical path of each file that it is asked to read.
pub struct ReadRecorder {
    texts: Arc<TextCache>,
    reads: Mutex<BTreeSet<PathBuf>>,
}

impl ReadRecorder {
    pub fn new(texts: Arc<TextCache>) -> Self {
        ReadRecorder { texts, reads: Mutex::default() }
    }

    pub fn take_reads(&self) -> BTreeSet<PathBuf> {
        std::mem::take(&mut lock(&self.reads))
    }
}

impl Loader for ReadRecorder {
    fn read(&self, path: &Path) -> Result<Source, LoadError> {
        lock(&self.reads).insert(canonical_path(path));
        self.texts.read(path)
    }

    fn list(&self, importer: &Source, folder: &str) -> Vec<String> {
        self.texts.files.list(importer, folder)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no loader panics")
}
