//! The charts under a picture's map.

use std::cmp::Reverse;

use ant_sim::stats::{Layer, Roles};
use ant_sim::{Colour, Outcome, Score};
use unicode_width::UnicodeWidthStr;

use super::svg::{HEAT, MARGIN, WIDTH, text};

const LEFT: f64 = MARGIN + 40.0;
const RIGHT: f64 = WIDTH - MARGIN;
const LINE_HEIGHT: f64 = 18.0;
const ROLES_HEIGHT: f64 = 110.0;

/// The viewer's colours for the largest roles, and for all the others.
const ROLES: [&str; 11] = [
    "#f2b380", "#8fc7e8", "#9bd3ae", "#f0d878", "#c7b0e3", "#f0a6b4", "#6fc4bf", "#cbd98b", "#c9a07f",
    "#94a2e8", "#e6b3dc",
];
const OTHER_ROLES: &str = "#c9c2b2";

/// Charts, one under another.
pub struct Charts {
    svg: String,
    /// Where the last one ends.
    bottom: f64,
    rounds: u32,
}

/// From a round and a value to a point of one chart.
struct Axes {
    bottom: f64,
    height: f64,
    rounds: u32,
    most: u32,
}

impl Axes {
    fn point(&self, round: u32, value: u32) -> String {
        let x = LEFT + (RIGHT - LEFT) * f64::from(round) / f64::from(self.rounds.max(1));
        format!("{x:.1},{:.1} ", self.bottom - self.height * f64::from(value) / f64::from(self.most))
    }
}

impl Charts {
    pub fn new(top: f64, rounds: u32) -> Self {
        Charts { svg: String::new(), bottom: top, rounds }
    }

    /// The SVG, and the height of the picture.
    pub fn finish(self) -> (String, f64) {
        (self.svg, self.bottom + MARGIN)
    }

    pub fn heat_key(&mut self, colour: Colour, layer: Layer, most: u32) {
        self.bottom += 26.0;
        let y = self.bottom;
        let event = match layer {
            Layer::Walks => "walked onto",
            Layer::Blocked => "were blocked on",
            _ => "died on",
        };
        if most == 0 {
            return self.label(LEFT, y, "start", &format!("No {colour} ants {event} any cell"));
        }
        let start = WIDTH / 2.0 + 60.0;
        self.label(start - 6.0, y, "end", &format!("How often {colour} ants {event} each cell: from 1"));
        for (fill, shade) in HEAT.into_iter().zip(0..) {
            self.swatch(start + 12.0 * f64::from(shade), y, fill);
        }
        self.label(start + 12.0 * HEAT.len() as f64 + 6.0, y, "start", &format!("to {most}"));
    }

    pub fn curves(&mut self, title: &str, height: f64, scores: &[(u32, Outcome)], value: fn(Score) -> u32) {
        let values = scores.iter().flat_map(|(_, outcome)| [value(outcome.red), value(outcome.black)]);
        let axes = self.frame(title, height, values.fold(1, u32::max));
        for colour in Colour::ALL {
            let points: String =
                scores.iter().map(|&(round, outcome)| axes.point(round, value(outcome[colour]))).collect();
            // Black is dashed, so that red still shows where the two are level.
            let dashes = if colour == Colour::Black { "7 3" } else { "none" };
            self.svg += &format!(
                "<polyline class='curve {colour}' stroke-dasharray='{dashes}' points='{points}'/>\n"
            );
        }
    }

    /// A band for each of the largest roles, from the bottom up, and one for the rest.
    pub fn roles(&mut self, roles: &Roles) {
        let most = roles.series().map(|census| census.ants.iter().sum()).fold(1, u32::max);
        let axes = self.frame(&format!("What {}'s ants are doing", roles.colour()), ROLES_HEIGHT, most);
        let totals = roles.totals();
        let mut taken: Vec<usize> = (0..totals.len()).filter(|&role| totals[role].peak > 0).collect();
        taken.sort_by_key(|&role| Reverse(totals[role].rounds));
        let (largest, others) = taken.split_at(taken.len().min(ROLES.len()));
        let bands = largest.chunks(1).zip(ROLES).chain([(others, OTHER_ROLES)]);

        let mut levels: Vec<(u32, u32)> = roles.series().map(|census| (census.round, 0)).collect();
        let mut key_x = f64::INFINITY;
        for (members, fill) in bands.filter(|(members, _)| !members.is_empty()) {
            let mut points: String =
                levels.iter().rev().map(|&(round, level)| axes.point(round, level)).collect();
            for ((round, level), census) in levels.iter_mut().zip(roles.series()) {
                *level += members.iter().map(|&role| census.ants[role]).sum::<u32>();
                points += &axes.point(*round, *level);
            }
            let shown = match members {
                [role] => text(&totals[*role].name),
                _ => format!("{} others", members.len()),
            };
            self.svg +=
                &format!("<polygon fill='{fill}' points='{points}'><title>{shown}</title></polygon>\n");

            // The reader's font is unknown, so this is a generous guess.
            let width = 30.0 + 7.5 * shown.width() as f64;
            if key_x + width > RIGHT {
                (key_x, self.bottom) = (LEFT, self.bottom + LINE_HEIGHT);
            }
            self.swatch(key_x, self.bottom, fill);
            self.label(key_x + 17.0, self.bottom, "start", &shown);
            key_x += width;
        }
    }

    /// Starts a chart, with its title and its scales.
    fn frame(&mut self, title: &str, height: f64, most: u32) -> Axes {
        let top = self.bottom + 40.0;
        let bottom = top + height;
        self.svg += &format!("<path class='rule' d='M{LEFT} {top:.1}H{RIGHT}M{LEFT} {bottom:.1}H{RIGHT}'/>");
        self.label(LEFT, top - 10.0, "start", title);
        self.label(LEFT - 8.0, top + 4.0, "end", &most.to_string());
        self.label(LEFT - 8.0, bottom + 4.0, "end", "0");
        self.label(RIGHT, bottom + LINE_HEIGHT, "end", &format!("round {}", self.rounds));
        self.bottom = bottom + LINE_HEIGHT;
        Axes { bottom, height, rounds: self.rounds, most }
    }

    fn label(&mut self, x: f64, y: f64, anchor: &str, markup: &str) {
        self.svg += &format!("<text x='{x:.0}' y='{y:.0}' text-anchor='{anchor}'>{markup}</text>\n");
    }

    /// A square that stands on a line of text.
    fn swatch(&mut self, x: f64, y: f64, fill: &str) {
        self.svg += &format!("<rect x='{x:.0}' y='{:.0}' width='12' height='12' fill='{fill}'/>", y - 10.5);
    }
}
