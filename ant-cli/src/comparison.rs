//! The report of `antsc compare`, as text and as JSON.

use ant_sim::compare::{ChangedMatch, CompareVerdict, Comparison, Figures, Food, Measure};
use ant_sim::text::{align, percent, printable, row};
use serde_json::{Value, json};

use crate::replay::Replayer;
use crate::wording::{food, interval};

/// The comparison of one new version with the old one.
pub struct ComparisonReport {
    pub comparison: Comparison,
    pub old: String,
    pub new: String,
    pub replayer: Replayer,
}

pub fn json(reports: &[ComparisonReport]) -> Value {
    match reports {
        [only] => only.json(),
        several => json!({ "versions": several.iter().map(ComparisonReport::json).collect::<Vec<_>>() }),
    }
}

/// The verdicts are the last lines, so that they stay on the screen.
pub fn text(reports: &[ComparisonReport]) -> String {
    let mut text = String::new();
    if let [only] = reports {
        text += &format!("{}{}\n", only.tables(), only.changes());
    } else {
        for report in reports {
            text += &format!("{}\n\n{}\n", printable(&report.new), report.tables());
        }
    }
    for report in reports {
        text += &format!("{}\n", printable(&report.verdict(reports.len() > 1)));
    }
    text
}

/// Returns the interval of the gain in the figure that decides, as in "the gain in share is 1.0% to 5.0%".
pub fn gain_clause(by: Measure, figures: &Figures) -> String {
    match (by, figures.lead_interval) {
        (Measure::Lead, None) => "the gain in lead has no interval yet".to_owned(),
        (Measure::Lead, ends) => format!("the gain in lead is {} food", interval(ends, food)),
        _ => format!("the gain in share is {}", interval(Some(figures.interval), percent)),
    }
}

impl ComparisonReport {
    fn json(&self) -> Value {
        let mut json = json!(self.comparison);
        json["better"] = match self.comparison.verdict {
            CompareVerdict::Better => json!("new"),
            CompareVerdict::Worse => json!("old"),
            CompareVerdict::Same | CompareVerdict::Undecided => Value::Null,
        };
        json["old"] = json!(self.old);
        json["new"] = json!(self.new);
        for (index, changed) in self.comparison.changed.iter().enumerate() {
            json["changed"][index]["old"]["watch"] = json!(self.view_command(&self.old, changed));
            json["changed"][index]["new"]["watch"] = json!(self.view_command(&self.new, changed));
        }
        json
    }

    /// Returns the shares, and under them the leads.
    fn tables(&self) -> String {
        let Comparison { total, opponents, by_kind, .. } = &self.comparison;
        let mut parts: Vec<_> =
            opponents.iter().map(|against| (against.name.clone(), &against.figures)).collect();
        if opponents.len() > 1 {
            parts.push(("All".to_owned(), total));
        }
        parts.extend(by_kind.iter().map(|(kind, figures)| (format!("  {kind}"), figures)));
        let header = |figure: &str| row![figure, "Matches", "Old", "New", "Gain", "95% interval"];
        let mut rows = vec![header("Share against")];
        for (name, figures) in &parts {
            let [old, new, gain] = [figures.old_share, figures.new_share, figures.gain].map(percent);
            rows.push(row![name, figures.matches, old, new, gain, interval(Some(figures.interval), percent)]);
        }
        rows.extend([vec![], header("Lead against")]);
        for (name, figures) in &parts {
            let [old, new, gain] = [figures.old_lead, figures.new_lead, figures.lead_gain].map(food);
            rows.push(row![name, figures.matches, old, new, gain, interval(figures.lead_interval, food)]);
        }
        align(&rows, &[0])
    }

    fn changes(&self) -> String {
        let mut text = String::new();
        for changed in &self.comparison.changed {
            let [old, new] =
                [&self.old, &self.new].map(|version| printable(&self.view_command(version, changed)));
            text +=
                &format!("  {} became {}\n    {old}\n    {new}\n", result(changed.old), result(changed.new));
        }
        if text.is_empty() { text } else { format!("\nThe matches that changed most:\n{text}") }
    }

    fn view_command(&self, version: &str, changed: &ChangedMatch) -> String {
        self.replayer.view(version, changed.colour, &changed.opponent, &changed.world, changed.seed)
    }

    fn verdict(&self, is_one_of_several: bool) -> String {
        let ComparisonReport { comparison: Comparison { verdict, by, margin, total, .. }, old, new, .. } =
            self;
        let margin = if *by == Measure::Lead { format!("{margin} food") } else { percent(*margin) };
        let subject = if is_one_of_several { format!(" for {new}") } else { String::new() };
        let finding = match verdict {
            CompareVerdict::Better => format!("{new} is better than {old}"),
            CompareVerdict::Worse => format!("{new} is worse than {old}"),
            CompareVerdict::Same => format!("There is no difference larger than {margin}{subject}"),
            CompareVerdict::Undecided => format!("The --budget ran out with no verdict{subject}"),
        };
        format!("{finding}: after {} matches, {}.", total.matches, gain_clause(*by, total))
    }
}

fn result(food: Food) -> String {
    let word = ["a loss", "a draw", "a win"][usize::from(food.points())];
    format!("{word} of {} to {}", food.own, food.opponent)
}
