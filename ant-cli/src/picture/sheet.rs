//! A match as an SVG picture: the world at its end, over its charts.

use ant_sim::debug::{Listing, Replay, Survey};
use ant_sim::stats::Layer;
use ant_sim::{Colour, Game, Outcome, Position};

use super::charts::Charts;
use super::map;
use super::svg::{MARGIN, WIDTH, text};
use crate::match_args::Match;

const HEADING: f64 = 84.0;

/// The viewer's colours. Red and black differ in lightness as well as in hue.
const STYLE: &str = "text{font:13px sans-serif;fill:#756e61}\
    .red{color:#d4500f}.black{color:#14346b}.name{font-size:18px;font-weight:600;fill:currentColor}\
    .red-marker{fill:#a93a04}.black-marker{fill:#225ca8}.red-tint{fill:#e8792f}.black-tint{fill:#3d7fd0}\
    .red-hill{fill:#f9d3b3}.black-hill{fill:#bfd5f1}\
    .rock{fill:#847c6e}.ground{fill:#fbf6e9}.grid{fill:none;stroke:#e9e0ca;stroke-width:.03}.food{fill:#00996f}\
    .amount{font-size:10px;font-weight:600;fill:#fff;text-anchor:middle}\
    .curve{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}.rule{stroke:#e2ddd1}";

/// Draws the cells from a top left corner to a bottom right one, with a heat map in place of the markers.
pub fn draw(game: &Match, corners: (Position, Position), heat: Option<(Colour, Layer)>) -> String {
    let listings = [&game.red, &game.black].map(|colony| Listing(&colony.loaded));
    let start = Game::new(&game.world, listings[0].brain(), listings[1].brain(), game.seed);
    let survey = Survey::record(&mut start.clone(), listings, game.rounds);
    let replay = Replay::record(start, game.rounds);
    let end = replay.seek(game.rounds);

    let counts = heat.map(|(colour, layer)| survey.heat.map(colour, layer));
    let (map, map_height) = map::draw(&end, corners, counts, HEADING);
    let mut charts = Charts::new(HEADING + map_height, game.rounds);
    if let Some(((colour, layer), counts)) = heat.zip(counts) {
        charts.heat_key(colour, layer, counts.max());
    }
    charts.curves("Food on the hill", 130.0, replay.scores(), |score| score.food);
    charts.curves("Living ants", 50.0, replay.scores(), |score| score.alive);
    survey.roles.iter().flatten().for_each(|roles| charts.roles(roles));
    let (charts, height) = charts.finish();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height:.0}' \
         viewBox='0 0 {WIDTH} {height:.0}'>\n<style>{STYLE}</style>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n{}{map}{charts}</svg>\n",
        heading(game, end.outcome())
    )
}

fn heading(game: &Match, outcome: Outcome) -> String {
    let teams =
        [(Colour::Red, &game.red, MARGIN, "start"), (Colour::Black, &game.black, WIDTH - MARGIN, "end")];
    let teams = teams.map(|(colour, colony, x, anchor)| {
        let score = outcome[colour];
        format!(
            "<g class='{colour}' text-anchor='{anchor}'><text class='name' x='{x}' y='36'>{}</text>\
             <text x='{x}' y='56'>{} food, {} alive</text></g>\n",
            text(&colony.label),
            score.food,
            score.alive
        )
    });
    let setting = format!("Round {} on {}, seed {}", game.rounds, text(&game.world_name), game.seed);
    format!("{}<text x='50%' y='56' text-anchor='middle'>{setting}</text>\n", teams.concat())
}
