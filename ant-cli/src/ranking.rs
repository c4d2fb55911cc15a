//! The flags that choose the output format of the standings, and the printing of each format.

use std::path::{Path, PathBuf};

use ant_core::wording::counted;
use ant_course::entries::{Entries, EntryLabel};
use ant_course::roster::Roster;
use ant_course::site::{RecordingInput, Site};
use ant_course::{OutputError, TournamentResults, spreadsheet, text};
use ant_sim::tournament::Conditions;

use crate::diagnostics::MessageFormat;
use crate::failure::{Failure, Result};
use crate::replay::Replayer;
use crate::roster::RosterArgs;
use crate::{diagnostics, files, progress};

/// The flags of every command that gives standings.
#[derive(clap::Args)]
pub struct RankingArgs {
    /// Prints the standings as JSON
    #[arg(long)]
    json: bool,

    /// Prints the standings as CSV, with a row for every team, including those that did not play
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,

    /// Also writes the standings to DIR as a static site, which shows only display names and results
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    html: Option<PathBuf>,

    /// The folder for your private notes on the site: who is who, who was left out, which tables are the same, and
    /// how to replay matches [default: SITE-notes]
    #[arg(long, value_name = "DIR", requires = "html", value_hint = clap::ValueHint::DirPath)]
    notes: Option<PathBuf>,

    #[command(flatten)]
    roster: RosterArgs,
}

/// What a command knows about replaying its matches. Results files alone give the default, which is nothing.
#[derive(Default)]
pub struct ReplayOptions<'a> {
    /// What is needed to play matches again and record them, if the `--html` site is to have recordings.
    pub replay_inputs: Option<(&'a Entries, &'a Conditions)>,
    /// The value of `--max-states`, which the commands that replay a match must repeat.
    pub max_states: Option<u32>,
}

impl RankingArgs {
    /// Returns the site that `--html` asks for.
    pub fn site(&self) -> Option<Site> {
        self.html.clone().map(|folder| Site::new(folder, self.notes.clone()))
    }

    /// Fails if the site would publish a private file. `flag` is the flag that the user should then change.
    pub fn check_private(&self, path: &Path, flag: &'static str) -> Result {
        if let Some(site) = self.site()
            && !files::is_stdio(path)
        {
            site.check_private(path, flag)?;
        }
        Ok(())
    }

    /// Reads the roster and prepares the site, so that their errors come before the first match.
    pub fn read_roster_and_prepare_site(&self, entries: &[EntryLabel]) -> Result<Roster> {
        if let Some(path) = self.roster.path() {
            self.check_private(path, "--roster")?;
        }
        let roster = self.roster.read(entries, MessageFormat::Human)?;
        if let Some(site) = self.site() {
            site.prepare(entries, &roster)?;
        }
        Ok(roster)
    }

    /// Prints the standings on standard output, and writes the site if there is one.
    pub fn publish(&self, results: &TournamentResults, replay: &ReplayOptions) -> Result {
        if self.json {
            files::print_json(results)?;
        } else if self.csv {
            files::stream(|out| spreadsheet::write(results, out))?;
        } else {
            let replayer = Replayer { rounds: results.standings().rounds, max_states: replay.max_states };
            let against_field = text::against_field(results, |entrant, lost| replayer.watch(entrant, lost));
            let separator = if against_field.is_empty() { "" } else { "\n" };
            files::print(&[text::standings(results), against_field].join(separator))?;
        }
        match self.site() {
            Some(site) => write_site(&site, results, replay),
            None => Ok(()),
        }
    }
}

fn write_site(site: &Site, results: &TournamentResults, replay: &ReplayOptions) -> Result {
    let bar = progress::bar(0);
    let on_recorded = &|total: usize| {
        bar.set_length(total as u64);
        bar.inc(1);
    };
    let recording_input =
        replay.replay_inputs.map(|(entries, conditions)| RecordingInput { entries, conditions, on_recorded });
    let written = site.write(results, recording_input)?;
    bar.finish_and_clear();
    written.warnings.iter().for_each(diagnostics::warn);

    let notes = site.write_notes(results, |listed| {
        let replayer = Replayer { rounds: listed.rounds, max_states: replay.max_states };
        replayer.command("run", [listed.red, listed.black], listed.world, listed.seed)
    })?;
    if let Some(warning) = notes.warning {
        diagnostics::warn(warning);
    }
    diagnostics::status(format!("The site starts at {}", written.front_page.display()));
    if written.anonymous_entrants > 0 {
        let entrants = counted(written.anonymous_entrants, "entrant");
        let have = if written.anonymous_entrants == 1 { "has" } else { "have" };
        diagnostics::status(format!("{entrants} {have} only a number on the site; give names with --roster"));
    }
    diagnostics::status(format!("Your private notes, which say who is who, are in {}", notes.path.display()));
    Ok(())
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        match error {
            OutputError::World(error) => error.into(),
            other => Failure::new(other),
        }
    }
}
