//! What the pages share.

use ant_sim::tournament::{Performance, Standing};
use maud::{Markup, PreEscaped, html};

use super::names::PublicNames;
use crate::ranking::outcome::Outcome;
use crate::wording::{interval, percent};

/// How every page starts.
pub const DOCTYPE: &str = "<!DOCTYPE html>\n";

pub const FRONT_PAGE: &str = "index.html";
pub const HEAT_MAP_PAGE: &str = "head-to-head.html";

pub struct Site<'a> {
    pub outcome: &'a Outcome,
    /// Those that are ranked.
    pub entrants: &'a [Standing],
    names: &'a PublicNames,
}

impl<'a> Site<'a> {
    pub fn new(outcome: &'a Outcome, names: &'a PublicNames) -> Self {
        Site { outcome, entrants: &outcome.standings.entrants, names }
    }

    /// What the public calls an entrant. Its `name` and its `label` are private.
    pub fn name(&self, entrant: &Standing) -> &str {
        self.names.name(self.outcome.place(&entrant.name))
    }

    /// The name of an entrant's page.
    pub fn file(&self, entrant: &Standing) -> &str {
        &self.names.pages()[self.outcome.place(&entrant.name)]
    }

    pub fn link(&self, entrant: &Standing) -> Markup {
        html! { a href=(self.file(entrant)) { bdi title=(self.name(entrant)) { (self.name(entrant)) } } }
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
                        @if let Some(sentence) = self.outcome.incomplete() { p.alert { (sentence) } }
                        (body)
                    }
                }
            }
        };
        format!("{DOCTYPE}{}\n", page.into_string())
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
                        td.rank { (self.outcome.marker(entrant)) }
                        th.text scope="row" { (self.link(entrant)) }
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
