//! The notation in which a test draws a world. It has one word for each cell, such as `+3R2[01]{5}`.

use std::fmt;
use std::ops::Range;

use crate::base::wording::counted;
use crate::brain::MARKERS;

/// The directions that an ant can face.
const DIRECTIONS: u32 = 6;
/// The brackets around red markers and around black ones.
const BRACKETS: [(char, char); 2] = [('[', ']'), ('{', '}')];

const CELL_HELP: &str = "put a space between cells. A cell is `#`, or any of these in order: `.`, `+` or `-`; an \
    amount of food; an ant and its direction, as in `r0` or `b5` (`R0` carries food); red markers, as in `[02]`; \
    black markers, as in `{5}`";

/// A rectangle of cells, as a drawing shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DrawnWorld {
    /// The number of cells in a row.
    pub width: usize,
    /// The cells in reading order. `None` is a `?`, which stands for any cell.
    pub cells: Vec<Option<DrawnCell>>,
    /// Whether the brackets of red markers, and those of black markers, appear anywhere.
    pub shows_markers: [bool; 2],
}

/// All that a drawing shows of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawnCell {
    /// `#` for rock, `.` for clear ground, `+` for the red hill or `-` for the black hill.
    pub ground: char,
    /// The food that lies on the cell.
    pub food: u32,
    /// The ant on the cell.
    pub ant: Option<DrawnAnt>,
    /// The red markers and the black markers, with bit `i` for marker `i`.
    pub markers: [u8; 2],
}

/// All that a drawing shows of an ant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawnAnt {
    /// Whether the ant is red, and not black.
    pub is_red: bool,
    /// The direction that the ant faces, from 0 to 5.
    pub direction: u8,
    /// Whether the ant holds food.
    pub carrying: bool,
}

/// The first mistake in a drawing.
#[derive(Clone, Debug)]
pub struct DrawingError {
    /// The bytes of the drawing that are at fault.
    pub bytes: Range<usize>,
    /// What is wrong.
    pub message: String,
    /// Advice on correcting the mistake.
    pub help: Option<&'static str>,
}

impl DrawnWorld {
    /// Reads a drawing, which has a line for each row. `?` is a cell only if `allows_wildcards` is set.
    ///
    /// # Errors
    ///
    /// Fails if the drawing is empty, if its rows differ in length, or if a word is not a cell.
    pub fn parse(text: &str, allows_wildcards: bool) -> Result<DrawnWorld, DrawingError> {
        let error = |part: &str, message: String, help| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            DrawingError { bytes: start..start + part.len(), message, help }
        };
        let mut rows = text.lines().map(str::trim).filter(|row| !row.is_empty()).peekable();
        let first = rows.peek().ok_or_else(|| error(text, "the drawing has no cells".to_owned(), None))?;
        let width = first.split_whitespace().count();
        let mut cells = Vec::new();
        for (y, row) in rows.enumerate() {
            for (x, word) in row.split_whitespace().enumerate() {
                let cell = DrawnCell::parse(word);
                if cell.is_none() && !(allows_wildcards && word == "?") {
                    let help =
                        if word == "?" { "only an expected drawing can have a `?`" } else { CELL_HELP };
                    let message = format!("`{word}` at ({x}, {y}) of the drawing is not a cell");
                    return Err(error(word, message, Some(help)));
                }
                cells.push(cell);
            }
            let found = cells.len() - y * width;
            if found != width {
                let found = counted(found, "cell");
                return Err(error(
                    row,
                    format!("row {y} of the drawing has {found}, but row 0 has {width}"),
                    None,
                ));
            }
        }
        Ok(DrawnWorld { width, cells, shows_markers: BRACKETS.map(|(open, _)| text.contains(open)) })
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.cells.len().checked_div(self.width).unwrap_or(0)
    }
}

impl DrawnCell {
    fn parse(text: &str) -> Option<DrawnCell> {
        let mut rest = text;
        let ground = take(&mut rest, 1, |letter| "#.+-".contains(letter)).chars().next().unwrap_or('.');
        let food = match take(&mut rest, usize::MAX, |letter| letter.is_ascii_digit()) {
            "" => 0,
            digits => digits.parse::<u16>().ok()?.into(),
        };
        let ant = match take(&mut rest, 1, |letter| "rRbB".contains(letter)).chars().next() {
            Some(letter) => Some(DrawnAnt {
                is_red: letter.eq_ignore_ascii_case(&'r'),
                direction: take(&mut rest, 1, |letter| letter.is_digit(DIRECTIONS)).parse().ok()?,
                carrying: letter.is_ascii_uppercase(),
            }),
            None => None,
        };
        let mut markers = [0; 2];
        for (set, (open, close)) in markers.iter_mut().zip(BRACKETS) {
            if let Some(inside) = rest.strip_prefix(open) {
                let (digits, after) = inside.split_once(close)?;
                *set = digits
                    .chars()
                    .try_fold(0, |set, letter| Some(set | 1 << letter.to_digit(MARKERS.into())?))?;
                rest = after;
            }
        }
        // Rock can hold nothing, so `#` must be the whole word.
        if !rest.is_empty() || (ground == '#' && text != "#") {
            return None;
        }
        Some(DrawnCell { ground, food, ant, markers })
    }
}

/// Splits off up to `most` leading characters that are `wanted`, which must be ASCII.
fn take<'a>(rest: &mut &'a str, most: usize, wanted: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.chars().take(most).take_while(|&letter| wanted(letter)).count());
    *rest = after;
    taken
}

/// Returns the markers in a set of bits.
pub fn markers_in(set: u8) -> impl Iterator<Item = u8> {
    (0..MARKERS).filter(move |marker| set >> marker & 1 == 1)
}

impl fmt::Display for DrawnCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.ground != '.' || (self.food == 0 && self.ant.is_none()) {
            write!(f, "{}", self.ground)?;
        }
        if self.food > 0 {
            write!(f, "{}", self.food)?;
        }
        if let Some(DrawnAnt { is_red, direction, carrying }) = self.ant {
            let letter = if is_red { 'r' } else { 'b' };
            write!(f, "{}{direction}", if carrying { letter.to_ascii_uppercase() } else { letter })?;
        }
        for (set, (open, close)) in self.markers.into_iter().zip(BRACKETS).filter(|(set, _)| *set != 0) {
            let digits: String = markers_in(set).map(|marker| marker.to_string()).collect();
            write!(f, "{open}{digits}{close}")?;
        }
        Ok(())
    }
}

impl fmt::Display for DrawingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.map_or(Ok(()), |help| write!(f, ": {help}"))
    }
}
