//! An [`EquivReport`] as plain text.

use std::fmt;

use ant_core::wording::{counted, thousands};

use super::decide::EquivVerdict;
use super::path::{Activity, PathStep};
use super::report::{EquivReport, IdleRounds, RealMatch, VisitedLine};
use crate::text::{align, percent, printable, row};

/// Writes lines of text, of which the first starts with the verdict.
impl fmt::Display for EquivReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.names.each_ref().map(|name| printable(name));
        let finding = match self.verdict {
            EquivVerdict::Same => "act alike in every round",
            EquivVerdict::Timing => "differ only in idle rounds",
            EquivVerdict::Different => "do not act alike at the end of this path",
        };
        writeln!(f, "{}: {a} and {b} {finding}.", self.verdict)?;
        if let Some(idle_rounds) = &self.idle_rounds {
            write!(f, "\n{}", self.idle_table(idle_rounds))?;
        }
        if let Some(end) = self.path.last() {
            writeln!(f, "\n{}", self.path_table())?;
            writeln!(f, "There {a} {}, but {b} {}.", action(&end.a), action(&end.b))?;
            writeln!(f, "{}", printable(&self.evidence(end)))?;
        }
        Ok(())
    }
}

impl EquivReport {
    fn idle_table(&self, idle_rounds: &[IdleRounds; 2]) -> String {
        let mut rows = vec![row!["In one match, as red", "Idle rounds", "All rounds", "Share"]];
        for (name, &IdleRounds { idle, total }) in self.names.iter().zip(idle_rounds) {
            let share = percent(idle as f64 / total.max(1) as f64);
            rows.push(row![name, thousands(idle as usize), thousands(total as usize), share]);
        }
        align(&rows, &[0])
    }

    fn path_table(&self) -> String {
        let mut rows = vec![row![file_name(&self.names[0]), "", file_name(&self.names[1]), "", "Result"]];
        for PathStep { a, b, success } in &self.path {
            let [place_a, instruction_a] = cells(a);
            let [place_b, instruction_b] = cells(b);
            let result = success.map_or("", |success| if success { "yes" } else { "no" });
            rows.push(row![place_a, instruction_a, place_b, instruction_b, result]);
        }
        align(&rows, &[0, 1, 2, 3, 4])
    }

    /// Says whether a real match comes to the difference at the `end` of the path.
    fn evidence(&self, end: &PathStep<VisitedLine>) -> String {
        let Some(RealMatch { witness, .. }) = &self.real_match else {
            let matches = counted(self.matches, "match");
            return format!(
                "No ant came to a difference in {matches}. Other matches might show one, or the game's rules may never allow this path."
            );
        };
        let ant = format!("In a real match, ant {} of {}", witness.ant, self.names[0]);
        if witness.a == end.a && witness.b == end.b {
            return format!("{ant} gets there in round {}.", witness.round);
        }
        format!(
            "{ant} comes to another difference in round {}: it {} at {}, but {} {} at {}.",
            witness.round,
            action(&witness.a),
            place(&witness.a),
            self.names[1],
            action(&witness.b),
            place(&witness.b),
        )
    }
}

/// Returns the place and the instruction of one brain in a row of the path.
fn cells(line: &VisitedLine) -> [String; 2] {
    match line.activity {
        Activity::Pending => [String::new(), String::new()],
        Activity::Runs | Activity::Draws => [place(line), line.instruction.clone()],
        Activity::Idles => [place(line), format!("({})", line.instruction)],
        Activity::Stops => [place(line), "(idles for ever)".to_owned()],
    }
}

/// Formats `file:line label [source:line]`, without the files' folders, which would fill the screen.
fn place(VisitedLine { file, line, label, source, .. }: &VisitedLine) -> String {
    let mut place = format!("{}:{line}", file_name(file));
    if let Some(label) = label {
        place += &format!(" {label}");
    }
    if let Some(source) = source {
        place += &format!(" [{}]", file_name(source));
    }
    place
}

fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}

fn action(line: &VisitedLine) -> String {
    match line.activity {
        Activity::Stops => "idles for ever".to_owned(),
        Activity::Draws => format!("draws a random number with `{}` and ignores it", line.instruction),
        _ => format!("runs `{}`", line.instruction),
    }
}
