//! A match as an SVG picture: the world at its end, and the score over time.

use std::f64::consts::FRAC_PI_3;

use ant_core::MARKERS;
use ant_sim::{Cell, Colour, Game, Outcome, Position, Replay};

use crate::diagnostics::printable;
use crate::match_args::Match;

const WIDTH: f64 = 960.0;
const MARGIN: f64 = 24.0;
const HEADING: f64 = 84.0;
const MAX_MAP_HEIGHT: f64 = 900.0;
const MAX_CELL: f64 = 64.0;
/// The width of a cell, in pixels, from which it has room for its markers and its amount of food.
const DETAILED: f64 = 20.0;
/// The distance between two rows, where that between two columns is 1.
const ROW: f64 = 0.866;

/// The viewer's colours. Red and black differ in lightness as well as in hue.
const STYLE: &str = "text{font:13px sans-serif;fill:#756e61}\
    .red{color:#d4500f}.black{color:#14346b}.name{font-size:18px;font-weight:600;fill:currentColor}\
    .red-marker{fill:#e8792f}.black-marker{fill:#3d7fd0}.red-hill{fill:#f8caa4}.black-hill{fill:#b3cdef}\
    .rock{fill:#847c6e}.ground{fill:#fbf6e9}.grid{fill:none;stroke:#e9e0ca;stroke-width:.03}.food{fill:#00996f}\
    .amount{font-size:10px;font-weight:600;fill:#fff;text-anchor:middle}\
    .curve{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}.rule{stroke:#e2ddd1}";

/// Draws the cells from the top left corner `first` to the bottom right corner `last`.
pub fn draw(game: &Match, replay: &Replay, first: Position, last: Position) -> String {
    let end = replay.seek(replay.rounds());
    let (map, map_height) = map(&end, first, last);
    let charts = HEADING + map_height + 40.0;
    let height = charts + 270.0;
    let parts = [
        heading(game, end.outcome()),
        map,
        chart(replay, "Food on the hill", charts, 130.0, |outcome, colour| outcome[colour].food),
        chart(replay, "Living ants", charts + 184.0, 50.0, |outcome, colour| outcome[colour].alive),
    ];
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height:.0}' \
         viewBox='0 0 {WIDTH} {height:.0}'>\n<style>{STYLE}</style>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n{}</svg>\n",
        parts.concat()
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
            text(&colony.name.to_string()),
            score.food,
            score.alive
        )
    });
    let setting = format!("Round {} on {}, seed {}", game.rounds, text(&game.world_name), game.seed);
    format!("{}<text x='50%' y='56' text-anchor='middle'>{setting}</text>\n", teams.concat())
}

/// A name as XML text. A long one keeps its end.
fn text(name: &str) -> String {
    let cut = name.char_indices().nth_back(37).map_or(0, |(at, _)| at);
    let name = format!("{}{}", if cut > 0 { "…" } else { "" }, printable(&name[cut..]));
    name.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// The map, and its height in pixels.
fn map(game: &Game, first: Position, last: Position) -> (String, f64) {
    let (columns, rows) = ((last.x - first.x) as f64 + 1.5, (last.y - first.y) as f64 * ROW + 1.16);
    let scale = ((WIDTH - 2.0 * MARGIN) / columns).min(MAX_MAP_HEIGHT / rows).min(MAX_CELL);
    let detailed = scale >= DETAILED;
    let positions = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Position { x, y }));
    let cells: Vec<(Position, Cell)> = positions.map(|it| (it, game.cell(it))).collect();
    let hexagons = |attributes: &str, wanted: &dyn Fn(&Cell) -> bool| {
        let path: String =
            cells.iter().filter(|(_, cell)| wanted(cell)).map(|&(at, _)| hexagon(at)).collect();
        format!("<path {attributes} d='{path}'/>\n")
    };

    let (left, top) = (first.x as f64, first.y as f64 * ROW);
    let mut svg = format!(
        "<g transform='translate({:.1} {HEADING}) scale({scale:.3}) translate({:.2} {:.2})'>\n",
        (WIDTH - columns * scale) / 2.0,
        0.5 - left,
        0.58 - top,
    );
    svg += &if detailed {
        hexagons("class='ground'", &|_| true)
    } else {
        format!("<path class='ground' d='M{left} {top:.2}h{}v{:.2}H{left}z'/>\n", columns - 1.0, rows - 1.16)
    };
    svg += &hexagons("class='rock'", &|cell| cell.rock);
    for colour in Colour::ALL {
        svg += &hexagons(&format!("class='{colour}-hill'"), &|cell| cell.hill == Some(colour));
    }
    for colour in Colour::ALL {
        // One layer for each marker, so that a trail stands out from ground that has only been explored.
        let attributes = format!("class='{colour}-marker' opacity='{}'", if detailed { 0.03 } else { 0.075 });
        svg.extend((0..MARKERS).map(|marker| hexagons(&attributes, &|cell| cell.has_marker(colour, marker))));
    }
    if detailed {
        svg += &hexagons("class='grid'", &|_| true);
    }
    svg.extend(cells.iter().map(|(at, cell)| contents(game, *at, cell, detailed)));
    (svg + "</g>\n", rows * scale)
}

