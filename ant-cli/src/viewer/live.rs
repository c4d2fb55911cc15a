//! Plays the match to its end in the background, and plays it again whenever one of its files is saved.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{SystemTime, UNIX_EPOCH};

use ant_core::Source;
use ant_view::{Playthrough, Status};
use tokio::sync::watch;

use super::subject::Subject;
use super::watcher::Watcher;
use crate::failure::{Failure, Result};
use crate::{diagnostics, files};

/// A shared handle to the last match that loaded without errors. A background thread keeps the match up to date.
#[derive(Clone)]
pub struct LiveMatch(watch::Sender<SharedState>);

struct SharedState {
    played: Arc<Playthrough>,
    /// The progress, in percent, of the stage that is being played.
    playing: Option<u8>,
    /// The reason why the last reload failed.
    error: Option<String>,
}

impl SharedState {
    fn new(played: Playthrough, error: Option<String>) -> Self {
        SharedState { played: Arc::new(played), playing: None, error }
    }

    fn status(&self) -> Status {
        let SharedState { played, playing, error } = self;
        Status { version: played.version(), rounds: played.rounds(), playing: *playing, error: error.clone() }
    }
}

impl LiveMatch {
    /// Loads the match, plays its first stage, and starts the background thread.
    pub fn start(subject: Subject) -> Result<Self> {
        let read_at = SystemTime::now();
        // The first version is the current time, so that an open page notices a new server on the same port.
        let version = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let (setup, input_files) = subject.load(version)?;
        let watcher = start_watching(&input_files, read_at).inspect_err(|cause| warn_unwatched(cause)).ok();
        let played = Playthrough::new(setup);
        let live = LiveMatch(watch::Sender::new(SharedState::new(played, None)));
        let background = live.clone();
        thread::spawn(move || background.play_and_reload(&subject, watcher));
        Ok(live)
    }

    pub fn played(&self) -> Arc<Playthrough> {
        self.0.borrow().played.clone()
    }

    pub fn status(&self) -> Status {
        self.0.borrow().status()
    }

    /// Waits until the status differs from `known`.
    pub async fn wait_for_change(&self, known: &Status) {
        // `wait_for` fails only when no sender is left, and `self` holds a sender.
        let _ = self.0.subscribe().wait_for(|state| state.status() != *known).await;
    }

    fn play_and_reload(&self, subject: &Subject, mut watcher: Option<Watcher>) {
        loop {
            self.play_remaining_stages(|| watcher.as_mut().is_some_and(Watcher::has_changed));
            let Some(watcher) = &mut watcher else { return };
            watcher.wait();
            self.reload(subject, watcher).unwrap_or_else(|cause| warn_unwatched(&cause.to_string()));
        }
    }

    fn play_remaining_stages(&self, mut is_outdated: impl FnMut() -> bool) {
        while !self.played().is_complete() {
            let longer = self.played().longer(|percent| {
                self.0.send_if_modified(|state| state.playing.replace(percent) != Some(percent));
                if is_outdated() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let ControlFlow::Continue(longer) = longer else { return };
            self.0.send_modify(|state| *state = SharedState::new(longer, state.error.take()));
        }
    }

    /// Loads the match again. If that fails, keeps the old match and shows the error. Only a failure to watch the
    /// files is returned.
    fn reload(&self, subject: &Subject, watcher: &mut Watcher) -> notify::Result<()> {
        let read_at = SystemTime::now();
        match subject.load(self.status().version + 1) {
            Ok((setup, input_files)) => {
                let watched = watcher.watch(&input_files, read_at);
                self.0.send_replace(SharedState::new(Playthrough::new(setup), None));
                watched
            }
            Err(failure) => {
                let watched = watcher.watch_after_failure(&files_in_failure(&failure), read_at);
                failure.show();
                self.0.send_modify(|state| state.error = Some(failure_text(&failure)));
                watched
            }
        }
    }
}

fn start_watching(input_files: &[PathBuf], read_at: SystemTime) -> Result<Watcher, String> {
    if input_files.iter().any(|path| files::is_stdio(path) || (path.exists() && !path.is_file())) {
        return Err("a pipe cannot be read twice".to_owned());
    }
    let mut watcher = Watcher::new().map_err(|cause| cause.to_string())?;
    watcher.watch(input_files, read_at).unwrap_or_else(|cause| warn_unwatched(&cause.to_string()));
    Ok(watcher)
}

fn warn_unwatched(cause: &str) {
    diagnostics::warn(format!("saving a file may not reload the match: {cause}"));
}

/// Returns the files that a failed load had read.
fn files_in_failure(failure: &Failure) -> Vec<PathBuf> {
    let Failure::Report(report) = failure else { return vec![] };
    report.sources.files().iter().filter_map(Source::path).map(Path::to_owned).collect()
}

fn failure_text(failure: &Failure) -> String {
    match failure {
        Failure::Report(report) => diagnostics::plain(report),
        Failure::Message(message) => message.clone(),
        Failure::Several(failures) => failures.iter().map(failure_text).collect::<Vec<_>>().join("\n\n"),
        Failure::Shown => "See the terminal for the errors.".to_owned(),
    }
}
