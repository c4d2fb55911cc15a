//! Learns from the operating system that a file was saved.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// How long the changes must pause, since an editor may empty a file before it fills it.
const QUIET: Duration = Duration::from_millis(60);

/// It watches folders, since many editors save a file by putting another in its place.
pub struct Watcher {
    notifier: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    files: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
    /// Whether a new file in one of the folders counts, as it may be one that a `use` could not find.
    wants_new_files: bool,
    changed: bool,
}

impl Watcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let notifier = notify::recommended_watcher(sender)?;
        let (files, folders) = Default::default();
        Ok(Watcher { notifier, events, files, folders, wants_new_files: false, changed: false })
    }

    /// Watches only these files, which were read after `since`.
    pub fn watch(&mut self, paths: &[PathBuf], since: SystemTime) -> notify::Result<()> {
        self.files.clear();
        self.wants_new_files = false;
        self.add(paths, since)
    }

    /// After a failure, also watches these files and any that appear beside them.
    pub fn suspect(&mut self, paths: &[PathBuf], since: SystemTime) -> notify::Result<()> {
        self.wants_new_files = true;
        self.add(paths, since)
    }

    pub fn has_changed(&mut self) -> bool {
        self.changed |= self.events.try_iter().any(|event| self.matters(event));
        self.changed
    }

    /// Returns once something has changed, and has stopped changing.
    pub fn wait(&mut self) {
        if !std::mem::take(&mut self.changed) {
            self.events.iter().any(|event| self.matters(event));
        }
        let mut end = Instant::now() + QUIET;
        while let Some(event) =
            end.checked_duration_since(Instant::now()).and_then(|left| self.events.recv_timeout(left).ok())
        {
            if self.matters(event) {
                end = Instant::now() + QUIET;
            }
        }
    }

    fn add(&mut self, paths: &[PathBuf], since: SystemTime) -> notify::Result<()> {
        self.files.extend(paths.iter().flat_map(|path| spellings(path)));
        // A folder that was removed and made again is another folder, so every watch is renewed.
        let folders =
            self.files.iter().filter_map(|file| file.ancestors().skip(1).find(|folder| folder.is_dir()));
        let folders: BTreeSet<_> = folders.map(Path::to_owned).collect();
        for folder in self.folders.difference(&folders) {
            // It fails only if the folder is gone, and the watch with it.
            let _ = self.notifier.unwatch(folder);
        }
        self.folders = folders;
        let watched =
            self.folders.iter().map(|folder| self.notifier.watch(folder, RecursiveMode::NonRecursive));
        let outcome = watched.fold(Ok(()), Result::and);

        // No event tells of a save between reading a file and starting to watch it.
        let unwatched = since..SystemTime::now();
        let mut times = paths.iter().filter_map(|path| fs::metadata(path).ok()?.modified().ok());
        self.changed |= times.any(|time| unwatched.contains(&time));
        outcome
    }

    fn matters(&self, event: notify::Result<Event>) -> bool {
        // After an error or an overflow, anything may have changed.
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return true };
        match event.kind {
            EventKind::Access(access) if access != AccessKind::Close(AccessMode::Write) => false,
            EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_)) if self.wants_new_files => true,
            EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_)) | EventKind::Remove(_) => {
                event.paths.iter().any(|path| self.files.iter().any(|file| file.starts_with(path)))
            }
            _ => event.paths.iter().any(|path| self.files.contains(path)),
        }
    }
}

/// How events may name a file: in its real folder and, if it is a link, as the file that it leads to.
fn spellings(path: &Path) -> impl Iterator<Item = PathBuf> {
    let whole = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_real_folder = || Some(fs::canonicalize(whole.parent()?).ok()?.join(whole.file_name()?));
    [in_real_folder().unwrap_or_else(|| whole.clone())].into_iter().chain(fs::canonicalize(path))
}
