//! The notation in which scenarios are read and printed. It has one word for each cell, such as
//! `+3R2[01]{5}`.

use std::fmt;

use ant_core::MARKERS;

use crate::{Ant, Colour, DIRECTIONS, Game, Position, Tile};

/// The letter for a red ant and for a black one.
const LETTERS: [char; 2] = ['r', 'b'];
/// The brackets around red markers and around black ones.
const BRACKETS: [(char, char); 2] = [('[', ']'), ('{', '}')];

/// All that a drawing shows of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawnCell {
    /// Rock, clear or hill. The food is kept apart, as it can lie on a hill.
    pub ground: Tile,
    pub food: u32,
    pub ant: Option<DrawnAnt>,
    pub markers: [u8; 2],
}

/// All that a drawing shows of an ant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawnAnt {
    pub colour: Colour,
    pub direction: u8,
    pub carrying: bool,
}

impl DrawnCell {
    pub fn of(game: &Game, position: Position) -> DrawnCell {
        let cell = game.cell(position);
        let ground = if cell.rock { Tile::Rock } else { cell.hill.map_or(Tile::CLEAR, Tile::Hill) };
        let ant = cell.ant.map(|id| game.ant(id));
        let ant = ant.map(|Ant { colour, direction, carrying, .. }| DrawnAnt { colour, direction, carrying });
        DrawnCell { ground, food: cell.food, ant, markers: cell.markers }
    }

    pub fn parse(text: &str) -> Option<DrawnCell> {
        let mut rest = text;
        let ground = take(&mut rest, 1, |letter| "#.+-".contains(letter)).chars().next();
        let ground = ground.and_then(Tile::from_symbol).unwrap_or(Tile::CLEAR);
        let food = match take(&mut rest, usize::MAX, |letter| letter.is_ascii_digit()) {
            "" => 0,
            digits => digits.parse::<u16>().ok()?.into(),
        };
        let ant = match take(&mut rest, 1, |letter| "rRbB".contains(letter)).chars().next() {
            Some(letter) => Some(DrawnAnt {
                colour: if letter.eq_ignore_ascii_case(&LETTERS[0]) { Colour::Red } else { Colour::Black },
                direction: take(&mut rest, 1, |letter| letter.is_digit(DIRECTIONS.into())).parse().ok()?,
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
        if !rest.is_empty() || (ground == Tile::Rock && text != "#") {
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
        if self.ground != Tile::CLEAR || (self.food == 0 && self.ant.is_none()) {
            write!(f, "{}", self.ground.symbol())?;
        }
        if self.food > 0 {
            write!(f, "{}", self.food)?;
        }
        if let Some(DrawnAnt { colour, direction, carrying }) = self.ant {
            let letter = LETTERS[colour as usize];
            write!(f, "{}{direction}", if carrying { letter.to_ascii_uppercase() } else { letter })?;
        }
        for (set, (open, close)) in self.markers.into_iter().zip(BRACKETS).filter(|(set, _)| *set != 0) {
            write!(
                f,
                "{open}{}{close}",
                markers_in(set).map(|marker| marker.to_string()).collect::<String>()
            )?;
        }
        Ok(())
    }
}

/// Returns the words of a drawing, row by row, each with its position.
#[track_caller]
pub fn words(drawing: &str) -> Vec<(Position, &str)> {
    let rows = drawing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
    assert!(!rows.is_empty(), "the drawing has no cells");
    let mut words = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let found = row.len();
        let width = rows[0].len();
        assert!(found == width, "row {y} of the drawing has {found} cells, but row 0 has {width}");
        words.extend(row.iter().enumerate().map(|(x, &word)| (Position { x, y }, word)));
    }
    words
}

/// Reads one word of a drawing.
#[track_caller]
pub fn read(position: Position, text: &str) -> DrawnCell {
    let Some(word) = DrawnCell::parse(text) else {
        panic!(
            "`{text}` at {position} of the drawing is not a cell. Put a space between cells. A cell is `#`, or \
             any of these in order: `.`, `+` or `-`; an amount of food; an ant and its direction, as in `r0` \
             or `b5` (`R0` carries food); red markers, as in `[02]`; black markers, as in `{{5}}`"
        )
    };
    word
}
