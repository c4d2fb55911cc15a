//! Draws a match as an SVG picture: a heading, a map of the world after the last round, and charts.
//!
//! ```
//! use ant_core::{Options, Source, load};
//! use ant_sim::World;
//! use ant_view::Settings;
//! use ant_view::picture::{Region, draw};
//!
//! let colony = load(Source::new("spin.ant", "loop { turn Left }"), &Options::default())?;
//! let settings = Settings { world: &World::built_in(), world_name: "meadow", seed: 1, rounds: 100 };
//! let svg = draw([("ours", &colony), ("theirs", &colony)], settings, Region::ALL, None)?;
//! assert!(svg.contains("Round 100 on meadow, seed 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod charts;
mod map;
mod progress;
mod region;
mod svg;

use std::ops::ControlFlow;

use ant_core::Loaded;
use ant_sim::debug::{Listing, Survey};
use ant_sim::stats::Layer;
use ant_sim::{Colour, Game, Outcome};
use maud::{Markup, html};

use crate::setup::Settings;
use charts::ChartStack;
pub use progress::draw_progress;
pub use region::{OutsideWorld, Region};
use svg::{MARGIN, WIDTH, display_name};

const HEADING_HEIGHT: f64 = 84.0;

/// The style sheet, which has the viewer's colours. Red and black differ in lightness as well as in hue.
const STYLE: &str = "text{font:13px sans-serif;fill:#756e61}\
    .red{color:#d4500f}.black{color:#14346b}.name{font-size:18px;font-weight:600;fill:currentColor}\
    .red-marker{fill:#a93a04}.black-marker{fill:#225ca8}.red-tint{fill:#e8792f}.black-tint{fill:#3d7fd0}\
    .red-hill{fill:#f9d3b3}.black-hill{fill:#bfd5f1}\
    .rock{fill:#847c6e}.ground{fill:#fbf6e9}.grid{fill:none;stroke:#e9e0ca;stroke-width:.03}.food{fill:#00996f}\
    .amount{font-size:10px;font-weight:600;fill:#fff;text-anchor:middle}\
    .curve{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}.rule{stroke:#e2ddd1}";

/// Plays red against black, each given with the name to show, and returns the picture as an SVG document.
///
/// The map shows the cells of `region`. If `heat` names a heat map, the map shows that in place of the markers.
///
/// # Errors
///
/// Fails if the centre of the region is outside the world.
pub fn draw(
    colonies: [(&str, &Loaded); 2],
    settings: Settings,
    region: Region,
    heat: Option<(Colour, Layer)>,
) -> Result<String, OutsideWorld> {
    let Settings { world, seed, rounds, .. } = settings;
    let corners = region.corners(world)?;
    let listings = colonies.map(|(_, loaded)| Listing(loaded));
    let start = Game::new(world, listings[0].brain(), listings[1].brain(), seed);
    let ControlFlow::Continue((survey, replay)) =
        Survey::with_replay(start, listings, rounds, &mut |_| ControlFlow::Continue(()))
    else {
        unreachable!("nothing stops the recording")
    };
    let end = replay.seek(rounds);

    let heat_map = heat.map(|(colour, layer)| survey.heat.map(colour, layer));
    let (map, map_height) = map::draw(&end, corners, heat_map, HEADING_HEIGHT);

    let mut charts = ChartStack::new(HEADING_HEIGHT + map_height, 0..=rounds);
    if let Some(((colour, layer), heat_map)) = heat.zip(heat_map) {
        charts.add_heat_legend(colour, layer, heat_map.max());
    }
    charts.add_line_chart("Food on the hill", 130.0, replay.scores(), |score| score.food);
    charts.add_line_chart("Living ants", 50.0, replay.scores(), |score| score.alive);
    for roles in survey.roles.iter().flatten() {
        charts.add_role_chart(roles);
    }
    let (charts, height) = charts.finish();
    let heading = heading(colonies.map(|(name, _)| name), settings, end.outcome());
    Ok(document(height, html! { (heading) (map) (charts) }))
}

/// Makes an SVG document of some elements.
fn document(height: f64, content: Markup) -> String {
    let height = format!("{height:.0}");
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) viewBox={ "0 0 " (WIDTH) " " (height) } {
            style { (STYLE) }
            rect width="100%" height="100%" fill="#fff" {}
            (content)
        }
        "\n"
    };
    picture.into_string()
}

/// Draws each colony's name and score in its corner, and the match's settings between them.
fn heading(names: [&str; 2], settings: Settings, outcome: Outcome) -> Markup {
    let sides = [(Colour::Red, MARGIN, "start"), (Colour::Black, WIDTH - MARGIN, "end")];
    html! {
        @for (colour, x, anchor) in sides {
            g class=(colour) text-anchor=(anchor) {
                text class="name" x=(x) y="36" { (display_name(names[colour as usize])) }
                text x=(x) y="56" { (outcome[colour].food) " food, " (outcome[colour].alive) " alive" }
            }
        }
        text x="50%" y="56" text-anchor="middle" {
            "Round " (settings.rounds) " on " (display_name(settings.world_name)) ", seed " (settings.seed)
        }
    }
}
