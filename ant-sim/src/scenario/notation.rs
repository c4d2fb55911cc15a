//! One word for each cell, such as `+3R2[01]{5}`. Scenarios are read and printed in it.

use std::fmt;

use ant_core::MARKERS;

use crate::{Colour, DIRECTIONS, Game, Position, Tile};

/// Red's and black's letter for an ant, and brackets for markers.
const LETTERS: [char; 2] = ['r', 'b'];
const BRACKETS: [(char, char); 2] = [('[', ']'), ('{', '}')];

/// All that a drawing shows of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    /// Rock, clear or hill. The food is kept apart, as it can lie on a hill.
    pub ground: Tile,
    pub food: u32,
    pub ant: Option<Figure>,
    pub markers: [u8; 2],
}

/// All that a drawing shows of an ant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub colour: Colour,
    pub direction: u8,
    pub carrying: bool,
}

impl Word {
    pub fn of(game: &Game, position: Position) -> Word {
        let cell = game.cell(position);
        let ground = if cell.rock { Tile::Rock } else { cell.hill.map_or(Tile::CLEAR, Tile::Hill) };
        let ant = cell.ant.map(|id| game.ant(id));
        let ant = ant.map(|it| Figure { colour: it.colour, direction: it.direction, carrying: it.carrying });
        Word { ground, food: cell.food, ant, markers: cell.markers }
    }

    pub fn parse(text: &str) -> Option<Word> {
        let mut rest = text;
        let ground = take(&mut rest, 1, |it| "#.+-".contains(it)).chars().next();
        let ground = ground.and_then(Tile::from_symbol).unwrap_or(Tile::CLEAR);
        let food = match take(&mut rest, usize::MAX, |it| it.is_ascii_digit()) {
            "" => 0,
            digits => digits.parse::<u16>().ok()?.into(),
        };
        let ant = match take(&mut rest, 1, |it| "rRbB".contains(it)).chars().next() {
            Some(letter) => Some(Figure {
                colour: if letter.eq_ignore_ascii_case(&LETTERS[0]) { Colour::Red } else { Colour::Black },
                direction: take(&mut rest, 1, |it| it.is_digit(DIRECTIONS.into())).parse().ok()?,
                carrying: letter.is_ascii_uppercase(),
            }),
            None => None,
        };
        let mut markers = [0; 2];
        for (set, (open, close)) in markers.iter_mut().zip(BRACKETS) {
            if let Some(inside) = rest.strip_prefix(open) {
                let (digits, after) = inside.split_once(close)?;
                *set = digits.chars().try_fold(0, |set, it| Some(set | 1 << it.to_digit(MARKERS.into())?))?;
                rest = after;
            }
        }
        (rest.is_empty() && (ground != Tile::Rock || text == "#")).then_some(Word {
            ground,
            food,
            ant,
            markers,
        })
    }
}

/// Splits off up to `most` leading characters that are `wanted`, which must be ASCII.
fn take<'a>(rest: &mut &'a str, most: usize, wanted: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.chars().take(most).take_while(|&it| wanted(it)).count());
    *rest = after;
    taken
}

/// The markers in a set of bits.
pub fn markers_in(set: u8) -> impl Iterator<Item = u8> {
    (0..MARKERS).filter(move |marker| set >> marker & 1 == 1)
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.ground != Tile::CLEAR || (self.food == 0 && self.ant.is_none()) {
            write!(f, "{}", self.ground.symbol())?;
        }
        if self.food > 0 {
            write!(f, "{}", self.food)?;
        }
        if let Some(Figure { colour, direction, carrying }) = self.ant {
            let letter = LETTERS[colour as usize];
            write!(f, "{}{direction}", if carrying { letter.to_ascii_uppercase() } else { letter })?;
        }
        for (set, (open, close)) in self.markers.into_iter().zip(BRACKETS).filter(|(set, _)| *set != 0) {
            write!(f, "{open}{}{close}", markers_in(set).map(|it| it.to_string()).collect::<String>())?;
        }
        Ok(())
    }
}

/// The words of a drawing, row by row, each with its position.
#[track_caller]
pub fn words(drawing: &str) -> Vec<(Position, &str)> {
    let rows = drawing.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
    assert!(!rows.is_empty(), "the drawing has no cells");
    let mut words = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let (found, width) = (row.len(), rows[0].len());
        assert!(found == width, "row {y} of the drawing has {found} cells, but row 0 has {width}");
        words.extend(row.iter().enumerate().map(|(x, &word)| (Position { x, y }, word)));
    }
    words
}

/// Reads one word of a drawing.
#[track_caller]
pub fn read(position: Position, text: &str) -> Word {
    let Some(word) = Word::parse(text) else {
        panic!(
            "`{text}` at {position} of the drawing is not a cell. Put a space between cells. A cell is `#`, or \
             any of these in order: `.`, `+` or `-`; an amount of food; an ant and its direction, as in `r0` \
             or `b5` (`R0` carries food); red markers, as in `[02]`; black markers, as in `{{5}}`"
        )
    };
    word
}
