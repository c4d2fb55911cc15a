//! The heat map, which shows each entrant's share of the points against each opponent.

use maud::{Markup, html};

use super::pages::Pages;

/// The most columns whose cells have room for a number.
const MAX_COLUMNS_WITH_NUMBERS: usize = 40;

/// A map of more entrants than this would keep the front page from opening at once.
const MAX_ON_FRONT_PAGE: usize = 100;

pub fn needs_own_page(pages: &Pages) -> bool {
    pages.entrants.len() > MAX_ON_FRONT_PAGE
}

pub fn page(pages: &Pages) -> String {
    pages.layout("Head to head", false, draw(pages))
}

pub fn draw(pages: &Pages) -> Markup {
    let columns = pages.results.grid_columns();
    let markers: Vec<String> = columns.iter().map(|other| pages.results.standings.marker(other)).collect();
    let is_dense = columns.len() > MAX_COLUMNS_WITH_NUMBERS;
    html! {
        p.note { "Each row's share of the points against each column, in percent. A column is headed as in the standings, under #." }
        p.legend aria-hidden="true" {
            "the row loses" span { @for step in 0..=10 { i class=(shade(f64::from(step) / 10.0)) {} } } "the row wins"
        }
        .scroll.wide[is_dense] { table.heat.dense[is_dense] {
            thead { tr {
                td {} td {}
                @for (index, other) in columns.iter().enumerate() {
                    th scope="col" title=(pages.name(other)) { @if !is_dense || index % 10 == 0 { span { (markers[index]) } } }
                }
            } }
            tbody { @for standing in pages.entrants {
                tr {
                    th.text scope="row" { (pages.link(standing)) }
                    td.rank { (pages.results.standings.marker(standing)) }
                    @for (other, marker) in columns.iter().zip(&markers) {
                        @match standing.against.get(&other.name) {
                            None => td.none {},
                            Some(result) if is_dense => td class=(shade(result.share)) title={ (whole_percent(result.share)) "% against #" (marker) } {},
                            Some(result) => td class=(shade(result.share)) title={
                                (pages.name(standing)) " against " (pages.name(other)) ": " (result.wins) " won, " (result.draws) " drawn, " (result.losses) " lost"
                            } { (whole_percent(result.share)) },
                        }
                    }
                }
            } }
        } }
    }
}

/// Returns the CSS class that colours a share, from `h0` to `h10`.
fn shade(share: f64) -> String {
    // Rounding the distance from the middle gives a share and its complement opposite shades.
    format!("h{}", 5.0 + ((share - 0.5) * 10.0).round())
}

fn whole_percent(share: f64) -> String {
    format!("{:.0}", 100.0 * share)
}
