//! The world as SVG.

use std::f64::consts::FRAC_PI_3;

use ant_core::MARKERS;
use ant_sim::stats::HeatMap;
use ant_sim::{Cell, Colour, Game, Position};

use super::svg::{HEAT, MARGIN, WIDTH};

const MAX_MAP_HEIGHT: f64 = 900.0;
const MAX_CELL: f64 = 64.0;
/// The width of a cell, in pixels, from which it has room for its markers and its amount of food.
const DETAILED: f64 = 20.0;
/// The distance between two rows, where that between two columns is 1.
const ROW: f64 = 0.866;

/// The map with its top at `y`, and its height in pixels.
pub fn draw(
    game: &Game,
    (first, last): (Position, Position),
    heat: Option<&HeatMap>,
    y: f64,
) -> (String, f64) {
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
        "<g transform='translate({:.1} {y}) scale({scale:.3}) translate({:.2} {:.2})'>\n",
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
    if let Some(heat) = heat {
        svg += &shades(heat, cells.iter().map(|&(position, _)| position));
    }
    for colour in Colour::ALL.into_iter().filter(|_| heat.is_none()) {
        // One layer for each marker, so that a trail stands out from ground that has only been explored.
        let tint = format!("class='{colour}-tint' opacity='{}'", if detailed { 0.03 } else { 0.075 });
        svg.extend((0..MARKERS).map(|marker| hexagons(&tint, &|cell| cell.has_marker(colour, marker))));
        if !detailed {
            // Its own hill has that tint already.
            let ink = format!("class='{colour}-marker' opacity='.25'");
            svg += &hexagons(&ink, &|cell| cell.hill == Some(colour) && cell.markers[colour as usize] != 0);
        }
    }
    if detailed {
        svg += &hexagons("class='grid'", &|_| true);
    }
    svg.extend(cells.iter().map(|&(at, cell)| {
        let markers = if heat.is_some() { [0; 2] } else { cell.markers };
        contents(game, at, &Cell { markers, ..cell }, detailed)
    }));
    (svg + "</g>\n", rows * scale)
}

/// The scale is logarithmic, or a few crowded cells would leave the rest blank.
fn shades(heat: &HeatMap, positions: impl Iterator<Item = Position>) -> String {
    let most = f64::from(heat.max()).ln_1p();
    let mut paths = HEAT.map(|_| String::new());
    for position in positions.filter(|&position| heat[position] > 0) {
        let shade = (HEAT.len() as f64 * f64::from(heat[position]).ln_1p() / most).ceil() as usize;
        paths[shade.min(HEAT.len()) - 1] += &hexagon(position);
    }
    let used = HEAT.iter().zip(paths).filter(|(_, path)| !path.is_empty());
    used.map(|(fill, path)| format!("<path class='heat' fill='{fill}' d='{path}'/>\n")).collect()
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
