//! Draws the charts under a picture's map. All lengths are in pixels.
//!
//! A role is a part of a colony's program, such as a function, by which [`Roles`] counts what the ants are doing.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use ant_sim::stats::{Layer, Roles, Spread};
use ant_sim::{Colour, Outcome, Score};
use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::svg::{HEAT_COLOURS, MARGIN, WIDTH, display_name};

/// The room to the left of a chart for the numbers of its scale.
const SCALE_WIDTH: f64 = 40.0;
const LEFT: f64 = MARGIN + SCALE_WIDTH;
const RIGHT: f64 = WIDTH - MARGIN;
const LINE_HEIGHT: f64 = 18.0;
const ROLE_CHART_HEIGHT: f64 = 110.0;
/// The room above a chart, which holds its title.
const TITLE_HEIGHT: f64 = 40.0;
/// The distance from the baseline of a title to the top of its chart.
const TITLE_GAP: f64 = 10.0;
/// The distance from a number of the scale to the left edge of the chart.
const SCALE_GAP: f64 = 8.0;
/// How far the baseline of a number must be below a gridline for the number to be centred on it.
const SCALE_BASELINE_OFFSET: f64 = 4.0;

/// The width and height of a coloured square in a legend.
const SWATCH_SIZE: f64 = 12.0;
/// How far the top of a swatch is above the baseline of its label.
const SWATCH_ASCENT: f64 = 10.5;

const HEAT_LEGEND_HEIGHT: f64 = 26.0;
/// Where the heat legend's swatches start. This is right of the centre, because the longer label is on their left.
const HEAT_SWATCHES_LEFT: f64 = WIDTH / 2.0 + 60.0;
/// The distance between the heat legend's swatches and the label on each side.
const HEAT_LABEL_GAP: f64 = 6.0;

/// The distance from the left edge of a role's swatch to the role's name.
const ROLE_NAME_OFFSET: f64 = SWATCH_SIZE + 5.0;
/// The distance from the end of a role's name to the next swatch.
const ROLE_GAP: f64 = 13.0;
/// The width of a character. The reader's font is unknown, so this is a generous estimate.
const CHARACTER_WIDTH: f64 = 7.5;

/// The viewer's colours for the roles in which the ants spent the most time.
const ROLE_COLOURS: [&str; 11] = [
    "#f2b380", "#8fc7e8", "#9bd3ae", "#f0d878", "#c7b0e3", "#f0a6b4", "#6fc4bf", "#cbd98b", "#c9a07f",
    "#94a2e8", "#e6b3dc",
];
const OTHER_ROLES_COLOUR: &str = "#c9c2b2";

/// A column of charts, to which each new chart is added at the bottom.
pub struct ChartStack {
    elements: Vec<Markup>,
    /// The y coordinate at which the last chart ends.
    bottom: f64,
    rounds: RangeInclusive<u32>,
}

/// Maps a round and a value to a point of one chart.
struct Axes {
    bottom: f64,
    height: f64,
    rounds: RangeInclusive<u32>,
    max_value: u32,
}

impl Axes {
    /// Returns one item of a `points` attribute.
    fn point(&self, round: u32, value: f64) -> String {
        let first = *self.rounds.start();
        let x =
            LEFT + (RIGHT - LEFT) * f64::from(round - first) / f64::from((self.rounds.end() - first).max(1));
        let y = self.bottom - self.height * value / f64::from(self.max_value);
        format!("{x:.1},{y:.1} ")
    }
}

impl ChartStack {
    pub fn new(top: f64, rounds: RangeInclusive<u32>) -> Self {
        ChartStack { elements: Vec::new(), bottom: top, rounds }
    }

    /// Returns the charts, and the height of the whole picture.
    pub fn finish(self) -> (Markup, f64) {
        (html! { @for element in self.elements { (element) } }, self.bottom + MARGIN)
    }

