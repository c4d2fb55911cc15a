//! The front page.

use ant_sim::MATCH_ROUNDS;
use maud::html;

use super::heat_map;
use super::layout::{HEAT_MAP_PAGE, Site};
use super::recordings::Recordings;
use crate::ranking::outcome::GROUPS_NOTE;
use crate::wording::counted;

pub fn page(site: &Site, recordings: &Recordings) -> String {
    let standings = &site.outcome.standings;
    let body = html! {
        p.lead {
            (counted(site.entrants.len(), "entrant", "entrants")) " played "
            (counted(standings.matches, "match", "matches")) " on " (counted(standings.worlds, "world", "worlds")) "."
            @if standings.rounds != MATCH_ROUNDS { " A match lasted " (counted(standings.rounds, "round", "rounds")) "." }
        }
        @if let Some((file, [first, second])) = recordings.of_the_first_two().zip(site.entrants.first_chunk()) {
            p.final {
                a.watch href=(file) { "Watch" }
                strong { bdi { (site.name(first)) } " against " bdi { (site.name(second)) } }
                span.quiet { ", a typical match between the first two" }
            }
        }
        @for (heading, members) in site.outcome.tables() {
            (site.figures(&heading, members.iter().map(|own| (own, &own.total))))
        }
        p.note {
            @if site.outcome.has_groups() { (GROUPS_NOTE) " " }
            @if !standings.opponents.is_empty() { "The opponents are there to be played against, and are not ranked. " }
            "A win gives 2 points and a draw 1. The dot is an entrant's share of the points at stake. "
            @if standings.worlds > 1 {
                "The bar is the 95% interval of that share on worlds like these: where two bars overlap, other worlds "
                "might change the order. "
            }
            "Food is the mean for a match."
        }

        h2 { "Head to head" }
        @if heat_map::needs_a_page(site) {
            p { a href=(HEAT_MAP_PAGE) { "The heat map of every pair" } " has a page of its own." }
        } @else {
            (heat_map::draw(site))
        }
    };
    site.page("Standings", true, body)
}
