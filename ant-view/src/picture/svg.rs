//! The sizes, colours and text handling that the parts of a picture share.

/// The width of the picture, in pixels.
pub const WIDTH: f64 = 960.0;
pub const MARGIN: f64 = 24.0;

/// The viewer's colours for a heat map, from the lowest count to the highest.
pub const HEAT_COLOURS: [&str; 7] =
    ["#fdf0b4", "#fbd582", "#f7ad66", "#ee7f65", "#d15578", "#9c3a86", "#58247c"];

const MAX_NAME_CHARS: usize = 38;

/// Cuts the start off a long name, and replaces control characters and others that XML does not allow even when
/// they are escaped. The escaping itself is left to `maud`.
pub fn display_name(name: &str) -> String {
    let start = name.char_indices().nth_back(MAX_NAME_CHARS - 1).map_or(0, |(index, _)| index);
    let ellipsis = if start > 0 { "…" } else { "" };
    let is_forbidden = |character: char| {
        (character.is_control() && character != '\t') || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    format!("{ellipsis}{}", name[start..].replace(is_forbidden, "\u{fffd}"))
}