    pub fn add_heat_legend(&mut self, colour: Colour, layer: Layer, max_count: u32) {
        self.bottom += HEAT_LEGEND_HEIGHT;
        let y = self.bottom;
        let event = match layer {
            Layer::Walks => "walked onto",
            Layer::Blocked => "were blocked on",
            Layer::Deaths => "died on",
            // `Layer` is non-exhaustive. This wording is true of any layer.
            _ => "were counted on",
        };
        if max_count == 0 {
            self.add_label(LEFT, y, "start", &format!("No {colour} ants {event} any cell"));
            return;
        }
        let mut x = HEAT_SWATCHES_LEFT;
        self.add_label(
            x - HEAT_LABEL_GAP,
            y,
            "end",
            &format!("How often {colour} ants {event} each cell: from 1"),
        );
        for fill in HEAT_COLOURS {
            self.add_swatch(x, y, fill);
            x += SWATCH_SIZE;
        }
        self.add_label(x + HEAT_LABEL_GAP, y, "start", &format!("to {max_count}"));
    }

    /// Adds a chart with a line for each colony. `scores_by_round` has each sampled round with both colonies' scores at
    /// that time, and `value` picks the figure to plot from a score.
    pub fn add_line_chart(
        &mut self,
        title: &str,
        height: f64,
        scores_by_round: &[(u32, Outcome)],
        value: fn(Score) -> u32,
    ) {
        let values =
            scores_by_round.iter().flat_map(|(_, outcome)| [value(outcome.red), value(outcome.black)]);
        let axes = self.add_axes(title, height, values.max().unwrap_or(0));
        for colour in Colour::ALL {
            let points = scores_by_round
                .iter()
                .map(|&(round, outcome)| axes.point(round, value(outcome[colour]).into()));
            self.add_curve(colour, &points.collect::<String>());
        }
    }

    /// Adds a chart with a line for the mean of each side, red first, in a band from its low to its high value.
    pub fn add_spread_chart(&mut self, title: &str, height: f64, samples: &[(u32, [Spread; 2])]) {
        let spreads = samples.iter().flat_map(|(_, spreads)| spreads);
        let max_value = spreads.map(|spread| spread.mean.max(spread.high as f64)).fold(0.0, f64::max);
        let axes = self.add_axes(title, height, max_value.ceil() as u32);
        for colour in Colour::ALL {
            let points = |value: fn(Spread) -> f64| -> Vec<String> {
                samples
                    .iter()
                    .map(|&(round, spreads)| axes.point(round, value(spreads[colour as usize])))
                    .collect()
            };
            let lows = points(|spread| spread.low as f64).into_iter().rev();
            let outline: String = lows.chain(points(|spread| spread.high as f64)).collect();
            self.elements
                .push(html! { polygon class={ (colour) "-tint" } fill-opacity="0.2" points=(outline) {} });
            self.add_curve(colour, &points(|spread| spread.mean).concat());
        }
    }

    fn add_curve(&mut self, colour: Colour, points: &str) {
        // Black is dashed, so that red still shows where the two are level.
        let dashes = if colour == Colour::Black { "7 3" } else { "none" };
        self.elements.push(html! {
            polyline class={ "curve " (colour) } stroke-dasharray=(dashes) points=(points) {}
        });
    }

    /// Adds a chart of the ants in each role, with the roles in which they spent the most time at the bottom.
    pub fn add_role_chart(&mut self, roles: &Roles) {
        let totals = roles.totals();
        let mut used_roles: Vec<usize> = (0..totals.len()).filter(|&role| totals[role].peak > 0).collect();
        // A role's `rounds` is the time spent in it, added up over all the ants.
        used_roles.sort_by_key(|&role| Reverse(totals[role].rounds));
        let names: Vec<&str> = used_roles.iter().map(|&role| &*totals[role].name).collect();
        let samples: Vec<_> = roles
            .series()
            .map(|census| (census.round, used_roles.iter().map(|&role| census.ants[role].into()).collect()))
            .collect();
        self.add_stacked_chart(&format!("What {}'s ants are doing", roles.colour()), &names, &samples);
    }

