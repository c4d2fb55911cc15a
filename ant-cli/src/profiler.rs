//! Prints a profile as tables, or as annotated source.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use ant_core::wording::counted;
use ant_sim::debug::Listing;
use ant_sim::debug::report::{AntLocation, CallPath, FileLine, ProfileReport};
use ant_sim::stats::Role;
use ant_sim::text::{align, percent, printable, row};
use ant_sim::{Colour, STUCK_ROUNDS};

use crate::rust_file;

/// How many characters of a line are quoted.
const QUOTED_CHARACTERS: usize = 60;

type Row = Vec<String>;

/// Returns every table of the report, each with at most `top` rows.
pub fn summarise(colony: &str, report: &ProfileReport, roles: &[Role], top: usize) -> String {
    let table = |title: &str, header: Row, mut rows: Vec<Row>, text_columns: &[usize]| {
        if rows.is_empty() {
            return format!("\n{title}: none\n");
        }
        let more = if rows.len() > top { format!("and {} more\n", rows.len() - top) } else { String::new() };
        rows.truncate(top);
        rows.insert(0, header);
        format!("\n{title}\n{}{more}", align(&rows, text_columns))
    };
    let score = report.score;
    let states = counted(report.states, "state");
    let mut text = format!("{}: {} food, {} alive, {states}\n", printable(colony), score.food, score.alive);
    if !roles.is_empty() {
        let header = row!["Share", "Most ants", "At the end", "Deaths", "Role"];
        text += &table("Roles", header, role_rows(roles, report), &[4]);
    }
    text +=
        &table("Rounds by line", row!["Rounds", "Share", "Failed", "Line", ""], line_rows(report), &[3, 4]);
    if !report.functions.is_empty() {
        text +=
            &table("Rounds by function", row!["Share", "Own", "Function"], function_round_rows(report), &[2]);
        text += &table(
            "States by function",
            row!["States", "Own", "Function"],
            function_state_rows(report),
            &[2],
        );
    }
    if !report.labels.is_empty() {
        text += &table("Rounds by label", row!["Share", "States", "Label"], label_rows(report), &[2]);
    }
    text += &table("Lines never reached", row!["Line", ""], unreached_rows(report), &[0, 1]);
    let deaths = report.deaths.iter().map(|deaths| {
        let line = if deaths.started { call_path(&deaths.site) } else { "(the start)".to_owned() };
        row![deaths.ants.len(), line, example_ant(&deaths.ants, "in")]
    });
    text += &table(&deaths_title(report), row!["Ants", "Line", "Where"], deaths.collect(), &[1, 2]);
    let stuck = report
        .stuck
        .iter()
        .map(|it| row![it.ants.len(), it.behaviour, call_path(&it.site), example_ant(&it.ants, "since")]);
    let title = format!("Stuck for the last {STUCK_ROUNDS} rounds or more");
    text + &table(&title, row!["Ants", "How", "Line", "Where"], stuck.collect(), &[1, 2, 3])
}

/// Returns the user's files, with each line's share of the rounds in the margin.
pub fn annotate(report: &ProfileReport, listing: Listing) -> String {
    let used =
        report.lines.iter().filter_map(|it| Some((it.place.as_ref()?, share(it.rounds, report.rounds))));
    let unreached = report.unreached.iter().map(|place| (place, "never".to_owned()));
    let margins: HashMap<_, _> =
        used.chain(unreached).map(|(at, text)| ((at.file.as_str(), at.line), text)).collect();
    let mut text = String::new();
    for (_, source) in (0..).zip(listing.sources().files()).filter(|(file, _)| listing.is_own(*file)) {
        text += &format!("\n{}\n", printable(source.name()));
        for (line, code) in (1..).zip(rust_file::whole_text(source).lines()) {
            let margin = margins.get(&(source.name(), line)).map_or("", String::as_str);
            text += format!("{margin:>6} {line:>5} | {}", printable(code)).trim_end();
            text.push('\n');
        }
    }
    text
}

