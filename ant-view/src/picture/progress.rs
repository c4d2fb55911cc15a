//! Draws a colony's progress through many matches.

use ant_sim::Colour;
use ant_sim::stats::Progress;
use maud::html;

use super::charts::ChartStack;
use super::svg::{MARGIN, WIDTH, display_name};
use super::{HEADING_HEIGHT, document};

/// Returns an SVG document with charts of the food, the living ants and the roles over time.
///
/// The colony is drawn in red and its opponents in black, whichever colour each played. `roles` has the name of each
/// role that `progress` counts, with the largest first.
pub fn draw_progress(colony: &str, matches: usize, progress: &[Progress], roles: &[&str]) -> String {
    let rounds = |sample: Option<&Progress>| sample.map_or(0, |sample| sample.round);
    let mut charts =
        ChartStack::new(HEADING_HEIGHT - MARGIN, rounds(progress.first())..=rounds(progress.last()));
    let food: Vec<_> = progress.iter().map(|it| (it.round, [it.food, it.food_against])).collect();
    charts.add_spread_chart("Food on the hill", 220.0, &food);
    let alive: Vec<_> = progress.iter().map(|it| (it.round, [it.alive, it.alive_against])).collect();
    charts.add_spread_chart("Living ants", 80.0, &alive);
    if !roles.is_empty() {
        let ants: Vec<_> = progress.iter().map(|it| (it.round, it.roles.clone())).collect();
        charts.add_stacked_chart("What the colony's ants are doing, on average", roles, &ants);
    }
    let (charts, height) = charts.finish();
    let content = html! {
        g class=(Colour::Red) { text class="name" x=(MARGIN) y="36" { (display_name(colony)) } }
        g class=(Colour::Black) text-anchor="end" { text class="name" x=(WIDTH - MARGIN) y="36" { "Its opponents" } }
        text x="50%" y="56" text-anchor="middle" {
            "Each line is the mean of " (matches) " matches, and its band holds the middle 80% of them"
        }
        (charts)
    };
    document(height, content)
}
