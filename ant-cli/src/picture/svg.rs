//! What the parts of a picture share.

use crate::diagnostics::printable;

pub const WIDTH: f64 = 960.0;
pub const MARGIN: f64 = 24.0;

/// The viewer's colours for a heat map, from the least to the most.
pub const HEAT: [&str; 7] = ["#fdf0b4", "#fbd582", "#f7ad66", "#ee7f65", "#d15578", "#9c3a86", "#58247c"];

/// A name as XML text. A long one keeps its end.
pub fn text(name: &str) -> String {
    let cut = name.char_indices().nth_back(37).map_or(0, |(at, _)| at);
    let name = format!("{}{}", if cut > 0 { "…" } else { "" }, printable(&name[cut..]));
    name.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