    /// Adds a stacked area chart. Each sample has a round, and a number of ants for each of the roles in `names`. From the
    /// bottom up, the chart has a band for each of the first roles, and one band for all the others.
    pub fn add_stacked_chart(&mut self, title: &str, names: &[&str], samples: &[(u32, Vec<f64>)]) {
        let max_ants = samples.iter().map(|(_, ants)| ants.iter().sum()).fold(0.0, f64::max);
        let axes = self.add_axes(title, ROLE_CHART_HEIGHT, max_ants.round() as u32);
        // Each band is a range of roles.
        let others = names.len().min(ROLE_COLOURS.len())..names.len();
        let bands = (0..others.start)
            .map(|role| role..role + 1)
            .zip(ROLE_COLOURS)
            .chain([(others, OTHER_ROLES_COLOUR)]);

        // Each sampled round, with the number of ants in the bands that have been drawn so far.
        let mut levels: Vec<(u32, f64)> = samples.iter().map(|&(round, _)| (round, 0.0)).collect();
        // Starting past the right edge puts the legend's first entry on a new line.
        let mut legend_x = f64::INFINITY;
        for (members, fill) in bands.filter(|(members, _)| !members.is_empty()) {
            // The outline goes left along the bottom of the band, and then right along its top.
            let mut points: String =
                levels.iter().rev().map(|&(round, level)| axes.point(round, level)).collect();
            for ((round, level), (_, ants)) in levels.iter_mut().zip(samples) {
                *level += ants[members.clone()].iter().sum::<f64>();
                points += &axes.point(*round, *level);
            }
            let name = match &names[members] {
                [name] => display_name(name),
                several => format!("{} others", several.len()),
            };
            self.elements.push(html! { polygon fill=(fill) points=(points) { title { (name) } } });

            let entry_width = ROLE_NAME_OFFSET + ROLE_GAP + CHARACTER_WIDTH * name.width() as f64;
            if legend_x + entry_width > RIGHT {
                legend_x = LEFT;
                self.bottom += LINE_HEIGHT;
            }
            self.add_swatch(legend_x, self.bottom, fill);
            self.add_label(legend_x + ROLE_NAME_OFFSET, self.bottom, "start", &name);
            legend_x += entry_width;
        }
    }

    /// Starts a chart by drawing its title and its scales.
    fn add_axes(&mut self, title: &str, height: f64, max_value: u32) -> Axes {
        // The scale goes up to at least 1, because each value is divided by its maximum.
        let max_value = max_value.max(1);
        let top = self.bottom + TITLE_HEIGHT;
        let bottom = top + height;
        let gridlines = format!("M{LEFT} {top:.1}H{RIGHT}M{LEFT} {bottom:.1}H{RIGHT}");
        self.elements.push(html! { path class="rule" d=(gridlines) {} });
        self.add_label(LEFT, top - TITLE_GAP, "start", title);
        self.add_label(LEFT - SCALE_GAP, top + SCALE_BASELINE_OFFSET, "end", &max_value.to_string());
        self.add_label(LEFT - SCALE_GAP, bottom + SCALE_BASELINE_OFFSET, "end", "0");
        self.add_label(RIGHT, bottom + LINE_HEIGHT, "end", &format!("round {}", self.rounds.end()));
        if *self.rounds.start() > 0 {
            self.add_label(LEFT, bottom + LINE_HEIGHT, "start", &format!("round {}", self.rounds.start()));
            // The label is where the title or the legend after the chart would start.
            self.bottom = bottom + 2.0 * LINE_HEIGHT;
        } else {
            self.bottom = bottom + LINE_HEIGHT;
        }
        Axes { bottom, height, rounds: self.rounds.clone(), max_value }
    }

    fn add_label(&mut self, x: f64, y: f64, anchor: &str, label: &str) {
        self.elements.push(html! {
            text x=(format!("{x:.0}")) y=(format!("{y:.0}")) text-anchor=(anchor) { (label) }
        });
    }

    /// Adds a coloured square that lines up with text whose baseline is at `y`.
    fn add_swatch(&mut self, x: f64, y: f64, fill: &str) {
        self.elements.push(html! {
            rect x=(format!("{x:.0}")) y=(format!("{:.0}", y - SWATCH_ASCENT))
                width=(SWATCH_SIZE) height=(SWATCH_SIZE) fill=(fill) {}
        });
    }
}
