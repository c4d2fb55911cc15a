//! `antsc states`.

use std::cmp::Reverse;

use ant_core::wording::{counted, thousands};
use ant_core::{Change, Changes, Costs, ReadCost, Span, StateReport, VariableCost};
use ant_sim::text::{printable, row};
use serde_json::{Value, json};

use crate::brains::{BrainName, CompileArgs};
use crate::failure::Result;
use crate::files;
use crate::tables::{Row, Tables, quote};

/// Shows what each variable, function and call of a program costs in states, even past the limit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  antsc states colony.ant
  antsc states colony.ant old/colony.ant
  antsc states colony.ant@patience=40 colony.ant@patience=10 --json")]
pub struct Args {
    /// A program
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: BrainName,

    /// An older version of the program, to show where the difference comes from
    #[arg(value_hint = clap::ValueHint::FilePath)]
    old: Option<BrainName>,

    /// The most rows in each table
    #[arg(long, value_name = "N", default_value_t = 15)]
    top: usize,

    /// Prints every row as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    compile: CompileArgs,
}

pub fn run(args: Args) -> Result {
    let names: Vec<_> = [&args.file].into_iter().chain(&args.old).collect();
    let mut reports = Vec::new();
    for (source, options) in args.compile.read_programs(&names)? {
        reports.push(StateReport::new(source, &options)?);
    }
    let heading: String = names.iter().zip(&reports).map(|(name, report)| total(name, report)).collect();
    let tables = Tables::new(heading, args.top);
    match (&reports[0], reports.get(1)) {
        (new, old) if args.json => files::print_json(&as_json(new, old)),
        (new, Some(old)) => files::print(&describe_changes(tables, new, old)),
        (new, None) => files::print(&describe(tables, new)),
    }
}

fn total(name: &BrainName, &StateReport { ref costs, limit, .. }: &StateReport) -> String {
    let margin = if costs.states > limit { "over" } else { "under" };
    let states = counted(thousands(costs.states), "state");
    let name = printable(&name.to_string());
    format!(
        "{name}: {states}, {} {margin} the limit of {}\n",
        thousands(costs.states.abs_diff(limit)),
        thousands(limit)
    )
}

fn location(report: &StateReport, span: Option<Span>) -> String {
    let location = span.map(|span| report.sources.locate(span));
    location.map_or("(built in)".to_owned(), |location| format!("{}:{}", location.file, location.line))
}

/// Quotes the line on which a span starts.
fn code(report: &StateReport, span: Span) -> String {
    let source = &report.sources[span.file];
    quote(source.text()[source.line_start(span.start) as usize..].lines().next().unwrap_or(""))
}

/// Returns a name such as `side in scout`.
fn in_function(name: &str, function: Option<&str>) -> String {
    function.map_or(name.to_owned(), |function| format!("{name} in {function}"))
}

fn describe(mut tables: Tables, report: &StateReport) -> String {
    let Costs { variables, functions, calls, .. } = &report.costs;
    let name = |variable: &VariableCost| in_function(&variable.name, variable.function.as_deref());
    let rows = variables.iter().map(|it| row![it.states, it.values, name(it), location(report, it.span)]);
    let title = "Variables: the states that only tell their values apart";
    tables.add(title, row!["States", "Values", "Variable", "Line"], rows, &[2, 3]);

    let mut reads: Vec<(&VariableCost, &ReadCost)> = variables
        .iter()
        .flat_map(|variable| variable.reads.iter().map(move |read| (variable, read)))
        .collect();
    // Where reads share a variable, none costs much alone. Its widest reads must then come first.
    reads.sort_by_key(|(variable, read)| {
        Reverse(read.states + read.live_in.min(variable.states) / variable.reads.len())
    });
    let rows = reads.iter().map(|(variable, read)| {
        row![
            read.states,
            read.live_in,
            variable.name,
            location(report, Some(read.span)),
            code(report, read.span)
        ]
    });
    let title = "Reads: what each costs alone, and the states in which it keeps its variable alive";
    tables.add(title, row!["Alone", "Alive in", "Variable", "Line", ""], rows, &[2, 3, 4]);

    let mut functions: Vec<_> = functions.iter().filter(|function| function.states > 0).collect();
    functions.sort_by_key(|function| Reverse(function.states));
    let rows = functions.iter().map(|it| row![it.states, it.own_states, it.copies, it.name]);
    tables.add(
        "Functions, with the functions that they call and without",
        row!["States", "Own", "Copies", "Function"],
        rows,
        &[3],
    );

    let rows = calls.iter().map(|it| {
        row![
            it.states,
            it.copies,
            in_function(&it.function, it.caller.as_deref()),
            location(report, Some(it.span))
        ]
    });
    tables.add("Calls", row!["States", "Copies", "Call", "Line"], rows, &[2, 3]);
    tables.text
}