fn centre(Position { x, y }: Position) -> (f64, f64) {
    (x as f64 + (y % 2) as f64 / 2.0, y as f64 * ROW)
}

fn hexagon(at: Position) -> String {
    let (x, y) = centre(at);
    format!("M{x} {:.2}l.5.29v.58l-.5.29-.5-.29v-.58z", y - 0.58)
}

/// The markers, food and ant of a cell. Marker `i` lies in direction `i`, with red outside black.
fn contents(game: &Game, at: Position, cell: &Cell, detailed: bool) -> String {
    let mut svg = String::new();
    for (colour, reach) in [(Colour::Red, 0.36), (Colour::Black, 0.2)] {
        for marker in (0..MARKERS).filter(|&it| detailed && cell.has_marker(colour, it)) {
            let (sin, cos) = (f64::from(marker) * FRAC_PI_3).sin_cos();
            svg += &format!(
                "<circle class='{colour}-marker' cx='{:.2}' cy='{:.2}' r='.07'/>",
                cos * reach,
                sin * reach
            );
        }
    }
    if cell.food > 0 {
        svg += &format!(
            "<circle class='food' r='{:.2}'/>",
            (0.2 + 0.085 * f64::from(cell.food).sqrt()).min(0.47)
        );
    }
    if let Some(ant) = cell.ant.map(|id| game.ant(id)) {
        svg += &format!(
            "<g class='{}' transform='rotate({}) scale({})' stroke='#fff' stroke-width='.08'>\
             <path d='M.66 0-.5.48-.26 0-.5-.48z' fill='currentColor'/>{}</g>",
            ant.colour,
            60 * u32::from(ant.direction),
            if detailed { 0.7 } else { 1.0 },
            if ant.carrying { "<circle class='food' cx='.4' r='.26'/>" } else { "" }
        );
    }
    if detailed && cell.food > 0 {
        svg += &format!("<text class='amount' transform='scale(.04)' y='3.5'>{}</text>", cell.food);
    }
    let (x, y) = centre(at);
    if svg.is_empty() { svg } else { format!("<g transform='translate({x} {y:.2})'>{svg}</g>\n") }
}

fn chart(replay: &Replay, name: &str, top: f64, height: f64, value: fn(Outcome, Colour) -> u32) -> String {
    let (left, right, bottom) = (MARGIN + 40.0, WIDTH - MARGIN, top + height);
    let values = replay.scores().iter().flat_map(|&(_, outcome)| Colour::ALL.map(|it| value(outcome, it)));
    let most = values.fold(1, u32::max);
    let curves = Colour::ALL.map(|colour| {
        let points = replay.scores().iter().map(|&(round, outcome)| {
            let x = left + (right - left) * f64::from(round) / f64::from(replay.rounds().max(1));
            format!("{x:.1},{:.1} ", bottom - height * f64::from(value(outcome, colour)) / f64::from(most))
        });
        // Black is dashed, so that red still shows where the two are level.
        let dashes = if colour == Colour::Black { "7 3" } else { "none" };
        format!(
            "<polyline class='curve {colour}' stroke-dasharray='{dashes}' points='{}'/>\n",
            points.collect::<String>()
        )
    });
    let label =
        |x: f64, y: f64, text: &str| format!("<text x='{x}' y='{y:.0}' text-anchor='end'>{text}</text>");
    format!(
        "<text x='{left}' y='{:.0}'>{name}</text><path class='rule' d='M{left} {top:.1}H{right}M{left} {bottom:.1}H{right}'/>{}{}{}\n{}",
        top - 10.0,
        label(left - 8.0, top + 4.0, &most.to_string()),
        label(left - 8.0, bottom + 4.0, "0"),
        label(right, bottom + 18.0, &format!("round {}", replay.rounds())),
        curves.concat()
    )
}
