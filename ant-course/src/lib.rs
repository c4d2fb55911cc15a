//! Runs a course on ant colonies, from a folder of hand-ins to the marks and a public site.
//!
//! This crate is the work behind `antsc check`, `antsc tournament` and `antsc standings`. It never prints: errors and
//! warnings are returned as data. Their texts name the flags of `antsc` that would resolve them.
//!
//! ```
//! use std::fs;
//!
//! use ant_course::entries::{EntryPath, Submissions};
//! use ant_course::roster::{Roster, RosterOptions};
//! use ant_course::{TournamentResults, spreadsheet};
//! use ant_sim::tournament::{Conditions, Tournament, NamedWorld};
//!
//! # let folder = tempfile::tempdir()?;
//! # let class = folder.path();
//! for (team, program) in [
//!     ("Team 01", "move; pickup; for n in 0..3 { turn Left }; move; drop"),
//!     ("Team 02", "loop { wait }"),
//!     ("Team 03", "mvoe()"),
//! ] {
//!     fs::create_dir(class.join(team))?;
//!     fs::write(class.join(team).join("main.ant"), program)?;
//! }
//! let sheet = "folder,name\nTeam 01,Porters\nTeam 02,Idlers\nTeam 03,Typists\nTeam 04,Absentees";
//!
//! // Find and compile the hand-ins, and look up whose they are.
//! let entries = Submissions::find(&[EntryPath::new(class)], &[])?.compile(&ant_core::Options::default());
//! let roster = Roster::parse(sheet.as_bytes(), &RosterOptions::default(), &entries.labels())?;
//!
//! // Play the entries that compile.
//! let conditions = Conditions::on([NamedWorld::new("strip", "5\n1\n+1#-1".parse()?)]);
//! let standings = Tournament::round_robin(entries.entrants().cloned().collect(), conditions)?.play()?;
//!
//! // Every team gets a row of marks, or the cause of having none.
//! let outcome = TournamentResults::new(standings, Some(&entries), &roster);
//! let mut marks = Vec::new();
//! spreadsheet::write(&outcome, &mut marks)?;
//! let marks = String::from_utf8(marks)?;
//! let rows: Vec<&str> = marks.lines().collect();
//! assert!(rows[1].starts_with(r#"1,"Porters","Team 01""#));
//! assert!(rows[3].contains("Typists") && rows[3].contains("an error at main.ant:1"));
//! assert!(rows[4].contains("Absentees") && rows[4].contains("handed in nothing"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Step | Where |
//! |---|---|
//! | Decide which hand-ins play, and why the others do not | [`entries`] |
//! | Read the class list, and find whose each hand-in is | [`roster`] |
//! | Join both with a tournament's standings | [`TournamentResults`] |
//! | Write the results for the teacher | [`text`], [`spreadsheet`], or JSON through `serde` |
//! | Write the public site, and the teacher's private notes on it | [`site`] |
//! | Write each team's compiler messages | [`messages`] |

#![warn(
    missing_debug_implementations,
    clippy::missing_errors_doc,
    clippy::print_stdout,
    clippy::print_stderr
)]

pub mod entries;
mod locations;
pub mod messages;
mod names;
mod outcome;
mod output_folder;
pub mod roster;
pub mod site;
pub mod spreadsheet;
pub mod text;

pub use locations::check_outside_class;
pub use names::public_name;
pub use outcome::{LeftOut, TournamentResults};
pub use output_folder::{OutputError, OutputWarning, WrittenFile};
