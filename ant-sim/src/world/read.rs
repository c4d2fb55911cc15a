//! Reading world files.

use ant_core::wording::counted;
use ant_core::{Code, Diagnostic, MAX_DIAGNOSTICS, Report, Source, Span};

use super::map::{MAX_WORLD_SIDE, World};
use super::tile::Tile;
use super::write::WorldFormat;

impl World {
    /// Reads a world file in either [`WorldFormat`].
    ///
    /// Cells may have any spacing or none. Blank lines are skipped, and `;` starts a comment.
    ///
    /// # Errors
    ///
    /// Returns a report of the mistakes in the file, such as a missing header, an unknown character or a row
    /// of the wrong width.
    pub fn parse(source: &Source) -> Result<World, Report> {
        let mut errors = Vec::new();
        match read(source.text(), &mut errors) {
            Ok(world) if errors.is_empty() => return Ok(world),
            Ok(_) => {}
            Err(last) => errors.push(*last),
        }
        Err(Report::new(source.clone(), errors))
    }
}

impl WorldFormat {
    /// Returns the format of a world file.
    pub fn of(source: &Source) -> WorldFormat {
        if has_zoom(source.text()) { WorldFormat::Brain } else { WorldFormat::Icfp }
    }
}

type Parsed<T> = Result<T, Box<Diagnostic>>;

/// A line without its comment and outer spaces.
#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    text: &'a str,
}

impl Line<'_> {
    fn span(self) -> Span {
        Span::new(0, self.start..self.start + self.text.len())
    }

    fn is_number(self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    fn cells(self) -> impl Iterator<Item = (Span, char)> {
        let symbols = self.text.char_indices().filter(|(_, symbol)| !symbol.is_whitespace());
        symbols.map(move |(at, symbol)| {
            (Span::new(0, self.start + at..self.start + at + symbol.len_utf8()), symbol)
        })
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.split_inclusive('\n').scan(0, |next, line| {
        let start = *next + line.len() - line.trim_start().len();
        *next += line.len();
        Some(Line { start, text: line.split(';').next().unwrap_or_default().trim() })
    });
    lines.filter(|line| !line.text.is_empty())
}

/// Reads a world. A mistake within a row is added to `errors`, and the world must then be discarded. A
/// mistake that ends the reading is returned.
fn read(text: &str, errors: &mut Vec<Diagnostic>) -> Parsed<World> {
    let end = Span::new(0, text.trim_end().len()..text.trim_end().len());
    let mut lines = lines(text).skip(usize::from(has_zoom(text)));
    let (width, width_span) = side(lines.next(), "width", end)?;
    let (height, height_span) = side(lines.next(), "height", end)?;

    let mut tiles = Vec::new();
    for found in 0..height {
        let Some(line) = lines.next() else {
            let message = format!("the height is {height}, but the world has {}", counted(found, "row"));
            return Err(Diagnostic::error(Code::World, height_span, message)
                .label(end, "it ends here")
                .into());
        };
        let cells = line.cells().count();
        let unknown_symbols = line.cells().filter(|(_, symbol)| Tile::from_symbol(*symbol).is_none());
        let before = errors.len();
        errors.extend(unknown_symbols.take(MAX_DIAGNOSTICS.saturating_sub(before)).map(not_a_cell));
        if cells != width && errors.len() == before && before < MAX_DIAGNOSTICS {
            let error = wrong_width(line, width, height).label(width_span, "the width");
            // With the sides swapped, every other row and their number would be wrong too.
            if found == 0 && cells == height {
                return Err(error.into());
            }
            errors.push(error);
        }
        tiles.extend(line.cells().take(width).filter_map(|(_, symbol)| Tile::from_symbol(symbol)));
    }
    if let Some(extra) = lines.next() {
        let message = format!("the world has more rows than its height of {height}");
        return Err(Diagnostic::error(Code::World, extra.span(), message)
            .label(height_span, "the height")
            .into());
    }
    Ok(World { width, tiles: tiles.into() })
}

/// Returns whether the header has three numbers, of which the first is a zoom factor. A first row of food
/// with no spaces also looks like a third number, so the rows are checked against a header of two.
fn has_zoom(text: &str) -> bool {
    let [first, second, third] = lines(text).take(3).collect::<Vec<_>>()[..] else { return false };
    let mut rows = lines(text).skip(2);
    let all_rows = first
        .text
        .parse()
        .is_ok_and(|width: usize| rows.clone().take(2).all(|row| row.cells().count() == width))
        && (first.text != second.text || second.text.parse() == Ok(rows.by_ref().count()));
    first.text.parse::<f64>().is_ok() && third.is_number() && !all_rows
}

/// Reads the width or the height, as `name` says, from a line of the header.
fn side(line: Option<Line<'_>>, name: &str, end: Span) -> Parsed<(usize, Span)> {
    let Some(line) = line.filter(|line| line.is_number()) else {
        let error = Diagnostic::error(
            Code::World,
            line.map_or(end, Line::span),
            format!("expected the world's {name}"),
        );
        return Err(error
            .help("a world starts with its width and its height, each on a line of its own")
            .into());
    };
    match line.text.parse() {
        Ok(side @ 1..=MAX_WORLD_SIDE) => Ok((side, line.span())),
        _ => Err(Diagnostic::error(
            Code::World,
            line.span(),
            format!("a world's {name} goes from 1 to {MAX_WORLD_SIDE}"),
        )
        .into()),
    }
}

fn not_a_cell((span, symbol): (Span, char)) -> Diagnostic {
    Diagnostic::error(Code::World, span, format!("`{}` is not a cell", symbol.escape_debug()))
        .help("cells are `#` rock, `.` clear, `+` red hill, `-` black hill, and a digit for food")
}

fn wrong_width(line: Line<'_>, width: usize, height: usize) -> Diagnostic {
    if let Some(span) = large_food(line, width) {
        return Diagnostic::error(Code::World, span, "a cell starts with at most 9 food");
    }
    let found = line.cells().count();
    let message = format!("this row has {}, but the width is {width}", counted(found, "cell"));
    let error = Diagnostic::error(Code::World, line.span(), message);
    if found == height { error.help("the width comes before the height: are they swapped?") } else { error }
}

/// Finds a number of several digits, in a row that would have the right width if that number were one cell.
fn large_food(line: Line<'_>, width: usize) -> Option<Span> {
    let words = line.text.split_whitespace();
    let number =
        words.clone().find(|word| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit()))?;
    let start = line.start + line.text.find(number)?;
    (words.count() == width).then(|| Span::new(0, start..start + number.len()))
}
