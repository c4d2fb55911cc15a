//! The page of one entrant.

use std::cmp::Ordering;

use ant_sim::text::{percent, percent_interval};
use ant_sim::tournament::{Encounter, Standing};
use maud::{Markup, html};

use super::pages::{Pages, table_by_kind};
use super::recordings::{MatchKey, Recordings};
use crate::names::short_name;
use crate::results::is_ranked;

pub fn page<'a>(pages: &Pages<'a>, standing: &'a Standing, recordings: &Recordings) -> String {
    let total = &standing.total;
    let head_to_head = pages
        .results
        .standings
        .everyone()
        .filter_map(|other| Some((other, standing.against.get(&other.name)?)));
    let group_size = pages.entrants.iter().filter(|other| other.group == standing.group).count();
    let body = html! {
        dl.tiles {
            @if !is_ranked(standing) {
                div { dt { "Rank" } dd { "None" small { "an opponent" } } }
            } @else {
                div { dt { "Rank" } dd { (standing.rank) small { "of " (group_size) @if pages.results.standings.has_groups() { " in group " (standing.group) } } } }
            }
            div { dt { "Share of the points" } dd { (percent(total.share)) @if total.interval.is_some() { small { (percent_interval(total.interval)) } } } }
            div { dt { "Won, drawn, lost" } dd { (total.wins) " · " (total.draws) " · " (total.losses) } }
            div { dt { "Food in a match" } dd { (format!("{:.0}", total.mean_food)) small { (format!("against {:.0}", total.mean_food_against)) } } }
        }
        @for (heading, encounters) in [("Best matches", &standing.best), ("Worst matches", &standing.worst)] {
            h2 { (heading) }
            ul.matches { @for encounter in encounters { (card(pages, standing, encounter, recordings)) } }
        }
        @if !total.by_kind.is_empty() {
            h2 { "On each kind of world" }
            (table_by_kind(total))
        }
        h2 { "Against each opponent" }
        (pages.table("Opponent", head_to_head))
    };
    pages.layout(pages.name(standing), false, body)
}

/// Draws one match as an item of a list, with a link to its recording if it has one.
fn card(pages: &Pages, standing: &Standing, encounter: &Encounter, recordings: &Recordings) -> Markup {
    let Encounter { opponent, colour, world, food, food_against, .. } = encounter;
    let result = match food.cmp(food_against) {
        Ordering::Less => "Lost",
        Ordering::Equal => "Drew",
        Ordering::Greater => "Won",
    };
    html! {
        li class=(result.to_lowercase()) {
            @if let Some(file) = recordings.file(&MatchKey::new(pages.results, standing, encounter)) { a.watch href=(file) { "Watch" } }
            p {
                strong { (result) " " (food) " to " (food_against) }
                " against " (pages.link(pages.results.standing(opponent)))
                span.quiet { ", as " (colour) " on " (short_name(world)) }
            }
        }
    }
}
