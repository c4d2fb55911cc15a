//! Draws the charts under a picture's map. All lengths are in pixels.

use std::cmp::Reverse;

use ant_sim::stats::{Layer, Roles};
use ant_sim::{Colour, Outcome, Score};
use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::svg::{HEAT_COLOURS, MARGIN, WIDTH, display_name};

const LEFT: f64 = MARGIN + 40.0;
const RIGHT: f64 = WIDTH - MARGIN;
const LINE_HEIGHT: f64 = 18.0;
const ROLE_CHART_HEIGHT: f64 = 110.0;

/// The viewer's colours for the largest roles.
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
    rounds: u32,
}

/// Maps a round and a value to a point of one chart.
struct Axes {
    bottom: f64,
    height: f64,
    rounds: u32,
    max_value: u32,
}

impl Axes {
    /// Returns one item of a `points` attribute.
    fn point(&self, round: u32, value: u32) -> String {
        let x = LEFT + (RIGHT - LEFT) * f64::from(round) / f64::from(self.rounds.max(1));
        let y = self.bottom - self.height * f64::from(value) / f64::from(self.max_value);
        format!("{x:.1},{y:.1} ")
    }
}

impl ChartStack {
    pub fn new(top: f64, rounds: u32) -> Self {
        ChartStack { elements: Vec::new(), bottom: top, rounds }
    }

    /// Returns the charts, and the height of the whole picture.
    pub fn finish(self) -> (Markup, f64) {
        (html! { @for element in self.elements { (element) } }, self.bottom + MARGIN)
    }

    pub fn add_heat_legend(&mut self, colour: Colour, layer: Layer, max_count: u32) {
        self.bottom += 26.0;
        let y = self.bottom;
        let event = match layer {
            Layer::Walks => "walked onto",
            Layer::Blocked => "were blocked on",
            _ => "died on",
        };
        if max_count == 0 {
            self.add_label(LEFT, y, "start", &format!("No {colour} ants {event} any cell"));
            return;
        }
        let mut x = WIDTH / 2.0 + 60.0;
        self.add_label(x - 6.0, y, "end", &format!("How often {colour} ants {event} each cell: from 1"));
        for fill in HEAT_COLOURS {
            self.add_swatch(x, y, fill);
            x += 12.0;
        }
        self.add_label(x + 6.0, y, "start", &format!("to {max_count}"));
    }

    /// Adds a chart with a line for each colony. `value` picks the figure to plot from a score.
    pub fn add_line_chart(
        &mut self,
        title: &str,
        height: f64,
        scores: &[(u32, Outcome)],
        value: fn(Score) -> u32,
    ) {
        let values = scores.iter().flat_map(|(_, outcome)| [value(outcome.red), value(outcome.black)]);
        let axes = self.add_axes(title, height, values.fold(1, u32::max));
        for colour in Colour::ALL {
            let points: String =
                scores.iter().map(|&(round, outcome)| axes.point(round, value(outcome[colour]))).collect();
            // Black is dashed, so that red still shows where the two are level.
            let dashes = if colour == Colour::Black { "7 3" } else { "none" };
            self.elements.push(html! {
                polyline class={ "curve " (colour) } stroke-dasharray=(dashes) points=(points) {}
            });
        }
    }

    /// Adds a stacked area chart. From the bottom up, it has a band for each of the largest roles and one band for
    /// all the others.
    pub fn add_role_chart(&mut self, roles: &Roles) {
        let max_ants = roles.series().map(|census| census.ants.iter().sum()).fold(1, u32::max);
        let title = format!("What {}'s ants are doing", roles.colour());
        let axes = self.add_axes(&title, ROLE_CHART_HEIGHT, max_ants);

        let totals = roles.totals();
        let mut used_roles: Vec<usize> = (0..totals.len()).filter(|&role| totals[role].peak > 0).collect();
        used_roles.sort_by_key(|&role| Reverse(totals[role].rounds));
        let (largest, others) = used_roles.split_at(used_roles.len().min(ROLE_COLOURS.len()));
        let bands = largest.chunks(1).zip(ROLE_COLOURS).chain([(others, OTHER_ROLES_COLOUR)]);

        // Each sampled round, with the number of ants in the bands that have been drawn so far.
        let mut levels: Vec<(u32, u32)> = roles.series().map(|census| (census.round, 0)).collect();
        // Starting past the right edge puts the legend's first entry on a new line.
        let mut legend_x = f64::INFINITY;
        for (members, fill) in bands.filter(|(members, _)| !members.is_empty()) {
            // The outline goes left along the bottom of the band, and then right along its top.
            let mut points: String =
                levels.iter().rev().map(|&(round, level)| axes.point(round, level)).collect();
            for ((round, level), census) in levels.iter_mut().zip(roles.series()) {
                *level += members.iter().map(|&role| census.ants[role]).sum::<u32>();
                points += &axes.point(*round, *level);
            }
            let name = match members {
                [role] => display_name(&totals[*role].name),
                _ => format!("{} others", members.len()),
            };
            self.elements.push(html! { polygon fill=(fill) points=(points) { title { (name) } } });

            // The reader's font is unknown, so this width is a generous estimate.
            let entry_width = 30.0 + 7.5 * name.width() as f64;
            if legend_x + entry_width > RIGHT {
                legend_x = LEFT;
                self.bottom += LINE_HEIGHT;
            }
            self.add_swatch(legend_x, self.bottom, fill);
            self.add_label(legend_x + 17.0, self.bottom, "start", &name);
            legend_x += entry_width;
        }
    }

    /// Starts a chart by drawing its title and its scales.
    fn add_axes(&mut self, title: &str, height: f64, max_value: u32) -> Axes {
        let top = self.bottom + 40.0;
        let bottom = top + height;
        let rules = format!("M{LEFT} {top:.1}H{RIGHT}M{LEFT} {bottom:.1}H{RIGHT}");
        self.elements.push(html! { path class="rule" d=(rules) {} });
        self.add_label(LEFT, top - 10.0, "start", title);
        self.add_label(LEFT - 8.0, top + 4.0, "end", &max_value.to_string());
        self.add_label(LEFT - 8.0, bottom + 4.0, "end", "0");
        self.add_label(RIGHT, bottom + LINE_HEIGHT, "end", &format!("round {}", self.rounds));
        self.bottom = bottom + LINE_HEIGHT;
        Axes { bottom, height, rounds: self.rounds, max_value }
    }

    fn add_label(&mut self, x: f64, y: f64, anchor: &str, label: &str) {
        self.elements.push(html! {
            text x=(format!("{x:.0}")) y=(format!("{y:.0}")) text-anchor=(anchor) { (label) }
        });
    }

    /// Adds a coloured square that lines up with text whose baseline is at `y`.
    fn add_swatch(&mut self, x: f64, y: f64, fill: &str) {
        self.elements.push(html! {
            rect x=(format!("{x:.0}")) y=(format!("{:.0}", y - 10.5)) width="12" height="12" fill=(fill) {}
        });
    }
}
