//! The page of one entrant.

use ant_sim::tournament::{Encounter, Standing};
use ant_sim::{Colour, MATCH_ROUNDS};
use maud::{Markup, html};

use super::layout::Site;
use super::recordings::{Fixture, Recordings};
use crate::wording::{argument, interval, percent};

pub fn page<'a>(site: &Site<'a>, own: &'a Standing, recordings: &Recordings) -> String {
    let total = &own.total;
    let duels = site.entrants.iter().filter_map(|other| Some((other, own.against.get(&other.name)?)));
    let body = html! {
        @if let Some(twin) = site.outcome.twin(own) { p.lead { "It has the same table as " (site.link(twin)) "." } }
        dl.tiles {
            div { dt { "Rank" } dd { (own.rank) small { "of " (site.entrants.len()) } } }
            div { dt { "Share of the points" } dd { (percent(total.share)) @if total.interval.is_some() { small { (interval(total.interval, percent)) } } } }
            div { dt { "Won, drawn, lost" } dd { (total.wins) " · " (total.draws) " · " (total.losses) } }
            div { dt { "Food in a match" } dd { (format!("{:.0}", total.mean_food)) small { (format!("against {:.0}", total.mean_food_against)) } } }
        }
        @for (heading, encounters) in [("Best matches", &own.best), ("Worst matches", &own.worst)] {
            h2 { (heading) }
            ul.matches { @for encounter in encounters { (card(site, own, encounter, recordings)) } }
        }
        p.note {
            "Each command plays its match again, in the folder where the tournament ran. With "
            code { "view" } " in place of " code { "run" } ", it shows the match in a browser."
        }
        h2 { "Against each opponent" }
        (site.figures("Opponent", duels))
    };
    site.page(site.short(&own.label), false, body)
}

fn card(site: &Site, own: &Standing, encounter: &Encounter, recordings: &Recordings) -> Markup {
    let Encounter { opponent, colour, world, food, food_against, .. } = encounter;
    let result = ["Lost", "Drew", "Won"][(food.cmp(food_against) as i8 + 1) as usize];
    html! {
        li class=(result.to_lowercase()) {
            @if let Some(file) = recordings.file(&Fixture::of(site, own, encounter)) { a.watch href=(file) { "Watch" } }
            p {
                strong { (result) " " (food) " to " (food_against) }
                " against " (site.link(&site.entrants[site.outcome.place(opponent)]))
                span.quiet { ", as " (colour) " on " (world) }
            }
            pre { code { (replay(site, own, encounter)) } }
        }
    }
}

fn replay(
    site: &Site,
    own: &Standing,
    Encounter { opponent, colour, world, seed, .. }: &Encounter,
) -> String {
    let [red, black] = if *colour == Colour::Red { [&own.name, opponent] } else { [opponent, &own.name] };
    let [red, black, world] = [red, black, world].map(|name| argument(name));
    let rounds = site.outcome.standings.rounds;
    let rounds = if rounds == MATCH_ROUNDS { String::new() } else { format!(" --rounds {rounds}") };
    format!("antsc run {red} {black} --world {world} --seed {seed}{rounds}{}", site.outcome.replay_flags)
}
