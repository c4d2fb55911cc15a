//! Standings as a static site, and the teacher's private notes on it.
//!
//! The site is public, so it shows only results and names that may be published. It fetches nothing from elsewhere,
//! and only its recordings have a script.
//!
//! ```
//! use ant_course::TournamentResults;
//! use ant_course::roster::Roster;
//! use ant_course::site::Site;
//! use ant_sim::tournament::{Conditions, Entrant, Tournament, NamedWorld};
//!
//! # let folder = tempfile::tempdir()?;
//! # let course = folder.path();
//! let entrants = vec![
//!     Entrant::new("Weavers", ant_core::compile("loop { move }")?),
//!     Entrant::new("student@uni.example", ant_core::compile("loop { wait }")?),
//! ];
//! let conditions = Conditions::on([NamedWorld::new("strip", "5\n1\n+1#-1".parse()?)]);
//! let results = TournamentResults::new(Tournament::round_robin(entrants, conditions)?.play()?, None, &Roster::default());
//!
//! let site = Site::new(course.join("site"), Some(course.join("notes")));
//! let front_page = std::fs::read_to_string(site.write(&results, None)?.front_page)?;
//! assert!(front_page.contains("Weavers") && !front_page.contains("uni.example"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entrant;
mod front;
mod heat_map;
mod notes;
mod page_names;
mod pages;
mod recordings;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use self::notes::ListedMatch;
use self::page_names::{FRONT_PAGE, HEAT_MAP_PAGE};
use self::pages::Pages;
pub use self::recordings::RecordingInput;
use self::recordings::Recordings;
use crate::entries::EntryLabel;
use crate::locations::{check_not_among_hand_ins, may_be_inside, resolve};
use crate::names::PublicNames;
use crate::output_folder::{OutputError, OutputFolder, OutputWarning, WrittenFile};
use crate::results::TournamentResults;
use crate::roster::Roster;

/// The folder of a public site, and the folder of the private notes on it.
#[derive(Clone, Debug)]
pub struct Site {
    folder: PathBuf,
    notes_folder: PathBuf,
}

/// What [`Site::write`] did.
#[derive(Debug)]
#[non_exhaustive]
pub struct WrittenSite {
    /// The page at which the site starts.
    pub front_page: PathBuf,
    /// How many entrants are shown as `Entrant 1` and so on, because they have no name that may be published.
    pub anonymous_entrants: usize,
    /// What the teacher should know before publishing the site.
    pub warnings: Vec<OutputWarning>,
}

impl Site {
    /// Chooses the folders, and creates nothing. The notes of the site `2027/ants` go to `./ants-notes` by default.
    pub fn new(folder: PathBuf, notes_folder: Option<PathBuf>) -> Self {
        let notes_folder = notes_folder.unwrap_or_else(|| default_private_folder(&folder, "notes"));
        Site { folder, notes_folder }
    }

    /// Returns the usual folder for the teams' [messages](crate::messages), such as `./ants-messages`.
    pub fn default_messages_folder(&self) -> PathBuf {
        default_private_folder(&self.folder, "messages")
    }

    /// Checks that a private file or folder would not be published. The error advises changing `flag`.
    ///
    /// # Errors
    ///
    /// If `path` is inside the site.
    pub fn check_private(&self, path: &Path, flag: &'static str) -> Result<(), OutputError> {
        if may_be_inside(path, &self.folder) {
            return Err(OutputError::InsideSite { path: path.to_owned(), flag });
        }
        Ok(())
    }

    /// Checks that the site is not inside a folder of hand-ins, and that the folder is not inside the site.
    ///
    /// # Errors
    ///
    /// If `hand_ins_folder` is inside the site, or if the site or its notes are inside it.
    pub fn check_separate_from_hand_ins(&self, hand_ins_folder: &Path) -> Result<(), OutputError> {
        self.check_private(hand_ins_folder, "--html")?;
        check_not_among_hand_ins(&self.folder, hand_ins_folder, "--html")?;
        check_not_among_hand_ins(&self.notes_folder, hand_ins_folder, "--notes")
    }

