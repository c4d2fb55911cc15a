//! The page of one entrant.

use ant_sim::tournament::{Encounter, Standing};
use maud::{Markup, html};

use super::layout::Site;
use super::recordings::{Fixture, Recordings};
use crate::wording::{interval, percent};

pub fn page<'a>(site: &Site<'a>, own: &'a Standing, recordings: &Recordings) -> String {
    let total = &own.total;
    let duels =
        site.outcome.standings.everyone().filter_map(|other| Some((other, own.against.get(&other.name)?)));
    let rivals = site.entrants.iter().filter(|other| other.group == own.group).count();
    let body = html! {
        dl.tiles {
            @if own.rank == 0 {
                div { dt { "Rank" } dd { "None" small { "an opponent" } } }
            } @else {
                div { dt { "Rank" } dd { (own.rank) small { "of " (rivals) @if site.outcome.has_groups() { " in group " (own.group) } } } }
            }
            div { dt { "Share of the points" } dd { (percent(total.share)) @if total.interval.is_some() { small { (interval(total.interval, percent)) } } } }
            div { dt { "Won, drawn, lost" } dd { (total.wins) " · " (total.draws) " · " (total.losses) } }
            div { dt { "Food in a match" } dd { (format!("{:.0}", total.mean_food)) small { (format!("against {:.0}", total.mean_food_against)) } } }
        }
        @for (heading, encounters) in [("Best matches", &own.best), ("Worst matches", &own.worst)] {
            h2 { (heading) }
            ul.matches { @for encounter in encounters { (card(site, own, encounter, recordings)) } }
        }
        h2 { "Against each opponent" }
        (site.figures("Opponent", duels))
    };
    site.page(site.name(own), false, body)
}

fn card(site: &Site, own: &Standing, encounter: &Encounter, recordings: &Recordings) -> Markup {
    let Encounter { opponent, colour, world, food, food_against, .. } = encounter;
    let result = ["Lost", "Drew", "Won"][(food.cmp(food_against) as i8 + 1) as usize];
    html! {
        li class=(result.to_lowercase()) {
            @if let Some(file) = recordings.file(&Fixture::of(site, own, encounter)) { a.watch href=(file) { "Watch" } }
            p {
                strong { (result) " " (food) " to " (food_against) }
                " against " (site.link(site.outcome.standing(opponent)))
                span.quiet { ", as " (colour) " on " (crate::public_name::public_name(world)) }
            }
        }
    }
}
