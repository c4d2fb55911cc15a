//! Runs a course on ant colonies, from a folder of hand-ins to the marks and a public site.
//!
//! This crate is the work behind `antsc check`, `antsc tournament` and `antsc standings`. It never prints: errors and
//! warnings are returned as data. Their texts name the flags of `antsc` that would resolve them.
//!
//! | Term | Meaning |
//! |---|---|
//! | Hand-in | What one team submitted: a subfolder or a file in the teacher's folder of hand-ins |
//! | Entry | A hand-in, or a file that the user named, whether or not it compiles |
//! | Entrant | An entry that compiles, and so plays |
//! | Opponent | A colony from `--against`, which plays the entrants but is not ranked |
//! | Table | The instructions that a program compiles to |
//! | Roster | The teacher's list of the class, which gives each hand-in a display name |
//! | Site | The static website of results that `--html` writes for the whole class to see |
//!
//! An entry has up to four names:
//!
//! | Term | Example | Meaning |
//! |---|---|---|
//! | Name | `class/Team 01/main.ant` | Its path, by which the standings and results files know it |
//! | Label | `Team 01` | A short form of the path that no other entry has |
//! | Display name | `Porters` | What the teacher sees: the name from the roster, or else the label |
//! | Public name | `Porters`, `Entrant 1` | What the site shows. It is a number if no name may be published |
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
//! # let hand_ins = folder.path();
//! for (team, program) in [
//!     ("Team 01", "move; pickup; for n in 0..3 { turn Left }; move; drop"),
//!     ("Team 02", "loop { wait }"),
//!     ("Team 03", "mvoe()"),
//! ] {
//!     fs::create_dir(hand_ins.join(team))?;
//!     fs::write(hand_ins.join(team).join("main.ant"), program)?;
//! }
//! let sheet = "folder,name\nTeam 01,Porters\nTeam 02,Idlers\nTeam 03,Typists\nTeam 04,Absentees";
//!
//! // Find and compile the hand-ins, and look up whose they are.
//! let submissions = Submissions::find(&[EntryPath::new(hand_ins)], &Default::default())?;
//! let entries = submissions.compile(&ant_core::Options::default());
//! let roster = Roster::parse(sheet.as_bytes(), &RosterOptions::default(), &entries.labels())?;
//!
//! // Play the entries that compile.
//! let conditions = Conditions::on([NamedWorld::new("strip", "5\n1\n+1#-1".parse()?)]);
//! let standings = Tournament::round_robin(entries.entrants().cloned().collect(), conditions)?.play()?;
//!
//! // Every team gets a row of marks, or the cause of having none.
//! let results = TournamentResults::new(standings, Some(&entries), &roster);
//! let mut marks = Vec::new();
//! spreadsheet::write(&results, &mut marks)?;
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
//! | Run the teacher's tests on every entry | [`test_grid`] |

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
mod output_folder;
mod results;
pub mod roster;
pub mod site;
pub mod spreadsheet;
pub mod test_grid;
pub mod text;

pub use locations::check_not_among_hand_ins;
pub use names::short_name;
pub use output_folder::{OutputError, OutputWarning, WrittenFile};
pub use results::{LeftOut, TournamentResults};