    /// Creates the two folders, and finds before a tournament what would otherwise fail after its last match.
    ///
    /// # Errors
    ///
    /// If the notes are inside the site, if a folder cannot be created, or if a page would replace a file that was
    /// edited or is the user's own.
    pub fn prepare(&self, entries: &[EntryLabel], roster: &Roster) -> Result<(), OutputError> {
        self.create_notes_folder()?;
        self.create_folder(&page_names::of_entrants(
            &PublicNames::new(entries.iter().copied(), roster).names,
        ))?;
        Ok(())
    }

    /// Writes the pages, and removes the unchanged pages of an earlier site. With `recording_input`, it also plays
    /// each entrant's best and worst match again, and records them.
    ///
    /// # Errors
    ///
    /// If a page cannot be written, if it would replace a file that was edited or is the user's own, or if a world
    /// can no longer be read.
    ///
    /// # Panics
    ///
    /// If `recording_input` lacks an entrant or a world of the results.
    pub fn write(
        &self,
        results: &TournamentResults,
        recording_input: Option<RecordingInput>,
    ) -> Result<WrittenSite, OutputError> {
        let pages = Pages::new(results);
        let folder = self.create_folder(&pages.entrant_files)?;
        let mut warnings = Vec::new();
        let recordings = match recording_input {
            Some(input) => Recordings::write(&folder, &pages, input, &mut warnings)?,
            None => Recordings::default(),
        };

        let mut written: HashSet<&str> = recordings.files().collect();
        let mut write_page = |name, html: String| {
            written.insert(name);
            folder.write_page(name, &html)
        };
        write_page(FRONT_PAGE, front::page(&pages, &recordings))?;
        if heat_map::needs_own_page(&pages) {
            write_page(HEAT_MAP_PAGE, heat_map::page(&pages))?;
        }
        for standing in results.standings.everyone() {
            write_page(pages.file(standing), entrant::page(&pages, standing, &recordings))?;
        }

        let cleanup =
            folder.remove_unchanged(|name| page_names::may_be_outdated(name) && !written.contains(name))?;
        let removed_recordings = cleanup.removed.iter().filter(|name| page_names::is_recording(name)).count();
        if recording_input.is_none() && removed_recordings > 0 {
            warnings.push(OutputWarning::RecordingsRemoved(removed_recordings));
        }
        warnings.extend(cleanup.kept.into_iter().map(OutputWarning::OutdatedPageKept));
        Ok(WrittenSite {
            front_page: self.folder.join(FRONT_PAGE),
            anonymous_entrants: results.public_names.anonymous_count,
            warnings,
        })
    }

    /// Writes the notes, which say who is who, who was left out, and which tables are the same. For each match that
    /// the site lists, they hold the `antsc run` command that `replay_command` returns.
    ///
    /// # Errors
    ///
    /// If the notes are inside the site, or cannot be written.
    pub fn write_notes(
        &self,
        results: &TournamentResults,
        replay_command: impl Fn(ListedMatch) -> String,
    ) -> Result<WrittenFile, OutputError> {
        let folder = self.create_notes_folder()?;
        let owner = folder.owner(&resolve(&self.folder));
        folder.write_text("notes", &owner, &notes::text(&self.folder, results, replay_command))
    }

    /// Creates the site's folder, and checks that it is free for every page that these entrants could need.
    fn create_folder(&self, entrant_files: &[String]) -> Result<OutputFolder, OutputError> {
        let folder = OutputFolder::create(&self.folder)?;
        folder.check_replaceable(&page_names::all_possible(entrant_files))?;
        Ok(folder)
    }

    fn create_notes_folder(&self) -> Result<OutputFolder, OutputError> {
        self.check_private(&self.notes_folder, "--notes")?;
        OutputFolder::create_private(&self.notes_folder)
    }
}

/// Names a folder after the site. It is in the current directory, since the site's parent may be published too.
fn default_private_folder(site: &Path, suffix: &str) -> PathBuf {
    format!("{}-{suffix}", resolve(site).file_name().unwrap_or_default().display()).into()
}
