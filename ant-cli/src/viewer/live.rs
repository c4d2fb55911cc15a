//! Plays the match again whenever one of its files is saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use ant_core::Source;

use super::recording::Recording;
use crate::failure::{Failure, Result};
use crate::match_args::{Match, MatchArgs};
use crate::{diagnostics, files, rust_file};

const POLL: Duration = Duration::from_millis(100);

/// The last match that could be played, and why there is no later one.
#[derive(Clone)]
pub struct Latest {
    pub recording: Arc<Recording>,
    pub error: Option<String>,
}

/// The [`Latest`] match, kept up to date by a thread of its own. Clones share it.
#[derive(Clone)]
pub struct Live(Arc<Mutex<Latest>>);

impl Live {
    pub fn start(args: MatchArgs) -> Result<Self> {
        let game = args.load()?;
        let mut watched = Watched::default();
        watched.add(inputs(&args, &game));
        let can_reload = can_read_again(&args, &game);
        let live =
            Live(Arc::new(Mutex::new(Latest { recording: Arc::new(Recording::new(game)), error: None })));
        if can_reload {
            let live = live.clone();
            thread::spawn(move || live.keep_reloading(&args, watched));
        } else {
            diagnostics::warn("saving a file will not reload the match, since a pipe cannot be read twice");
        }
        Ok(live)
    }

    pub fn latest(&self) -> Latest {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, Latest> {
        self.0.lock().expect("nothing panics while it holds the lock")
    }

    fn keep_reloading(&self, args: &MatchArgs, mut watched: Watched) {
        loop {
            watched.wait_for_change();
            match args.load() {
                Ok(game) => {
                    watched.keep_only(inputs(args, &game));
                    let recording = Arc::new(Recording::new(game));
                    *self.lock() = Latest { recording, error: None };
                }
                Err(failure) => {
                    watched.add(suspects(&failure));
                    failure.show();
                    self.lock().error = Some(explain(&failure));
                }
            }
        }
    }
}

/// Every file of a match. A Rust file is among them even if all it does is include another.
fn inputs(args: &MatchArgs, game: &Match) -> Vec<PathBuf> {
    let colonies = [&game.red, &game.black];
    let named = colonies.map(|colony| rust_file::split(&colony.name.path).0);
    let read = colonies.into_iter().flat_map(|colony| colony.sources()).filter_map(Source::path);
    read.chain(named).chain(args.world.as_deref()).map(Path::to_owned).collect()
}

fn can_read_again(args: &MatchArgs, game: &Match) -> bool {
    !inputs(args, game).iter().any(|path| files::is_standard(path) || (path.exists() && !path.is_file()))
}

/// The files of a failed load, and their folders, in which a missing file may appear.
fn suspects(failure: &Failure) -> Vec<PathBuf> {
    let Failure::Report(report) = failure else { return vec![] };
    let read = report.sources.files().iter().filter_map(Source::path);
    read.flat_map(|path| [path.to_owned(), path.with_file_name(".")]).collect()
}

fn explain(failure: &Failure) -> String {
    match failure {
        Failure::Report(report) => diagnostics::plain(report),
        Failure::Message(message) => message.clone(),
        Failure::Shown => "See the terminal for the errors.".to_owned(),
    }
}

/// Some files, each with its time and size when it was last looked at.
#[derive(Default)]
struct Watched(BTreeMap<PathBuf, Option<(SystemTime, u64)>>);

impl Watched {
    fn add(&mut self, paths: Vec<PathBuf>) {
        for path in paths {
            self.0.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }

    fn keep_only(&mut self, paths: Vec<PathBuf>) {
        self.0.retain(|path, _| paths.contains(path));
        self.add(paths);
    }

    /// It also waits for the changes to end, since an editor may empty a file before it fills it.
    fn wait_for_change(&mut self) {
        while !self.poll() {}
        while self.poll() {}
    }

    fn poll(&mut self) -> bool {
        thread::sleep(POLL);
        let mut changed = false;
        for (path, known) in &mut self.0 {
            changed |= std::mem::replace(known, stamp(path)) != *known;
        }
        changed
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