fn role_rows(roles: &[Role], report: &ProfileReport) -> Vec<Row> {
    let row =
        |role: &Role| row![share(role.rounds, report.rounds), role.peak, role.ants, role.deaths, role.name];
    roles.iter().map(row).collect()
}

fn line_rows(report: &ProfileReport) -> Vec<Row> {
    let rows = report.lines.iter().map(|it| {
        let failed = if it.failures > 0 { share(it.failures, it.runs) } else { String::new() };
        let quoted = it.place.as_ref().map_or("standing still for good".to_owned(), quote);
        row![it.rounds, share(it.rounds, report.rounds), failed, location(it.place.as_ref()), quoted]
    });
    rows.collect()
}

fn function_round_rows(report: &ProfileReport) -> Vec<Row> {
    let share = |rounds| share(rounds, report.rounds);
    let used = report.functions.iter().filter(|it| it.rounds > 0);
    used.map(|it| row![share(it.rounds), share(it.own_rounds), function_name(&it.name)]).collect()
}

fn function_state_rows(report: &ProfileReport) -> Vec<Row> {
    let mut functions: Vec<_> = report.functions.iter().collect();
    functions.sort_by_key(|it| Reverse(it.states));
    functions.iter().map(|it| row![it.states, it.own_states, function_name(&it.name)]).collect()
}

fn label_rows(report: &ProfileReport) -> Vec<Row> {
    let used = report.labels.iter().filter(|it| it.rounds > 0);
    used.map(|it| row![share(it.rounds, report.rounds), it.states, function_name(&it.name)]).collect()
}

/// Consecutive lines share one row.
fn unreached_rows(report: &ProfileReport) -> Vec<Row> {
    let runs = report.unreached.chunk_by(|a, b| a.file == b.file && a.line + 1 == b.line);
    let rows = runs.map(|run| {
        let end = run[1..].last().map_or(String::new(), |last| format!("-{}", last.line));
        row![location(run.first()) + &end, quote(&run[0])]
    });
    rows.collect()
}

fn deaths_title(report: &ProfileReport) -> String {
    let ants = || report.deaths.iter().flat_map(|it| &it.ants);
    let [red, black, open] = [Some(Colour::Red), Some(Colour::Black), None]
        .map(|hill| ants().filter(|it| it.hill == hill).count());
    match red + black + open {
        0 => "Deaths".to_owned(),
        _ => format!("Deaths: {red} at the red hill, {black} at the black hill, {open} elsewhere"),
    }
}

fn call_path(CallPath { place, calls, .. }: &CallPath) -> String {
    let inside = if calls.is_empty() { String::new() } else { format!(" in {}", calls.join(" > ")) };
    location(place.as_ref()) + &inside
}

/// Names an ant for the user to look at in the viewer: the first on the cell that has the most of `ants`.
fn example_ant(ants: &[AntLocation], preposition: &str) -> String {
    let mut cells = BTreeMap::<_, Vec<&AntLocation>>::new();
    for ant in ants {
        cells.entry((ant.position.y, ant.position.x)).or_default().push(ant);
    }
    let commonest = cells.values().min_by_key(|it| Reverse(it.len())).expect("a group has an ant");
    let AntLocation { ant, round, position, .. } = commonest[0];
    let others =
        if commonest.len() > 1 { format!(", and {} more there", commonest.len() - 1) } else { String::new() };
    format!("ant {ant} at {position} {preposition} round {round}{others}")
}

fn share(part: u64, whole: u64) -> String {
    percent(part as f64 / whole.max(1) as f64)
}

fn function_name(name: &Option<String>) -> &str {
    name.as_deref().unwrap_or("(top level)")
}

fn location(place: Option<&FileLine>) -> String {
    place.map_or("(the end)".to_owned(), |it| format!("{}:{}", it.file, it.line))
}

fn quote(place: &FileLine) -> String {
    let text = place.text.split_whitespace().collect::<Vec<_>>().join(" ");
    text.char_indices().nth(QUOTED_CHARACTERS).map_or(text.clone(), |(cut, _)| format!("{}...", &text[..cut]))
}
