//! The tables of lines, functions and roles, which are the same for one match and for many.

use std::cmp::Reverse;
use std::collections::HashMap;

use ant_sim::debug::Listing;
use ant_sim::debug::report::{CallPath, FileLine, FunctionUse, LineUse, RoleChange};
use ant_sim::text::{percent, printable, row};

use crate::rust_file;
use crate::tables::{Row, Tables, quote};

/// A smaller share would be shown as 0.0%.
const SMALLEST_SHOWN_SHARE: f64 = 0.0005;

/// What the ants did in each part of a colony's source.
pub struct CodeUse<'a> {
    /// The rounds that the ants lived, added up.
    pub rounds: u64,
    pub role_changes: &'a [RoleChange],
    pub lines: &'a [LineUse],
    pub functions: &'a [FunctionUse],
    pub labels: &'a [FunctionUse],
    pub unreached: &'a [FileLine],
}

impl CodeUse<'_> {
    pub(super) fn add_tables(&self, tables: &mut Tables) {
        let share = |rounds| share(rounds, self.rounds);
        if !self.role_changes.is_empty() {
            let changes = self.role_changes.iter().map(|change| row![change.count, change.from, change.to]);
            tables.add("Changes of role", row!["Times", "From", "To"], changes, &[1, 2]);
        }
        let header = row!["Rounds", "Share", "Instructions", "Failed", "Calls", "Line", ""];
        tables.add("Rounds by line", header, self.lines.iter().map(|line| self.line_row(line)), &[5, 6]);
        if !self.functions.is_empty() {
            let used = self.functions.iter().filter(|it| it.rounds > 0);
            let rows = used.map(|it| row![share(it.rounds), share(it.own_rounds), function_name(it)]);
            tables.add("Rounds by function", row!["Share", "Own", "Function"], rows, &[2]);

            let mut functions: Vec<_> = self.functions.iter().collect();
            functions.sort_by_key(|it| Reverse(it.states));
            let rows = functions.iter().map(|it| row![it.states, it.own_states, function_name(it)]);
            tables.add("States by function", row!["States", "Own", "Function"], rows, &[2]);
        }
        if !self.labels.is_empty() {
            let used = self.labels.iter().filter(|it| it.rounds > 0);
            let rows = used.map(|it| row![share(it.rounds), it.states, function_name(it)]);
            tables.add("Rounds by label", row!["Share", "States", "Label"], rows, &[2]);
        }
        tables.add("Lines never reached", row!["Line", ""], self.unreached_rows(), &[0, 1]);
    }

    /// Returns the user's files. The margin has each line's share of the rounds, and how often the line ran.
    pub fn annotate(&self, listing: Listing) -> String {
        let used = self.lines.iter().filter_map(|it| {
            let share = if it.rounds > 0 { share(it.rounds, self.rounds) } else { String::new() };
            let count = if it.runs > 0 { it.runs } else { it.calls };
            Some((it.place.as_ref()?, (share, count.to_string())))
        });
        let unreached = self.unreached.iter().map(|place| (place, ("never".to_owned(), String::new())));
        let margins: HashMap<_, _> =
            used.chain(unreached).map(|(at, margin)| ((at.file.as_str(), at.line), margin)).collect();
        let width = margins.values().map(|(_, count)| count.len()).max().unwrap_or(0);
        let blank = Default::default();
        let mut text = String::new();
        for (_, source) in (0..).zip(listing.sources().files()).filter(|(file, _)| listing.is_own(*file)) {
            text += &format!("\n{}\n", printable(source.name()));
            for (line, code) in (1..).zip(rust_file::whole_text(source).lines()) {
                let (share, count) = margins.get(&(source.name(), line)).unwrap_or(&blank);
                text += format!("{share:>6} {count:>width$} {line:>5} | {}", printable(code)).trim_end();
                text.push('\n');
            }
        }
        text
    }

    fn line_row(&self, line: &LineUse) -> Row {
        let LineUse { place, rounds, runs, failures, calls, .. } = line;
        let failed = if *failures > 0 { share(*failures, *runs) } else { String::new() };
        let calls = if *calls > 0 { calls.to_string() } else { String::new() };
        let quoted = place.as_ref().map_or("standing still for good".to_owned(), |place| quote(&place.text));
        row![rounds, share(*rounds, self.rounds), runs, failed, calls, location(place.as_ref()), quoted]
    }

    /// Consecutive lines share one row.
    fn unreached_rows(&self) -> impl Iterator<Item = Row> {
        let runs = self.unreached.chunk_by(|a, b| a.file == b.file && a.line + 1 == b.line);
        runs.map(|run| {
            let end = run[1..].last().map_or(String::new(), |last| format!("-{}", last.line));
            row![location(run.first()) + &end, quote(&run[0].text)]
        })
    }
}

/// Describes the line on which ants died or are stuck. Ants that have not `started` have no line.
pub(super) fn call_path(CallPath { place, calls, .. }: &CallPath, started: bool) -> String {
    let inside = if calls.is_empty() { String::new() } else { format!(" in {}", calls.join(" > ")) };
    if started { location(place.as_ref()) + &inside } else { "(the start)".to_owned() }
}

pub(super) fn share(part: u64, whole: u64) -> String {
    let share = part as f64 / whole.max(1) as f64;
    if part > 0 && share < SMALLEST_SHOWN_SHARE { "<0.1%".to_owned() } else { percent(share) }
}

fn function_name(function: &FunctionUse) -> &str {
    function.name.as_deref().unwrap_or("(top level)")
}

fn location(place: Option<&FileLine>) -> String {
    place.map_or("(the end)".to_owned(), |it| format!("{}:{}", it.file, it.line))
}
