//! Each entrant's share against each other one.

use maud::{Markup, html};

use super::layout::Site;

/// The most entrants whose cells have room for a number.
const MAX_NUMBERED: usize = 40;

/// A map of more entrants than this would keep the front page from opening at once.
const MAX_ON_FRONT_PAGE: usize = 100;

pub fn needs_a_page(site: &Site) -> bool {
    site.entrants.len() > MAX_ON_FRONT_PAGE
}

pub fn page(site: &Site) -> String {
    site.page("Head to head", false, draw(site))
}

pub fn draw(site: &Site) -> Markup {
    let columns = site.outcome.columns();
    let is_dense = columns.len() > MAX_NUMBERED;
    html! {
        p.note { "Each row's share of the points against each column, in percent. A column is headed as in the standings, under #." }
        p.legend aria-hidden="true" {
            "the row loses" span { @for step in 0..=10 { i class=(shade(f64::from(step) / 10.0)) {} } } "the row wins"
        }
        .scroll.wide[is_dense] { table.heat.dense[is_dense] {
            thead { tr {
                td {} td {}
                @for (at, other) in columns.iter().enumerate() {
                    th scope="col" title=(site.name(other)) { @if !is_dense || at % 10 == 0 { span { (site.outcome.marker(other)) } } }
                }
            } }
            tbody { @for own in site.entrants {
                tr {
                    th.text scope="row" { (site.link(own)) }
                    td.rank { (site.outcome.marker(own)) }
                    @for other in &columns {
                        @match own.against.get(&other.name) {
                            None => td.none {},
                            Some(duel) if is_dense => td class=(shade(duel.share)) title={ (whole(duel.share)) "% against #" (site.outcome.marker(other)) } {},
                            Some(duel) => td class=(shade(duel.share)) title={
                                (site.name(own)) " against " (site.name(other)) ": " (duel.wins) " won, " (duel.draws) " drawn, " (duel.losses) " lost"
                            } { (whole(duel.share)) },
                        }
                    }
                }
            } }
        } }
    }
}

fn shade(share: f64) -> String {
    // Halves go the same way on both sides of the middle.
    format!("h{}", 5.0 + ((share - 0.5) * 10.0).round())
}

fn whole(share: f64) -> String {
    format!("{:.0}", 100.0 * share)
}
