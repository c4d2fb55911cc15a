//! Draws the world. Inside the map's group, the centres of two neighbouring cells are one unit apart.

use std::f64::consts::FRAC_PI_3;

use ant_core::MARKERS;
use ant_sim::stats::HeatMap;
use ant_sim::{Ant, Cell, Colour, Game, Position};
use maud::{Markup, html};

use super::svg::{HEAT_COLOURS, MARGIN, WIDTH};

const MAX_MAP_PIXELS: f64 = 900.0;
const MAX_CELL_PIXELS: f64 = 64.0;
/// A cell that is at least this wide has room to show each marker and its amount of food.
const DETAILED_CELL_PIXELS: f64 = 20.0;
/// The distance between the centres of two rows.
const ROW_HEIGHT: f64 = 0.866;
/// The distance from the centre of a cell to its top corner.
const CELL_RADIUS: f64 = 0.58;

/// Draws the cells between two corners, with the top of the map at `y`. Returns the map and its height in pixels.
pub fn draw(
    game: &Game,
    (first, last): (Position, Position),
    heat: Option<&HeatMap>,
    y: f64,
) -> (Markup, f64) {
    // Odd rows are shifted by half a cell.
    let width = (last.x - first.x) as f64 + 1.5;
    let height = (last.y - first.y) as f64 * ROW_HEIGHT + 2.0 * CELL_RADIUS;
    let scale = ((WIDTH - 2.0 * MARGIN) / width).min(MAX_MAP_PIXELS / height).min(MAX_CELL_PIXELS);
    let detailed = scale >= DETAILED_CELL_PIXELS;

    let left = first.x as f64;
    let top = first.y as f64 * ROW_HEIGHT;
    let transform = format!(
        "translate({:.1} {y}) scale({scale:.3}) translate({:.2} {:.2})",
        (WIDTH - width * scale) / 2.0,
        0.5 - left,
        CELL_RADIUS - top,
    );
    let positions = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Position { x, y }));
    let cells: Vec<_> = positions.map(|position| (position, game.cell(position))).collect();
    let ground = if detailed {
        hexagons(&cells, |_| true)
    } else {
        format!("M{left} {top:.2}h{}v{:.2}H{left}z", width - 1.0, height - 2.0 * CELL_RADIUS)
    };

    let map = html! {
        g transform=(transform) {
            path class="ground" d=(ground) {}
            path class="rock" d=(hexagons(&cells, |cell| cell.rock)) {}
            @for colour in Colour::ALL {
                path class={ (colour) "-hill" } d=(hexagons(&cells, |cell| cell.hill == Some(colour))) {}
            }
            @if let Some(heat) = heat {
                (heat_shading(heat, &cells))
            } @else {
                (marker_tints(&cells, detailed))
            }
            @if detailed {
                path class="grid" d=(ground) {}
            }
            @for (position, cell) in &cells {
                (cell_contents(game, *position, cell, detailed, heat.is_none()))
            }
        }
    };
    (map, height * scale)
}

/// Tints the marked cells once for each marker, so that a trail stands out from ground that has only been explored.
fn marker_tints(cells: &[(Position, Cell)], detailed: bool) -> Markup {
    let opacity = if detailed { "0.03" } else { "0.075" };
    html! {
        @for colour in Colour::ALL {
            @for marker in 0..MARKERS {
                @let marked = hexagons(cells, |cell| cell.has_marker(colour, marker));
                path class={ (colour) "-tint" } opacity=(opacity) d=(marked) {}
            }
            // A colony's hill already has that tint, so a marked cell there needs a darker one.
            @if !detailed {
                @let marked = hexagons(cells, |cell| cell.hill == Some(colour) && cell.markers[colour as usize] != 0);
                path class={ (colour) "-marker" } opacity=".25" d=(marked) {}
            }
        }
    }
}

/// Shades the cells by their counts. The scale is logarithmic, or a few crowded cells would leave the rest blank.
fn heat_shading(heat: &HeatMap, cells: &[(Position, Cell)]) -> Markup {
    let shades = HEAT_COLOURS.len();
    let log_max = f64::from(heat.max()).ln_1p();
    let mut outlines = HEAT_COLOURS.map(|_| String::new());
    for &(position, _) in cells {
        if heat[position] > 0 {
            let shade = (shades as f64 * f64::from(heat[position]).ln_1p() / log_max).ceil() as usize;
            outlines[shade.min(shades) - 1] += &hexagon(position);
        }
    }
    html! {
        @for (fill, outline) in HEAT_COLOURS.iter().zip(outlines) {
            @if !outline.is_empty() {
                path class="heat" fill=(fill) d=(outline) {}
            }
        }
    }
}

/// Draws the markers, the food and the ant of one cell.
fn cell_contents(game: &Game, position: Position, cell: &Cell, detailed: bool, with_markers: bool) -> Markup {
    let shows_markers = detailed && with_markers && cell.markers != [0; 2];
    if !shows_markers && cell.food == 0 && cell.ant.is_none() {
        return html! {};
    }
    let (x, y) = centre(position);
    let food_radius = (0.2 + 0.085 * f64::from(cell.food).sqrt()).min(0.47);
    html! {
        g transform=(format!("translate({x} {y:.2})")) {
            @if shows_markers {
                (marker_dots(cell))
            }
            @if cell.food > 0 {
                circle class="food" r=(format!("{food_radius:.2}")) {}
            }
            @if let Some(id) = cell.ant {
                (ant_arrow(game.ant(id), detailed))
            }
            @if detailed && cell.food > 0 {
                text class="amount" transform="scale(.04)" y="3.5" { (cell.food) }
            }
        }
    }
}

/// Draws a dot for marker `i` in direction `i` from the centre of the cell, with red's dots outside black's.
fn marker_dots(cell: &Cell) -> Markup {
    html! {
        @for (colour, distance) in [(Colour::Red, 0.36), (Colour::Black, 0.2)] {
            @for marker in (0..MARKERS).filter(|&marker| cell.has_marker(colour, marker)) {
                @let angle = f64::from(marker) * FRAC_PI_3;
                @let x = format!("{:.2}", angle.cos() * distance);
                @let y = format!("{:.2}", angle.sin() * distance);
                circle class={ (colour) "-marker" } cx=(x) cy=(y) r=".07" {}
            }
        }
    }
}

fn ant_arrow(ant: Ant, detailed: bool) -> Markup {
    let degrees = 60 * u32::from(ant.direction);
    let size = if detailed { 0.7 } else { 1.0 };
    html! {
        g class=(ant.colour) transform=(format!("rotate({degrees}) scale({size})")) stroke="#fff" stroke-width=".08" {
            path d="M.66 0-.5.48-.26 0-.5-.48z" fill="currentColor" {}
            @if ant.carrying {
                circle class="food" cx=".4" r=".26" {}
            }
        }
    }
}

fn centre(Position { x, y }: Position) -> (f64, f64) {
    (x as f64 + (y % 2) as f64 / 2.0, y as f64 * ROW_HEIGHT)
}

/// Returns the SVG path data of the cells that pass a test.
fn hexagons(cells: &[(Position, Cell)], include: impl Fn(&Cell) -> bool) -> String {
    cells.iter().filter(|(_, cell)| include(cell)).map(|&(position, _)| hexagon(position)).collect()
}

fn hexagon(position: Position) -> String {
    let (x, y) = centre(position);
    format!("M{x} {:.2}l.5.29v.58l-.5.29-.5-.29v-.58z", y - CELL_RADIUS)
}
