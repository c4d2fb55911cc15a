//! The front page.

use ant_core::wording::counted;
use ant_sim::MATCH_ROUNDS;
use maud::html;

use super::heat_map;
use super::page_names::HEAT_MAP_PAGE;
use super::pages::Pages;
use super::recordings::Recordings;
use crate::results::GROUPS_NOTE;

pub fn page(pages: &Pages, recordings: &Recordings) -> String {
    let standings = &pages.results.standings;
    let body = html! {
        p.lead {
            (counted(pages.entrants.len(), "entrant")) " played "
            (counted(standings.matches, "match")) " on " (counted(standings.worlds, "world")) "."
            @if standings.rounds != MATCH_ROUNDS { " A match lasted " (counted(standings.rounds, "round")) "." }
        }
        @if let Some((file, [first, second])) = recordings.final_file().zip(pages.entrants.first_chunk()) {
            p.final {
                a.watch href=(file) { "Watch" }
                strong { bdi { (pages.name(first)) } " against " bdi { (pages.name(second)) } }
                span.quiet { ", a typical match between the first two" }
            }
        }
        @for (heading, members) in standings.tables() {
            (pages.table(&heading, members.iter().map(|standing| (standing, &standing.total))))
        }
        p.note {
            @if standings.has_groups() { (GROUPS_NOTE) " " }
            @if !standings.opponents.is_empty() { "The opponents are there to be played against, and are not ranked. " }
            "A win gives 2 points and a draw 1. The dot is an entrant's share of the points at stake. "
            @if standings.worlds > 1 {
                "The bar is the 95% interval of that share on worlds like these: where two bars overlap, other worlds "
                "might change the order. "
            }
            "Food is the mean for a match."
        }

        h2 { "Head to head" }
        @if heat_map::needs_own_page(pages) {
            p { a href=(HEAT_MAP_PAGE) { "The heat map of every pair" } " has a page of its own." }
        } @else {
            (heat_map::draw(pages))
        }
    };
    pages.layout("Standings", true, body)
}
