//! What the pages share.

use std::collections::HashMap;

use ant_sim::tournament::{Performance, Standing};
use maud::{Markup, PreEscaped, html};

use crate::output_folder::file_names;
use crate::ranking::outcome::Outcome;
use crate::wording::{counted, exported_name, interval, percent};

/// How every page starts.
pub const MARK: &str = "<!DOCTYPE html>\n<!-- Written by antsc, which may replace or remove it. -->\n";

pub const FRONT_PAGE: &str = "index.html";
pub const HEAT_MAP_PAGE: &str = "head-to-head.html";

pub struct Site<'a> {
    pub outcome: &'a Outcome,
    pub entrants: &'a [Standing],
    files: Vec<String>,
    /// How many labels would be shown as each text.
    namesakes: HashMap<&'a str, usize>,
}

impl<'a> Site<'a> {
    pub fn new(outcome: &'a Outcome) -> Self {
        let entrants = &outcome.standings.entrants;
        let (labels, mut namesakes) = (entrants.iter().map(|own| &*own.label), HashMap::new());
        for label in labels.clone().chain(outcome.left_out.iter().map(|entry| &*entry.label)) {
            *namesakes.entry(exported_name(label).unwrap_or(label)).or_default() += 1;
        }
        Site { outcome, entrants, files: file_names(labels, "html"), namesakes }
    }

    /// A label without what a course site added to it, if it is still unique.
    pub fn short<'b>(&self, label: &'b str) -> &'b str {
        exported_name(label).filter(|name| self.namesakes.get(name) == Some(&1)).unwrap_or(label)
    }

    pub fn name(&self, label: &str) -> Markup {
        html! { bdi title=(label) { (self.short(label)) } }
    }

    /// The name of an entrant's page.
    pub fn file(&self, entrant: &Standing) -> &str {
        &self.files[self.outcome.place(&entrant.name)]
    }

    pub fn link(&self, entrant: &Standing) -> Markup {
        html! { a href=(self.file(entrant)) { (self.name(&entrant.label)) } }
    }

    pub fn page(&self, title: &str, is_front: bool, body: Markup) -> String {
        let page = html! {
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                    link rel="icon" href="data:,";
                    title { (title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    nav { @if is_front { "Ant tournament" } @else { a href=(FRONT_PAGE) { "← Standings" } } }
                    main {
                        h1 { bdi { (title) } }
                        @if self.outcome.missing > 0 {
                            p.alert { "These standings are not final: " (counted(self.outcome.missing, "match is", "matches are")) " missing." }
                        }
                        (body)
                    }
                }
            }
        };
        format!("{MARK}{}\n", page.into_string())
    }

    /// A row for each entrant and its figures: its own, or another's against it.
    pub fn figures(
        &self,
        heading: &str,
        rows: impl Iterator<Item = (&'a Standing, &'a Performance)>,
    ) -> Markup {
        html! {
            .scroll { table.figures {
                thead { tr {
                    th scope="col" { "#" }
                    th.text scope="col" { (heading) }
                    th scope="col" { "Share" }
                    th.plot scope="col" aria-label="The share and its interval, drawn" { div { span { "0" } span { "50" } span { "100%" } } }
                    @for heading in ["95% interval", "Won", "Drawn", "Lost", "Food", "Against", "Kills"] {
                        th.detail scope="col" { (heading) }
                    }
                } }
                tbody { @for (entrant, figures) in rows {
                    tr {
                        td.rank { (entrant.rank) }
                        th.text scope="row" {
                            (self.link(entrant))
                            @if let Some(twin) = self.outcome.twin(entrant) {
                                small { "the same table as " (self.name(&twin.label)) }
                            }
                        }
                        td.share { (percent(figures.share)) }
                        td.plot { (plot(figures)) }
                        td.detail.quiet { (interval(figures.interval, percent)) }
                        @for count in [figures.wins, figures.draws, figures.losses] { td.detail { (count) } }
                        @for mean in [figures.mean_food, figures.mean_food_against] { td.detail { (format!("{mean:.1}")) } }
                        td.detail { (figures.kills) }
                    }
                } }
            } }
        }
    }
}

fn plot(figures: &Performance) -> Markup {
    html! {
        div role="img" aria-label=(interval(figures.interval, percent)) {
            @if let Some([low, high]) = figures.interval {
                span.interval style={ "left:" (percent(low)) ";width:" (percent(high - low)) } {}
            }
            span.mean style={ "left:" (percent(figures.share)) } {}
        }
    }
}
