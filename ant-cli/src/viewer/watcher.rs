//! Learns from the operating system that a file was saved.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use ant_core::loader::canonicalize;
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

/// How long the changes must pause before a reload, because an editor may empty a file before it fills it.
const DEBOUNCE_TIME: Duration = Duration::from_millis(60);

/// Reports changes to a set of files. It watches their folders, because many editors save a file by renaming a new
/// file over it.
pub struct Watcher {
    notifier: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    files: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
    /// Whether a new file in one of the folders counts as a change, because a failed `use` may be looking for it.
    wants_new_files: bool,
    changed: bool,
}

impl Watcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let notifier = notify::recommended_watcher(sender)?;
        Ok(Watcher {
            notifier,
            events,
            files: BTreeSet::new(),
            folders: BTreeSet::new(),
            wants_new_files: false,
            changed: false,
        })
    }

    /// Watches only these files. `read_at` is the time just before they were read.
    pub fn watch(&mut self, paths: &[PathBuf], read_at: SystemTime) -> notify::Result<()> {
        self.files.clear();
        self.wants_new_files = false;
        self.add(paths, read_at)
    }

    /// After a failure, also watches these files and any that appear beside them.
    pub fn watch_after_failure(&mut self, paths: &[PathBuf], read_at: SystemTime) -> notify::Result<()> {
        self.wants_new_files = true;
        self.add(paths, read_at)
    }

    /// Returns whether a file has changed since the last call of `wait`, without blocking.
    pub fn has_changed(&mut self) -> bool {
        self.changed |= self.events.try_iter().any(|event| self.is_relevant(event));
        self.changed
    }

    /// Blocks until a file has changed and the changes have paused.
    pub fn wait(&mut self) {
        if !std::mem::take(&mut self.changed) {
            self.events.iter().any(|event| self.is_relevant(event));
        }
        let mut end = Instant::now() + DEBOUNCE_TIME;
        while let Some(event) =
            end.checked_duration_since(Instant::now()).and_then(|left| self.events.recv_timeout(left).ok())
        {
            if self.is_relevant(event) {
                end = Instant::now() + DEBOUNCE_TIME;
            }
        }
    }

    fn add(&mut self, paths: &[PathBuf], read_at: SystemTime) -> notify::Result<()> {
        self.files.extend(paths.iter().flat_map(|path| event_paths(path)));
        // A folder that was removed and made again is another folder, so every watch is renewed. On Windows a watch
        // holds its folder open: a second one would leak the first, and a removed folder lasts until its watch ends.
        for folder in &self.folders {
            // `unwatch` fails only if the folder is gone, in which case its watch is gone too.
            let _ = self.notifier.unwatch(folder);
        }
        let folders =
            self.files.iter().filter_map(|file| file.ancestors().skip(1).find(|folder| folder.is_dir()));
        self.folders = folders.map(Path::to_owned).collect();
        // A failure on one folder must not leave the later ones unwatched.
        let watched =
            self.folders.iter().map(|folder| self.notifier.watch(folder, RecursiveMode::NonRecursive));
        let outcome = watched.fold(Ok(()), Result::and);

        // A save between reading a file and starting to watch it causes no event, so modification times are checked.
        let unwatched = read_at..SystemTime::now();
        let mut times = paths.iter().filter_map(|path| fs::metadata(path).ok()?.modified().ok());
        self.changed |= times.any(|time| unwatched.contains(&time));
        outcome
    }

    fn is_relevant(&self, event: notify::Result<Event>) -> bool {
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

/// Returns the paths by which events may name a file: its name in the canonical path of its folder and, if the file
/// is a symbolic link, its target.
fn event_paths(path: &Path) -> impl Iterator<Item = PathBuf> {
    let absolute = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_canonical_folder = || Some(canonicalize(absolute.parent()?).ok()?.join(absolute.file_name()?));
    let own_path = in_canonical_folder().unwrap_or(absolute);
    std::iter::once(own_path).chain(canonicalize(path))
}

#[cfg(test)]
mod tests {
    use notify::event::{CreateKind, DataChange};

    use super::*;

    #[test]
    fn only_a_write_to_a_watched_file_is_relevant() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = canonicalize(temporary.path()).unwrap();
        let mut watcher = Watcher::new().unwrap();
        watcher.watch(&[folder.join("main.ant")], SystemTime::now()).unwrap();
        let is_relevant = |kind, name| watcher.is_relevant(Ok(Event::new(kind).add_path(folder.join(name))));

        let writes = [
            EventKind::Create(CreateKind::File),
            EventKind::Modify(ModifyKind::Data(DataChange::Any)),
            EventKind::Access(AccessKind::Close(AccessMode::Write)),
        ];
        for kind in writes {
            assert!(is_relevant(kind, "main.ant"), "{kind:?}");
            assert!(!is_relevant(kind, "notes.txt"), "{kind:?}");
        }
        assert!(!is_relevant(EventKind::Access(AccessKind::Open(AccessMode::Any)), "main.ant"));
        assert!(!is_relevant(EventKind::Access(AccessKind::Close(AccessMode::Read)), "main.ant"));
    }
}
