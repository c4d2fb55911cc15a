//! Plays the match on to its end, and again whenever one of its files is saved.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{SystemTime, UNIX_EPOCH};

use ant_core::Source;
use ant_view::{Edition, Playthrough, Settings, Side, Status};
use tokio::sync::watch;

use super::watcher::Watcher;
use crate::brains::Colony;
use crate::failure::{Failure, Result};
use crate::match_args::{Match, MatchArgs};
use crate::{diagnostics, files, rust_file};

/// The last match that could be played, kept up to date by a thread of its own. Clones share it.
#[derive(Clone)]
pub struct Live(watch::Sender<Latest>);

struct Latest {
    played: Arc<Playthrough>,
    playing: Option<u8>,
    error: Option<String>,
}

impl Latest {
    fn new(played: Playthrough, error: Option<String>) -> Self {
        Latest { played: Arc::new(played), playing: None, error }
    }

    fn status(&self) -> Status {
        let Latest { played, playing, error } = self;
        Status { version: played.version(), rounds: played.rounds(), playing: *playing, error: error.clone() }
    }
}

impl Live {
    pub fn start(args: MatchArgs) -> Result<Self> {
        let since = SystemTime::now();
        let game = args.load()?;
        let watcher =
            start_watching(&inputs(&args, &game), since).inspect_err(|cause| warn_unwatched(cause)).ok();
        // The time tells an open page that this is a new server on the same port.
        let version = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let live = Live(watch::Sender::new(Latest::new(Playthrough::new(edition(game, version)), None)));
        let keeper = live.clone();
        thread::spawn(move || keeper.keep_up(&args, watcher));
        Ok(live)
    }

    pub fn played(&self) -> Arc<Playthrough> {
        self.0.borrow().played.clone()
    }

    pub fn status(&self) -> Status {
        self.0.borrow().status()
    }

    /// Waits until the status is another.
    pub async fn change_from(&self, known: &Status) {
        // It fails only without a sender, and `self` is one.
        let _ = self.0.subscribe().wait_for(|latest| latest.status() != *known).await;
    }

    fn keep_up(&self, args: &MatchArgs, mut watcher: Option<Watcher>) {
        loop {
            self.play_on(|| watcher.as_mut().is_some_and(Watcher::has_changed));
            let Some(watcher) = &mut watcher else { return };
            watcher.wait();
            self.reload(args, watcher).unwrap_or_else(|cause| warn_unwatched(&cause.to_string()));
        }
    }

    fn play_on(&self, mut is_outdated: impl FnMut() -> bool) {
        while !self.played().is_complete() {
            let longer = self.played().longer(|percent| {
                self.0.send_if_modified(|latest| latest.playing.replace(percent) != Some(percent));
                if is_outdated() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            let ControlFlow::Continue(longer) = longer else { return };
            self.0.send_modify(|latest| *latest = Latest::new(longer, latest.error.take()));
        }
    }

    fn reload(&self, args: &MatchArgs, watcher: &mut Watcher) -> notify::Result<()> {
        let since = SystemTime::now();
        match args.load() {
            Ok(game) => {
                let watched = watcher.watch(&inputs(args, &game), since);
                let edition = edition(game, self.status().version + 1);
                self.0.send_replace(Latest::new(Playthrough::new(edition), None));
                watched
            }
            Err(failure) => {
                let watched = watcher.suspect(&suspects(&failure), since);
                failure.show();
                self.0.send_modify(|latest| latest.error = Some(explain(&failure)));
                watched
            }
        }
    }
}

fn edition(Match { red, black, world, world_name, seed, rounds }: Match, version: u64) -> Edition {
    let sides = [red, black].map(|Colony { name, label, loaded }| {
        Side::new(&name.to_string(), &label, loaded.into(), diagnostics::plain).showing(rust_file::whole_text)
    });
    Edition::new(sides, Settings { world: &world, world_name: &world_name, seed, rounds }, version)
}

fn start_watching(inputs: &[PathBuf], since: SystemTime) -> Result<Watcher, String> {
    if inputs.iter().any(|path| files::is_standard(path) || (path.exists() && !path.is_file())) {
        return Err("a pipe cannot be read twice".to_owned());
    }
    let mut watcher = Watcher::new().map_err(|cause| cause.to_string())?;
    watcher.watch(inputs, since).unwrap_or_else(|cause| warn_unwatched(&cause.to_string()));
    Ok(watcher)
}

fn warn_unwatched(cause: &str) {
    diagnostics::warn(format!("saving a file may not reload the match: {cause}"));
}

/// Every file of a match. A Rust file is among them even if all it does is include another.
fn inputs(args: &MatchArgs, game: &Match) -> Vec<PathBuf> {
    let colonies = [&game.red, &game.black];
    let named = colonies.map(|colony| rust_file::split(&colony.name.path).0);
    let read = colonies.into_iter().flat_map(|colony| colony.sources()).filter_map(Source::path);
    read.chain(named).chain(args.world.as_deref()).map(Path::to_owned).collect()
}

/// The files of a failed load.
fn suspects(failure: &Failure) -> Vec<PathBuf> {
    let Failure::Report(report) = failure else { return vec![] };
    report.sources.files().iter().filter_map(Source::path).map(Path::to_owned).collect()
}

fn explain(failure: &Failure) -> String {
    match failure {
        Failure::Report(report) => diagnostics::plain(report),
        Failure::Message(message) => message.clone(),
        Failure::Shown => "See the terminal for the errors.".to_owned(),
    }
}