fn describe_changes(mut tables: Tables, new: &StateReport, old: &StateReport) -> String {
    tables.text += &format!("The difference is {:+}.\n", new.costs.states as i64 - old.costs.states as i64);
    let Changes { reads, variables, calls, functions, .. } = new.changes_since(old);
    let row = |change: &Change| -> Row {
        let [before, after] =
            [change.old, change.new].map(|states| states.map_or("-".to_owned(), |it| it.to_string()));
        let name = in_function(&change.name, change.function.as_deref());
        let report = if change.new.is_some() { new } else { old };
        row![format!("{:+}", change.growth()), before, after, name, location(report, change.span)]
    };
    for (title, kind, changes) in [
        ("Reads that were added or removed, with what each costs alone", "Variable", reads),
        ("Variables", "Variable", variables),
        ("Calls that were added or removed", "Call", calls),
        ("Functions, by their own states", "Function", functions),
    ] {
        tables.add(title, row!["Change", "Old", "New", kind, "Line"], changes.iter().map(row), &[3, 4]);
    }
    tables.text
}

fn place(report: &StateReport, span: Option<Span>) -> Value {
    let location = span.map(|span| report.sources.locate(span));
    json!(location.map(|it| json!({ "file": it.file, "line": it.line, "column": it.column })))
}

fn as_json(report: &StateReport, old: Option<&StateReport>) -> Value {
    let Costs { states, variables, functions, calls, .. } = &report.costs;
    let read = |it: &ReadCost| json!({ "place": place(report, Some(it.span)), "states": it.states, "alive_in": it.live_in });
    let variables = variables.iter().map(|it| {
        let reads: Value = it.reads.iter().map(read).collect();
        json!({
            "name": it.name, "function": it.function, "place": place(report, it.span),
            "states": it.states, "values": it.values, "reads": reads,
        })
    });
    let mut functions: Vec<_> = functions.iter().collect();
    functions.sort_by_key(|function| Reverse(function.states));
    let functions = functions.into_iter().map(|it| {
        json!({
            "name": it.name, "place": place(report, Some(it.span)),
            "states": it.states, "own_states": it.own_states, "copies": it.copies,
        })
    });
    let calls = calls.iter().map(|it| {
        json!({
            "name": it.function, "function": it.caller, "place": place(report, Some(it.span)),
            "states": it.states, "copies": it.copies,
        })
    });
    let mut json = json!({
        "states": states,
        "limit": report.limit,
        "variables": Value::from_iter(variables),
        "functions": Value::from_iter(functions),
        "calls": Value::from_iter(calls),
    });
    if let Some(old) = old {
        json["old"] = as_json(old, None);
        json["changes"] = changes_as_json(report, old);
    }
    json
}

fn changes_as_json(new: &StateReport, old: &StateReport) -> Value {
    let Changes { reads, variables, calls, functions, .. } = new.changes_since(old);
    let change = |it: &Change| {
        let place = place(if it.new.is_some() { new } else { old }, it.span);
        json!({ "name": it.name, "function": it.function, "place": place, "old": it.old, "new": it.new })
    };
    let [reads, variables, calls, functions] =
        [reads, variables, calls, functions].map(|changes| Value::from_iter(changes.iter().map(change)));
    json!({ "reads": reads, "variables": variables, "calls": calls, "functions": functions })
}
