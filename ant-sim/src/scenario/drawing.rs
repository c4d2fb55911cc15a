//! A game, or a part of it, as text.

use std::fmt;

use super::notation::{DrawnCell, drawn_cell};
use crate::{AntId, Colour, Game, Position};

/// The most columns that a compact drawing spaces out, and still fits a terminal.
const SPACED_COLUMNS: usize = 50;

/// Displays a game's cells in the notation of [`Scenario`](crate::Scenario), and then lists their ants.
///
/// ```
/// use ant_sim::{Drawing, Scenario};
///
/// let scene = Scenario::new("# +r0 5 .[2]").run(0);
/// let text = Drawing::new(scene.game()).around((2, 0), 1).to_string();
/// assert_eq!(text.lines().nth(1), Some("0 | +r0   5     .[2]"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    game: &'a Game,
    first: Position,
    last: Position,
    markers: [u8; 2],
    compact: bool,
    lists_ants: bool,
    descriptions: &'a [String],
}

impl<'a> Drawing<'a> {
    /// Creates a drawing of the whole world, with every marker.
    pub fn new(game: &'a Game) -> Self {
        let last = Position::new(game.world().width() - 1, game.world().height() - 1);
        Drawing {
            game,
            first: Position::default(),
            last,
            markers: [u8::MAX; 2],
            compact: false,
            lists_ants: true,
            descriptions: &[],
        }
    }

    /// Keeps the cells from the top left corner `first` to the bottom right corner `last`.
    pub fn region(self, first: impl Into<Position>, last: impl Into<Position>) -> Self {
        let last = last.into();
        Drawing {
            first: first.into(),
            last: Position::new(last.x.min(self.last.x), last.y.min(self.last.y)),
            ..self
        }
    }

    /// Keeps the cells within `reach` columns and rows of `middle`.
    pub fn around(self, middle: impl Into<Position>, reach: usize) -> Self {
        let Position { x, y } = middle.into();
        let first = (x.saturating_sub(reach), y.saturating_sub(reach));
        self.region(first, (x.saturating_add(reach), y.saturating_add(reach)))
    }

    /// Shows only some of a colour's markers: marker `i` if bit `i` of `mask` is set.
    pub fn markers(mut self, colour: Colour, mask: u8) -> Self {
        self.markers[colour as usize] = mask;
        self
    }

    /// Gives each cell one character, and leaves out the markers and the list of ants.
    ///
    /// An ant is `r` or `b`, or `R` or `B` if it carries food. A cell with no ant shows its food, as a digit
    /// or as `*` for 10 or more. A cell with neither shows its ground: `#`, `.`, `+` or `-`. A drawing of up
    /// to 50 columns has spaces between its cells, and its odd rows are shifted.
    ///
    /// ```
    /// use ant_sim::{Drawing, Scenario};
    ///
    /// let scene = Scenario::new("# +R0 5 12 \n -b3 - .[2] +").run(0);
    /// assert_eq!(Drawing::new(scene.game()).compact().to_string(), "    0\n0 | # R 5 *\n1 |  b - . +\n");
    /// ```
    pub fn compact(self) -> Self {
        Drawing { compact: true, ..self }
    }

    /// Lists each ant with a description, such as one from [`Listing::describe_ants`](crate::debug::Listing::describe_ants),
    /// in place of the number of its state. The descriptions are in the order of the ants' numbers.
    pub fn describing_ants(self, descriptions: &'a [String]) -> Self {
        Drawing { descriptions, ..self }
    }

    /// Leaves out the list of ants.
    pub(crate) fn without_ants(self) -> Self {
        Drawing { lists_ants: false, ..self }
    }

    fn row(&self, y: usize) -> impl Iterator<Item = Position> + use<> {
        (self.first.x..=self.last.x).map(move |x| Position { x, y })
    }

    fn positions(&self) -> impl Iterator<Item = Position> {
        (self.first.y..=self.last.y).flat_map(|y| self.row(y))
    }

    fn word(&self, position: Position) -> String {
        let word = drawn_cell(self.game, position);
        DrawnCell { markers: [0, 1].map(|colour| word.markers[colour] & self.markers[colour]), ..word }
            .to_string()
    }

    fn character(&self, position: Position) -> char {
        let word = drawn_cell(self.game, position);
        match (word.ant, word.food) {
            (Some(ant), _) => [['r', 'R'], ['b', 'B']][usize::from(!ant.is_red)][usize::from(ant.carrying)],
            (None, 0) => word.ground,
            (None, food) => char::from_digit(food, 10).unwrap_or('*'),
        }
    }

    fn write_compact(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = if self.row(0).count() <= SPACED_COLUMNS { 2 } else { 1 };
        let margin = self.last.y.to_string().len();
        let numbered = self.row(0).step_by(10 / width);
        let columns: String = numbered.map(|position| format!("{:<10}", position.x)).collect();
        writeln!(f, "{:margin$}   {}", "", columns.trim_end())?;
        for y in self.first.y..=self.last.y {
            let cells: String =
                self.row(y).map(|position| format!("{:<width$}", self.character(position))).collect();
            writeln!(f, "{y:>margin$} | {:shift$}{}", "", cells.trim_end(), shift = y % 2 * width / 2)?;
        }
        Ok(())
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.compact { self.write_compact(f) } else { self.write(f, |_| None) }
    }
}

impl Drawing<'_> {
    /// Writes the cells, and then a line for each ant. If `stack_of` returns an ant's call stack, that is
    /// written in place of the number of its state.
    pub(super) fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        stack_of: impl Fn(AntId) -> Option<String>,
    ) -> fmt::Result {
        write_cells(f, self.first, self.last, |position| self.word(position))?;
        if !self.lists_ants {
            return Ok(());
        }
        for id in self.positions().filter_map(|position| self.game.cell(position).ant) {
            let ant = self.game.ant(id);
            let rest = if ant.resting > 0 { format!(", rests {}", ant.resting) } else { String::new() };
            write!(f, "ant {id}: {} at {}", ant.colour, ant.position)?;
            match (stack_of(id), self.descriptions.get(id)) {
                (Some(lines), _) => write!(f, "{rest}\n{lines}")?,
                (None, Some(description)) => writeln!(f, ", {description}{rest}")?,
                (None, None) => writeln!(f, ", state {}{rest}", ant.state)?,
            }
        }
        Ok(())
    }
}

/// Writes the word of each cell from the top left corner `first` to the bottom right corner `last`, with the numbers
/// of the columns and rows.
pub fn write_cells(
    f: &mut fmt::Formatter<'_>,
    first: Position,
    last: Position,
    word: impl Fn(Position) -> String,
) -> fmt::Result {
    let row = |y| (first.x..=last.x).map(|x| word(Position { x, y })).collect::<Vec<_>>();
    let rows: Vec<_> = (first.y..=last.y).map(row).collect();
    let widest = rows.iter().flatten().map(String::len).fold(last.x.to_string().len(), usize::max);
    // An even width, so that odd rows can be shifted by half of it.
    let width = (widest + 1).next_multiple_of(2);
    let margin = last.y.to_string().len();

    let columns: String = (first.x..=last.x).map(|x| format!("{x:<width$}")).collect();
    writeln!(f, "{:margin$}   {}", "", columns.trim_end())?;
    for (y, words) in (first.y..).zip(rows) {
        let cells: String = words.iter().map(|word| format!("{word:<width$}")).collect();
        writeln!(f, "{y:>margin$} | {:shift$}{}", "", cells.trim_end(), shift = y % 2 * width / 2)?;
    }
    Ok(())
}
