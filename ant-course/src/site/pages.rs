//! The names, links, layout and tables that all the pages of a site use.

use ant_sim::text::{percent, percent_interval};
use ant_sim::tournament::{Performance, Standing};
use maud::{Markup, PreEscaped, html};

use super::page_names::{self, FRONT_PAGE};
use crate::results::TournamentResults;

/// How every page starts.
pub const DOCTYPE: &str = "<!DOCTYPE html>\n";

/// A tournament's results, as the pages of the site show them.
pub struct Pages<'a> {
    pub results: &'a TournamentResults,
    /// The entrants that are ranked, which excludes the opponents.
    pub entrants: &'a [Standing],
    /// The file name of each entrant's and opponent's page, in the order of the standings.
    pub entrant_files: Vec<String>,
}

impl<'a> Pages<'a> {
    pub fn new(results: &'a TournamentResults) -> Self {
        let entrant_files = page_names::of_entrants(&results.public_names.names);
        Pages { results, entrants: &results.standings.entrants, entrant_files }
    }

    /// Returns an entrant's public name. Its `name` and its `label` are private, and no page may show them.
    pub fn name(&self, entrant: &Standing) -> &str {
        self.results.public_name(&entrant.name)
    }

    /// Returns the file name of an entrant's page.
    pub fn file(&self, entrant: &Standing) -> &str {
        &self.entrant_files[self.results.index_of(&entrant.name)]
    }

    pub fn link(&self, entrant: &Standing) -> Markup {
        html! { a href=(self.file(entrant)) { bdi title=(self.name(entrant)) { (self.name(entrant)) } } }
    }

    /// Wraps the body of a page in the head and the navigation that every page has.
    pub fn layout(&self, title: &str, is_front: bool, body: Markup) -> String {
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
                        @if let Some(sentence) = self.results.incomplete_notice() { p.alert { (sentence) } }
                        (body)
                    }
                }
            }
        };
        format!("{DOCTYPE}{}\n", page.into_string())
    }

    /// Draws a table with a row for each entrant. The figures are its total, or the results of a rival against it.
    pub fn table(
        &self,
        heading: &str,
        rows: impl Iterator<Item = (&'a Standing, &'a Performance)>,
    ) -> Markup {
        let row = |(entrant, figures)| (self.results.standings.marker(entrant), self.link(entrant), figures);
        figures_table("#", heading, rows.map(row))
    }
}

/// Draws a table with a row for each kind of world.
pub fn table_by_kind(total: &Performance) -> Markup {
    let rows = total.by_kind.iter().map(|(kind, figures)| (String::new(), html! { (kind) }, figures));
    figures_table("", "Kind", rows)
}

/// Draws a table in which each row has a marker, a name and figures.
fn figures_table<'a>(
    marker_heading: &str,
    heading: &str,
    rows: impl Iterator<Item = (String, Markup, &'a Performance)>,
) -> Markup {
    html! {
        .scroll { table.figures {
            thead { tr {
                th scope="col" { (marker_heading) }
                th.text scope="col" { (heading) }
                th scope="col" { "Share" }
                th.plot scope="col" aria-label="The share and its interval, drawn" { div { span { "0" } span { "50" } span { "100%" } } }
                @for heading in ["95% interval", "Won", "Drawn", "Lost", "Food", "Against", "Kills"] {
                    th.detail scope="col" { (heading) }
                }
            } }
            tbody { @for (marker, name, figures) in rows {
                tr {
                    td.rank { (marker) }
                    th.text scope="row" { (name) }
                    td.share { (percent(figures.share)) }
                    td.plot { (plot(figures)) }
                    td.detail.quiet { (percent_interval(figures.interval)) }
                    @for count in [figures.wins, figures.draws, figures.losses] { td.detail { (count) } }
                    @for mean in [figures.mean_food, figures.mean_food_against] { td.detail { (format!("{mean:.1}")) } }
                    td.detail { (figures.kills) }
                }
            } }
        } }
    }
}

/// Draws a share as a dot, and its confidence interval as a bar.
fn plot(figures: &Performance) -> Markup {
    html! {
        div role="img" aria-label=(percent_interval(figures.interval)) {
            @if let Some([low, high]) = figures.interval {
                span.interval style={ "left:" (percent(low)) ";width:" (percent(high - low)) } {}
            }
            span.mean style={ "left:" (percent(figures.share)) } {}
        }
    }
}
